import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { readTargets } from "../reading/read.ts";

const moment = z.string().max(100).optional();

export const read = tool({
  name: "read",
  effect: "read",
  description:
    "Read channels, DMs or threads, oldest first, with replies (+) inline. Each message has a ref that the other tools take.",
  input: {
    targets: z.array(referenceText).min(1).max(50).describe("#channel, @person, permalink or ref"),
    since: moment.describe("24h, 7d, yesterday, monday, 2027-01-31 14:00. Default: latest 50"),
    until: moment,
  },
  target: ({ targets }) => targets,
  run: (request, context) => readTargets(context, request),
});
