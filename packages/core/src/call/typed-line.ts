// Some clients pass a server only parts of what was typed after a prompt's name. The model gets all of it.
import type * as z from "zod";
import type { Prompt } from "../define/prompt.ts";
import { isFerruleError } from "../errors/error.ts";
import { isOptional } from "./arguments.ts";
import type { ClientHabits } from "./clients.ts";

/** Fills in a prompt with `fill`, or has the model work from the typed line where the arguments cannot be trusted. */
export async function withTypedLine<Block>(
  prompt: Prompt,
  given: Readonly<Record<string, string>>,
  { splitsWords, fillsPrompts }: ClientHabits,
  fill: () => Promise<Block[]>,
): Promise<(Block | string)[]> {
  const values = Object.values(given);
  if (fillsPrompts && values[0] === "$1") return [`${task(prompt)}\nThe line that I typed: $ARGUMENTS`];
  // One word with an argument to spare was the whole line.
  const mayBeSplit = values.length >= Math.min(2, Object.keys(prompt.input).length || 1);
  if (!splitsWords || !mayBeSplit) return fill();
  const isQuoted = /\s/.test(values[0] as string);
  if (prompt.forTypedLine && !isQuoted) return [task(prompt)];
  const guess = `The client split my line at its spaces, into ${JSON.stringify(given)}`;
  try {
    return [...(await fill()), `${guess}. Where the whole line says more or otherwise, follow it.`];
  } catch (error) {
    if (!isFerruleError(error, "invalid", "not_found")) throw error;
    return [
      `${guess}, which gave: ${error.message}\nIf that is what I meant, tell me. Otherwise: ${task(prompt)}`,
    ];
  }
}

function task({ description, input, forTypedLine }: Prompt): string {
  const names = Object.entries(input).map(([name, schema]) => {
    const notes = [isOptional(schema) && "optional", (schema as z.ZodType).description].filter(Boolean);
    return notes.length > 0 ? `${name} (${notes.join("; ")})` : name;
  });
  return (
    forTypedLine ??
    `${description} Use this server's tools. The line that I typed gives: ${names.join(", ")}.`
  );
}
