import { batch, early, oneLine, type Page, type Position, remember, stream } from "@ferrule/core";
import type { Context } from "../define.ts";
import { parseReference } from "../directory/reference.ts";
import { resolve } from "../directory/resolve.ts";
import { clockOf } from "../render/clock.ts";
import { Formatter } from "../render/formatter.ts";
import { Names } from "../render/names.ts";
import { readConversation } from "./conversation.ts";
import { PageCache } from "./page-cache.ts";
import { parsePeriod } from "./period.ts";
import type { ReadState } from "./state.ts";
import { readThread } from "./thread.ts";

export interface ReadRequest {
  targets: readonly string[];
  since?: string | undefined;
  until?: string | undefined;
}

const DAY_SECONDS = 86_400;

/** Conversations and threads. The position carries the first page's time, so that `24h` stays one period. */
export function readTargets(context: Context, request: ReadRequest): Page {
  const targets = [...new Set(request.targets)];
  return remember(
    () => Math.floor(Date.now() / 1000),
    async (now, { resumed, budget }) => {
      const names = new Names(context);
      const format = early(Formatter.open(context, names));
      const period = await parsePeriod(request, now * 1000, () => clockOf(context, { certain: true }));
      const end = period.until ?? (now + DAY_SECONDS) * 1e6;
      const pages = new PageCache(context, now, { resumed });
      const state: ReadState = {
        context,
        period,
        end,
        names,
        format,
        pages,
        prefetchTokens: resumed ? 0 : budget,
      };
      let turn: Promise<unknown> = Promise.resolve();
      const readOne = async (target: string, onEmpty?: () => void) => {
        const reference = parseReference(target);
        // Requests start in the order of the targets, so that a rate limit hits the last ones.
        const resolving = early(resolve(context, reference));
        const inTurn = turn.then(() => resolving);
        turn = inTurn.catch(() => {});
        const conversation = await inTurn;
        const { ts } = reference;
        return ts
          ? readThread(state, conversation, { ...reference, ts })
          : readConversation(state, conversation, onEmpty);
      };
      return targets.length > 1 ? batchFoldingEmpty(targets, readOne) : readOne(targets[0] ?? "");
    },
  );
}

/** Reads each target, and names the empty ones in one last line. The cursor has a bit for each of those. */
function batchFoldingEmpty(
  targets: readonly string[],
  read: (target: string, onEmpty: () => void) => Promise<Page>,
): Page {
  // A batch's own position starts with a number. It is wrapped only when there are bits, to keep the cursor short.
  return stream<readonly Position[]>(async function* (from, view) {
    const [packed, within] = typeof from?.[0] === "string" ? from : ["0", from];
    let bits = Number.parseInt(String(packed), 36);
    const markEmpty = (target: string) => {
      if (!isEmpty(target)) bits += 2 ** targets.indexOf(target);
    };
    const isEmpty = (target: string) => (bits / 2 ** targets.indexOf(target)) % 2 >= 1;
    const options = { noun: "target", concurrency: 8, pauseWhenThrottled: true };
    const all = batch(targets, (target) => read(target, () => markEmpty(target)), options);
    for await (const entry of within === null ? [] : all.entries(within, view)) {
      const before = bits;
      const rest = (unsent?: string) => {
        const { at, left } = entry.rest(unsent);
        return { at: before > 0 ? [before.toString(36), at] : at, left };
      };
      yield { ...entry, rest };
    }
    if (!bits) return;
    const content = `No messages: ${targets.filter(isEmpty).map(oneLine).join(", ")}`;
    yield { content, rest: () => ({ at: [bits.toString(36), null], left: "the targets with no messages" }) };
  });
}
