import { type Call, define, setting, writeSettings } from "@ferrule/core";
import { slackOAuth } from "./api/oauth.ts";
import { openWorkspace, type Workspace } from "./api/workspace.ts";

export type Context = Workspace & Call;

export const { tool, resource, prompt, server } = define({
  name: "slack",
  settings: {
    channel: setting.list({
      help: "Confine everything to these conversations: #name, @handle or an id, with * as a wildcard",
      narrows: true,
      commas: true,
      value: "pattern",
    }),
    ...writeSettings("conversations", "conversations shared with other companies"),
    uploadDir: setting.list({
      help: "Let slack_post upload the files in these folders",
      value: "dir",
      path: true,
      grants: true,
    }),
    userToken: setting.secret({
      help: "A user token (xoxp-): reads and searches what you can see",
      env: ["SLACK_USER_TOKEN"],
    }),
    botToken: setting.secret({
      help: "A bot token (xoxb-): reads and posts where the bot was invited",
      env: ["SLACK_BOT_TOKEN"],
    }),
    apiUrl: setting.text({
      help: "The Web API's address, such as https://slack-gov.com/api/",
      flag: false,
      env: ["SLACK_API_URL"],
    }),
    teamId: setting.text({
      help: "The workspace (T…), for a token that spans an Enterprise organisation",
      flag: false,
      env: ["SLACK_TEAM_ID"],
    }),
    clientId: setting.text({
      help: "The Slack app through which each caller connects their own account",
      flag: false,
      httpOnly: true,
      env: ["SLACK_OAUTH_CLIENT_ID"],
    }),
    clientSecret: setting.secret({
      help: "That app's client secret",
      httpOnly: true,
      env: ["SLACK_OAUTH_CLIENT_SECRET"],
    }),
  },
  oauth: (settings, { readOnly }) => slackOAuth(settings, readOnly),
  setup: (settings, host) => openWorkspace(settings, host),
});
