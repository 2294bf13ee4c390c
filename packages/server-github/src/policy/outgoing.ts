// A bot or an agent that obeys our text acts with its own rights, and could merge what this server cannot.

import { clip, FerruleError, z } from "@ferrule/core";
import { matchesWildcard } from "@ferrule/core/text";
import type { GitHubHost } from "../api/host.ts";
import { wellFormed } from "../references/names.ts";
import { imagesToLinks } from "./images.ts";
import { outsideCode } from "./markdown.ts";

/** GitHub's own limits. */
export const Title = wellFormed(z.string().trim().min(1).max(256));
export const Body = wellFormed(z.string().max(65_536));
export const Text = Body.refine((text) => text.trim() !== "", "is empty");

const AGENTS =
  "(?:github-?)?copilot|claude|anthropic-code-agent|(?:chatgpt-|openai-)?codex|openai-code-agent|cursor|devin|(?:google-labs-)?jules|gemini|openhands|sweep|coderabbit|codegen|amazon-q|junie|opencode|ellipsis|tembo";
const SUFFIXES =
  "ai|app|agent|swe|code|coding|cli|assist|integration|connector|developer|dev|sh|bot|pull-request-reviewer|reviewer";
const AGENT = `(?:${AGENTS})(?:-?(?:${SUFFIXES})){0,3}`;
const MERGE_BOTS =
  "mergify(?:io)?|bors|homu|kodiak(?:hq)?|rultor|aviator(?:-app)?|graphite(?:-app)?|trunk-io|[\\w-]{0,30}merge-?bot";
const MERGE_VERBS = "merge|squash|rebase|land|ship|approve|lgtm|queue|r[+=]";
/** Words of slash commands that merge, lift a hold, run CI, ship or start an agent. `/tmp` and `/login` are not. */
const SLASH_WORDS = `${MERGE_VERBS}|${AGENTS}|automerge|shipit|ff|forward|integrate|sponsor|submit|accept|ready|hold|unhold|override|skip|label|remove|assign|test|retest|run|rerun|retry|build|rebuild|ci|azp|gcbrun|deploy|release|publish|promote|apply|backport|cherry|cherrypick|update|fix|autofix|trunk|aviator|oc|q`;
/** The end of a word that is not the start of a path or a file name. */
const WORD_END = String.raw`(?![\w/-]|\.\w)`;

const COMMAND = new RegExp(
  [
    String.raw`^[ \t]*/(?:[a-z]{1,20}[-_]){0,3}(?:${SLASH_WORDS})(?:[-_]\w{1,20}){0,3}${WORD_END}`,
    // A text that is one /word and no more is a command, whichever bot knows it.
    String.raw`(?<![\s\S])\s*/[a-z][\w-]*(?=\s*(?![\s\S]))`,
    String.raw`^[ \t]*(?:[.!](?:merge|deploy|approve|ship)|atlantis apply)\b`,
    String.raw`\bbors:?[ \t]+(?:r[+=]|d[+=]|merge\b|delegate\b|try\b|retry\b)`,
    String.raw`(?<![a-z\d])@(?:${AGENT}|${MERGE_BOTS})(?![a-z\d/-])`,
    // Release notes credit these bots, so a mention alone is no command.
    String.raw`(?<![a-z\d])@(?:[\w-]{0,39}bot|renovate)(?:\[bot\])?[:,]?\s+(?:please )?(?:${MERGE_VERBS}|recreate|reopen)`,
  ].join("|"),
  "gim",
);
const BOT_NAME = new RegExp(`^@?(?:${AGENT}|${MERGE_BOTS}|marge-bot|.*\\[bot\\])$`, "i");
/** Agents that start on a label. Others' names, such as codegen and cursor, are everyday labels. */
const LABEL_AGENTS = "claude|codex|copilot|devin|jules|openhands|sweep|tembo";
const AGENT_TASKS = "review|fix|autofix|attempt|implement|triage|task|run|code|agent";
const AGENT_LABEL = new RegExp(
  `^(?:(?:(?:ai|agent|bot|run|ask) )?(?:${LABEL_AGENTS})(?: (?:${AGENT_TASKS}))*|fix me|amazon q .* agent)$`,
  "i",
);
const MERGE_LABEL =
  /auto[\s_:-]*(?:merge|submit|land|squash)|merge[\s_:-]*(?:when|on|it|me|queue)\b|ready[\s_-]*(?:to|for)[\s_-]*merge|^(?:merge|lgtm|approved|ship[\s_-]*it)$/i;

export function refuseCommands(text: string): void {
  const [found] = outsideCode(text, [...text.matchAll(COMMAND)]);
  if (!found) return;
  const what = `"${clip(found[0].trim(), 60)}" could set off a bot or a coding agent, so nothing was sent`;
  throw new FerruleError(
    "denied",
    what,
    "To quote it, put it in backticks; giving the command is for a person",
  );
}

/** Turns outside images into links, and refuses bot commands. */
export function outgoing(text: string, host: GitHubHost): string {
  const linked = imagesToLinks(text, host);
  refuseCommands(linked);
  return linked;
}

const asWords = (label: string) => label.replace(/[\W_]+/g, " ").trim();

/** Some agents and merge bots start when they are assigned, others on a label of their name. */
export function refuseAgents(assignees: readonly string[] = [], labels: readonly string[] = []): void {
  const agent =
    assignees.find((name) => BOT_NAME.test(name.replace(/^.*\//, "").trim())) ??
    labels.find((name) => AGENT_LABEL.test(asWords(name)));
  if (agent)
    throw new FerruleError(
      "denied",
      `"${agent}" could start a coding agent or a bot`,
      "Leave that to a person",
    );
}

/** Matches any label that is about merging, approval, a hold or running CI. */
const GATE_LABEL =
  /merge|lgtm|approv|\b(?:ship|land|queue|hold|wip|block(?:ed|er|ing)?|dnm|rtm|rtbc|do not|(?:ok|safe) to|ready to|(?:run|request|trigger) ci)\b/i;

/** Checks the labels that are added to or removed from a pull request that is not our own draft. */
export function requirePullLabels(labels: readonly string[], patterns: readonly string[], why: string): void {
  refuseAgents([], labels);
  for (const label of labels) {
    if (GATE_LABEL.test(asWords(label)) || MERGE_LABEL.test(label.trim())) {
      throw new FerruleError(
        "denied",
        `${why}, and the label "${label}" could decide a merge`,
        "Leave that to a person",
      );
    }
    if (!patterns.some((pattern) => matchesWildcard(pattern, label))) {
      const what = `${why}, so its label "${label}" may not be changed`;
      throw new FerruleError(
        "denied",
        what,
        "The person can allow it on other pull requests with --pr-label",
      );
    }
  }
}

export function refuseMergeLabels(labels: readonly string[] = []): void {
  const label = labels.find((name) => MERGE_LABEL.test(name.trim()));
  if (label)
    throw new FerruleError("denied", `The label "${label}" could set off a merge`, "Leave that to a person");
}
