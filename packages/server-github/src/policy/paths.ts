import { FerruleError } from "@ferrule/core";
import { grantsPowers } from "@ferrule/core/internal/files";
import { globFilter } from "@ferrule/core/text";

/** What CI runs with the repository's secrets, and what decides who or what may merge. */
const PROTECTED = new RegExp(
  [
    // Apart from these, .github holds workflows, actions and the settings of apps.
    /^\.github(?:$|\/(?!(?:ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE|DISCUSSION_TEMPLATE)\/|FUNDING\.yml$|(?!copilot-instructions)[^/]+\.(?:md|png|svg|jpg)$))/,
    /(?:^|\/)(?:CODEOWNERS|OWNERS|OWNERS_ALIASES|action\.ya?ml|Jenkinsfile[^/]*|\.gitmodules)$/,
    /^\.(?:circleci|buildkite|woodpecker|semaphore|teamcity|tekton|gitlab|gitea|forgejo|azure-pipelines|mergify|aviator|trunk|prow|zuul\.d)(?:\/|$)/,
    /^\.?(?:travis|gitlab-ci|drone|cirrus|appveyor|woodpecker|azure-pipelines[^/]*|bitbucket-pipelines|cloudbuild|buildspec|buildkite|codemagic|bitrise|zuul|prow|atlantis|mergify|kodiak|bors|bulldozer|policy|pullapprove|rultor|asf|autorc)\.(?:ya?ml|toml|star)$/,
    /^(?:renovate\.json5?|\.renovaterc(?:\.json5?)?)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

export function refuseProtected(path: string, allowed: readonly string[]): void {
  if (/(?:^|\/)\.git(?:\/|$)/i.test(path)) {
    throw new FerruleError("invalid", `${path} is inside .git`, "Git cannot hold such a path");
  }
  const allows = (glob: string) => globFilter(glob, { anchored: true, namesOnly: true })(path);
  if ((PROTECTED.test(path) || grantsPowers(path)) && !allowed.some(allows)) {
    const fix = `The person can allow it by starting the server with --allow '${path}'`;
    throw new FerruleError("denied", `${path} controls CI, merging or an agent's rights`, fix);
  }
}
