import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { refuseIfShared } from "../directory/policy.ts";
import { readInbox } from "../inbox/inbox.ts";

export const inbox = tool({
  name: "inbox",
  effect: "read",
  description: "What did I miss? My DMs, mentions, threads, unread counts and scheduled posts.",
  input: { since: z.string().max(100).optional().describe("Default 3d") },
  run({ since }, context) {
    refuseIfShared(context, "The inbox");
    return readInbox(context, since);
  },
});
