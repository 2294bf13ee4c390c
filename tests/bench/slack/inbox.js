import { requireFacts, table, target, tokens } from "../harness.js";
import { inboxScene } from "./scenes.js";
import { startOurs, startPeer, whenReady } from "./servers.js";
import { serve } from "./service.js";

/** Ours starts cold, at 200 ms a request, with the rate tiers enforced. The peer is spared all three. */
export async function inbox() {
  const { slack, facts, group, withNews, myThread } = inboxScene();
  const service = await serve(slack);
  const [ours, peer] = [await startOurs(service), await startPeer(service)];
  async function measure(server, session, calls) {
    slack.requests = [];
    const started = performance.now();
    const replies = await Promise.all(calls.map(([name, args]) => session.call(name, args)));
    const ms = performance.now() - started;
    const text = replies.map((reply) => reply.text).join("\n");
    requireFacts(`${server}: inbox`, text, facts);
    return { server, calls: calls.length, tokens: tokens(text), requests: slack.requests.length, ms };
  }
  try {
    await whenReady(() => peer.call("conversations_history", { channel_id: "#team-0" }));
    Object.assign(slack, { latencyMs: 200, enforcesTiers: true, mergesMatches: true });
    const our = await measure("ferrule-slack", ours, [["slack_inbox", {}]]);
    const { throttledCount } = slack;

    // The peer's own limiter would take minutes over the quiet conversations, which add nothing to its replies.
    Object.assign(slack, { latencyMs: 0, enforcesTiers: false, mergesMatches: false, channels: withNews });
    const after = `after:${new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10)}`;
    const search = (terms) => ["conversations_search_messages", { search_query: `${terms} ${after}` }];
    // It is told which thread and group are mine.
    const thread = ["conversations_replies", myThread];
    const theirs = [
      await measure("slack-mcp-server, unreads", peer, [["conversations_unreads", {}], thread]),
      await measure("slack-mcp-server, searches and counts", peer, [
        ...["is:dm", `<@${slack.me.id}>`, `<!subteam^${group.id}>`].map(search),
        ["conversations_unreads", { include_messages: false, channel_types: "internal" }],
        thread,
      ]),
    ];
    const fewest = Math.min(...theirs.map((row) => row.tokens));
    table("What did I miss? 150 conversations, news in 12", [our, ...theirs]);
    console.log();
    target("ms for the inbox", our.ms, { atMost: 3000 });
    target("requests for the inbox", our.requests, { atMost: 49 });
    target("requests that Slack throttled", throttledCount, { atMost: 0 });
    target("tokens for the inbox, as a share of the peer's", our.tokens / fewest, { atMost: 0.5 });
  } finally {
    await Promise.all([ours.close(), peer.close()]);
    service.close();
  }
}
