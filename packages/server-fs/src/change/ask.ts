import { dirname } from "node:path";
import { byteSize, count } from "@ferrule/core";
import { shortDiff } from "@ferrule/core/edit";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { isText } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { entryNeedsApproval, permitsEntry } from "./entry-rules.ts";
import { bytesOf, type EndChange, type Entry, fileOf, type Put, type Step } from "./steps.ts";

const NAMES_SHOWN = 20;
const MAX_SHOWN_BYTES = 1024 * 1024;
const DIFF = { maxLines: 200, lineWidth: 10_000 };

interface Concern {
  place: NamedPath;
  describe(): string;
  isProtected?: boolean;
}

/**
 * Asks the person once, about all that needs their yes: protected files in a folder that the call names, files that
 * run by themselves, and a change that cannot be undone. Returns the whitelist under which the steps may be made.
 */
export function askIfNeeded(
  { whitelist, approve }: Context,
  steps: readonly Step[],
  whyNoUndo: string | undefined,
): Whitelist {
  const concerns = steps.flatMap((step) => concernsOf(whitelist, step));
  // `.git` stands for all that it holds.
  const covering = new Set(concerns.flatMap(({ place, isProtected }) => (isProtected ? [place.path] : [])));
  const shown = concerns.filter(({ place }) => !covering.has(dirname(place.path)));
  const [first] = shown;
  if (!first && !whyNoUndo) return whitelist;

  const others = shown.length > 1 ? ` and ${shown.length - 1} more` : "";
  const kind = covering.size > 0 ? "protected files" : "files that git, an editor or an agent runs";
  const subject = first ? `${kind} (${first.place.name}${others})` : "files";
  // Reversed, so that a deleted folder comes before what it held.
  const rest = whyNoUndo ? steps.filter((step) => concernsOf(whitelist, step).length === 0).reverse() : [];
  const lines = [...shown.map(({ describe }) => describe), ...rest.map((step) => () => effectOf(step))];
  const unlisted =
    lines.length > NAMES_SHOWN ? [`and ${count(lines.length - NAMES_SHOWN, "more entry")}`] : [];
  approve({
    action: `Change ${subject}${whyNoUndo ? ` with no way to undo it, since ${whyNoUndo}` : ""}`,
    content: [...lines.slice(0, NAMES_SHOWN).map((describe) => describe()), ...unlisted].join("\n"),
    ...(!whyNoUndo && { flag: "--allow <glob>" }),
  });
  return covering.size > 0 ? whitelist.unprotected : whitelist;
}

function concernsOf(whitelist: Whitelist, step: Step): Concern[] {
  if ("from" in step) {
    return (step.carries ?? []).map((place) => ({
      place,
      isProtected: !whitelist.permits(place.path, "write"),
      describe: () =>
        place.path === step.from.path
          ? effectOf(step)
          : `Move ${place.name}, with ${step.from.name}, to ${step.to.name}`,
    }));
  }
  const { place } = step;
  const isLink = !("newEnd" in step) && (step.after ?? step.before)?.type === "link";
  if (!permitsEntry(whitelist, place.path, isLink, "write")) {
    whitelist.unprotected.demand(place, "write");
    return [{ place, isProtected: true, describe: () => effectOf(step) }];
  }
  if (!entryNeedsApproval(whitelist, place, isLink)) return [];
  return [{ place, describe: () => effectOf(step) + newContent(whitelist, step) }];
}

function effectOf(step: Step): string {
  if ("from" in step) return `Move ${step.from.name} to ${step.to.name}`;
  if ("newEnd" in step) return `Change the end of ${step.place.name}`;
  return `${step.before ? (step.after ? "Change" : "Delete") : "Create"} ${step.place.name}`;
}

/** The person must see what will run. */
function newContent({ masker }: Whitelist, step: Put | EndChange): string {
  const [before, after]: (Entry | undefined)[] =
    "newEnd" in step ? [fileOf(step.oldEnd), fileOf(step.newEnd)] : [step.before, step.after];
  if (after?.type !== "file") return after?.type === "link" ? `, a link to ${after.target}` : "";
  const old = before?.type === "file" ? before : fileOf(Buffer.alloc(0));
  const bytes = Math.max(old.size, after.size) <= MAX_SHOWN_BYTES && bytesOf(after);
  if (!bytes || !isText(bytes)) return ` (${byteSize(after.size)}, not shown)`;
  return `\n${shortDiff(masker.bytes(bytesOf(old)), masker.bytes(bytes), DIFF).text}`.trimEnd();
}
