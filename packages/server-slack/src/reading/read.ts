import { batch, type Entry, early, type Page, type Position, stream } from "@ferrule/core";
import { rateLimited } from "@ferrule/core/internal";
import type { Context } from "../define.ts";
import { parseReference } from "../directory/reference.ts";
import { resolve } from "../directory/resolve.ts";
import { clockOf } from "../render/clock.ts";
import { Names } from "../render/names.ts";
import { Rows } from "../render/rows.ts";
import { readConversation } from "./conversation.ts";
import { Pages } from "./pages.ts";
import { parsePeriod } from "./period.ts";
import type { Reading } from "./reading.ts";
import { readThread } from "./thread.ts";

export interface ReadRequest {
  targets: readonly string[];
  since?: string | undefined;
  until?: string | undefined;
}

const DAY_SECONDS = 86_400;

/** Conversations and threads. The position carries the first page's time, so that `24h` stays one period. */
export function readTargets(context: Context, request: ReadRequest): Page {
  return stream<readonly [now: number, within: Position]>(async function* (from, view) {
    const now = from?.[0] ?? Math.floor(Date.now() / 1000);
    const names = new Names(context);
    const rows = early(Rows.open(context, names));
    const period = await parsePeriod(request, now * 1000, () => clockOf(context, { certain: true }));
    const end = period.until ?? (now + DAY_SECONDS) * 1e6;
    const pages = new Pages(context, now, { resumed: !!from });
    const reading: Reading = { context, period, end, names, rows, pages, ahead: from ? 0 : view.budget };
    let turn: Promise<unknown> = Promise.resolve();
    const readOne = async (target: string) => {
      const reference = parseReference(target);
      // Requests start in the order of the targets, so that a scarce allowance goes to what is shown first.
      const resolving = early(resolve(context, reference));
      const inTurn = turn.then(() => resolving);
      turn = inTurn.catch(() => {});
      const conversation = await inTurn;
      const { ts } = reference;
      return ts
        ? readThread(reading, conversation, { ...reference, ts })
        : readConversation(reading, conversation);
    };

    const targets = batch([...new Set(request.targets)], readOne, { noun: "target", concurrency: 8 });
    let shown = false;
    let gapNote: string[] = [];
    for await (const entry of targets.entries(from?.[1], view)) {
      const rest: Entry["rest"] = (unsent) => {
        const { at, left } = entry.rest(unsent);
        return { at: [now, at], left };
      };
      // A throttled target can still be read, so the reply ends before it and the cursor leads there.
      if (entry.failure === "rate_limited") {
        const seconds = / for (\d+) s\./.exec(String(entry.content))?.[1];
        const error = rateLimited("Slack", seconds ? Number(seconds) : undefined);
        if (from && !shown) throw error;
        return yield { rest: () => ({ ...rest(), left: `${rest().left} (${error.what})` }) };
      }
      if (names.gap) gapNote = [`Some names are shown as ids: ${names.gap.what}.`];
      yield { ...entry, headings: entry.headings && [...gapNote, ...entry.headings], rest };
      shown = true;
    }
  });
}
