import { clip, jsonList, oneLine, z } from "@ferrule/core";
import { type Context, resource } from "./define.ts";
import { keysOfChannel } from "./directory/channels.ts";
import { matching } from "./directory/match.ts";
import { fetchPage } from "./directory/messages.ts";
import { parseReference } from "./directory/reference.ts";
import { resolve } from "./directory/resolve.ts";
import { myChannels } from "./finding/find.ts";
import { readTargets } from "./reading/read.ts";

/** Claude Code attaches only what is listed. */
const MAX_LISTED = 200;

export async function completeChannel(typed: string, context: Context): Promise<string[]> {
  const { channels } = await myChannels(context);
  const name = typed.replace(/^#/, "");
  return (name ? matching(channels, name, keysOfChannel) : channels).map((channel) => channel.name);
}

/** The timestamps of a channel's recent threads, newest first. */
async function completeThread(
  typed: string,
  context: Context,
  { channel }: Readonly<Record<string, string>>,
) {
  if (!channel) return [];
  const conversation = await resolve(context, parseReference(channel));
  const { messages } = await fetchPage(context, conversation, {
    from: 0,
    before: Date.now() * 1000,
    limit: 100,
  });
  return messages.flatMap(({ ts, reply_count }) => (reply_count && ts.startsWith(typed) ? ts : [])).reverse();
}

export const channelsResource = resource({
  name: "channels",
  uri: "slack://channels",
  description: "The channels that you are in.",
  mimeType: "application/json",
  async read(_, context) {
    const { channels, gap } = await myChannels(context);
    if (gap) throw gap;
    const rows = channels.map(({ id, name, about, external, private: isPrivate }) => ({
      id,
      name,
      private: isPrivate || undefined,
      external: external || undefined,
      topic: clip(oneLine(about), 250) || undefined,
    }));
    return jsonList("channels", rows, ({ id }) => id);
  },
});

export const channelResource = resource({
  name: "channel",
  uri: "slack://channel/{channel}",
  description: "A channel's latest messages, with their threads.",
  list: async (context): Promise<{ uri: string; name: string }[]> =>
    (await myChannels(context)).channels
      .slice(0, MAX_LISTED)
      .map(({ name }) => ({ uri: channelResource.uriOf({ channel: name }), name: `#${name}` })),
  complete: { channel: completeChannel },
  read: ({ channel }, context) => readTargets(context, { targets: [channel] }),
});

export const threadResource = resource({
  name: "thread",
  uri: "slack://thread/{channel}/{ts}",
  description: "A whole thread.",
  variables: { ts: z.string().regex(/^p?\d{10}\.?\d{6}$/, "must be a timestamp such as 1798880000.000100") },
  complete: { channel: completeChannel, ts: completeThread },
  read: ({ channel, ts }, context) => readTargets(context, { targets: [`${channel}/${ts}`] }),
});
