import { createInterface } from "node:readline/promises";
import { styleText } from "node:util";
import { oneLine } from "@ferrule/core";

const INTERRUPTED = 130;

/** Puts a question to the person, and gives their answer. */
export type Ask = (question: string) => Promise<string>;

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  const { stdout } = process;
  return stdout.isTTY && stdout.hasColors() ? styleText(style, text) : text;
}

/** Spells out control characters, with which a server's text could redraw the screen. */
export function printable(text: string): string {
  return text.replace(
    /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Prints text that a server sent: exactly as it is into a file or pipe, and made harmless on a terminal. */
export function printForeign(text: string): void {
  const shown = process.stdout.isTTY ? printable(text) : text;
  process.stdout.write(shown.endsWith("\n") ? shown : `${shown}\n`);
}

export function printJson(value: unknown): void {
  printForeign(JSON.stringify(value, null, 2));
}

/** Shows what is going on, on one line of a terminal that the next call replaces. No text clears it. */
export function status(text = ""): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\x1b[K${oneLine(text).slice(0, (stderr.columns || 80) - 1)}`);
}

/** Nothing unless a person is there: an answer piped in is not theirs. */
export const askPerson: Ask | undefined =
  process.stdin.isTTY && process.stderr.isTTY
    ? async (question) => {
        status();
        const lines = createInterface({ input: process.stdin, output: process.stderr });
        const stop = () => process.exit(INTERRUPTED);
        lines.once("close", stop);
        const answer = await lines.question(printable(question));
        lines.off("close", stop).close();
        return answer.trim();
      }
    : undefined;

export async function confirm(ask: Ask, question: string, usual = false): Promise<boolean> {
  const answer = await ask(`${question} ${usual ? "[Y/n]" : "[y/N]"} `);
  return answer === "" ? usual : /^y(?:es)?$/i.test(answer);
}

/** A command as it can be pasted into a shell. */
export function shellLine(words: readonly string[]): string {
  const quoted = (word: string) =>
    process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word))).join(" ");
}
