// What particular clients do that the protocol does not say. `pnpm test:clients` checks each against the real one.

export interface ClientHabits {
  /** It shows four lines of a question, each cut at the terminal's width. */
  cutsQuestions?: boolean;
  /** With full access, it accepts a form that has no fields without showing it. */
  acceptsEmptyForms?: boolean;
  /** It gives each of a prompt's arguments one typed word, and drops the rest. The model gets the whole line. */
  splitsWords?: boolean;
  /** It gets a prompt once, with `$1`, `$2` and so on as the arguments, and puts typed words in their place later. */
  fillsPrompts?: boolean;
  /** It drops typed words unless an argument is required, and lets a lone required one be empty. */
  fillsRequiredOnly?: boolean;
  /** It gives the model only a prompt's first message, and only text. */
  readsOneMessage?: boolean;
  /** It offers the model no tool until it has the list of resources. */
  waitsForResources?: boolean;
}

const HABITS = new Map<string | undefined, ClientHabits>([
  ["claude-code", { cutsQuestions: true, splitsWords: true, waitsForResources: true }],
  ["codex-mcp-client", { acceptsEmptyForms: true }],
  ["gemini-cli-mcp-client", { fillsRequiredOnly: true, readsOneMessage: true, waitsForResources: true }],
  ["opencode", { fillsPrompts: true }],
]);

/** `name` is what the client calls itself. Anyone can claim one, so no habit may grant anything. */
export function habitsOf(name: string | undefined): ClientHabits {
  return HABITS.get(name) ?? {};
}
