import { batch, early, type Page, remember } from "@ferrule/core";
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
      const readOne = async (target: string) => {
        const reference = parseReference(target);
        // Requests start in the order of the targets, so that a rate limit hits the last ones.
        const resolving = early(resolve(context, reference));
        const inTurn = turn.then(() => resolving);
        turn = inTurn.catch(() => {});
        const conversation = await inTurn;
        const { ts } = reference;
        return ts
          ? readThread(state, conversation, { ...reference, ts })
          : readConversation(state, conversation);
      };
      const options = { noun: "target", concurrency: 8, pauseWhenThrottled: true };
      return batch([...new Set(request.targets)], readOne, options);
    },
  );
}
