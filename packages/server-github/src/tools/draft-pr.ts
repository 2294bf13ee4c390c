import { z } from "@ferrule/core";
import { editSchema } from "@ferrule/core/edit";
import { nameOf, same } from "../api/types.ts";
import { tool } from "../define.ts";
import { pathsOf, type RequestedChanges } from "../draft/changes.ts";
import { extendDraft } from "../draft/extend.ts";
import { draftFromBranch, draftFromChanges } from "../draft/open.ts";
import { Body, outgoing, refuseCommands, Title } from "../policy/outgoing.ts";
import { refuseProtected } from "../policy/paths.ts";
import { checkPath, checkRef, invalid, Reference, wellFormed } from "../references/names.ts";

const MOST = 500;
const NewFile = z.strictObject({
  path: z.string(),
  content: wellFormed(z.string()).optional(),
  executable: z.boolean().optional(),
});

export const draftPr = tool({
  name: "draft_pr",
  effect: "add",
  alwaysAsks: ({ write }) => write.length === 0,
  description:
    "Commit edits (old must match exactly once; path#name without old replaces that symbol), new files and deletions to a new branch and open a draft pull request. Safe to repeat. pr: add the commit to that draft of ours instead. head: open from an already pushed branch.",
  input: {
    repo: Reference.optional(),
    title: Title,
    body: Body.optional(),
    base: Reference.optional(),
    edits: z.array(editSchema).max(MOST).optional(),
    files: z.array(NewFile).max(MOST).optional(),
    delete: z.array(z.string()).max(MOST).optional(),
    head: Reference.optional(),
    pr: z.preprocess((value) => (typeof value === "number" ? String(value) : value), Reference).optional(),
  },
  target: ({ repo, pr, edits = [], files = [], delete: deleted = [] }) =>
    [pr ?? [], repo ?? [], pathsOf({ edits, files, delete: deleted })].flat(),
  // What an edit removes is not sent, and may well be a leaked credential.
  outgoing: ({ edits, ...others }) => [others, edits?.map((edit) => [edit.path, edit.new])],
  async run({ title, head, pr, edits = [], files = [], ...args }, context) {
    const { api, refs, allowedPaths } = context;
    const { repo, ref, number } = refs.target(
      args.repo ?? (pr?.includes("/") ? pr : undefined),
      "ref",
      "number",
    );
    if (number && !pr) throw invalid(`${args.repo} is not a repository`, "To add to a draft, give it as pr");
    const base = args.base ?? ref;
    const { splitSymbol } = await import("@ferrule/core/code");
    const wanted: RequestedChanges = {
      edits: edits.map((edit) => ({ ...edit, ...splitSymbol(checkPath(edit.path)) })),
      files: files.map((file) => ({ ...file, path: checkPath(file.path) })),
      delete: (args.delete ?? []).map(checkPath),
    };
    const paths = pathsOf(wanted);
    if (paths.includes("")) throw invalid("A path is empty", "Name a file");
    for (const path of paths) refuseProtected(path, allowedPaths);
    refuseCommands(title);
    const proposal = {
      repo,
      title,
      body: args.body && outgoing(args.body, api.host),
      base: base && checkRef(base),
    };

    if (head) {
      if (pr || paths.length > 0)
        throw invalid("head opens a draft from a branch as it is", "Leave out pr, edits, files and delete");
      return draftFromBranch(context, proposal, checkRef(head));
    }
    if (paths.length === 0)
      throw invalid("There is nothing to commit", "Give edits, files or delete, or head for a pushed branch");
    if (!pr) return draftFromChanges(context, proposal, wanted);
    if (args.base) throw invalid("A draft's base cannot be changed", "Leave base out");
    const draft = refs.numbered(/^#?\d+$/.test(pr) ? `${nameOf(repo)}#${pr.replace("#", "")}` : pr);
    if (!same(nameOf(draft.repo), nameOf(repo)))
      throw invalid(`${pr} is not in ${nameOf(repo)}`, "Make repo and pr agree");
    return extendDraft(context, proposal, draft.number, wanted);
  },
});
