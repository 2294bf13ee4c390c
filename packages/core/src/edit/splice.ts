/** Exchanges the text from `start` up to `end` for `text`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/**
 * Applies splices, in rising order, whose offsets count in `view`: the original itself, or the original
 * `withLineFeeds`. In the second case new lines end as their neighbours do, and other line ends stay as they are.
 */
export function splice(original: string, view: string, splices: readonly Splice[]): string {
  const translated = view !== original;
  const offsetOf = translated ? offsetsInto(original) : (offset: number) => offset;
  const endingAt = lineEndings(original);
  const pieces: string[] = [];
  let copied = 0;
  for (const whole of splices) {
    const { start, end, text } = translated ? narrow(view, whole) : whole;
    const from = offsetOf(start);
    pieces.push(
      original.slice(copied, from),
      translated ? text.replace(/\r?\n/g, () => endingAt(from)) : text,
    );
    copied = offsetOf(end);
  }
  return pieces.join("") + original.slice(copied);
}

/** Leaves out what stays the same at both ends, so that a file with mixed line ends keeps them there. */
function narrow(view: string, { start, end, text }: Splice): Splice {
  const shortest = Math.min(end - start, text.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && view[start + head] === text[head]) head++;
  while (head + tail < shortest && view[end - tail - 1] === text[text.length - tail - 1]) tail++;
  // A CRLF that was typed out stays whole.
  if (tail > 0 && text[text.length - tail - 1] === "\r") tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** Maps rising offsets in the text with line feeds to offsets in the original. */
function offsetsInto(original: string): (offset: number) => number {
  let dropped = 0;
  let next = original.indexOf("\r\n");
  return (offset) => {
    for (; next >= 0 && next < offset + dropped; dropped++) next = original.indexOf("\r\n", next + 2);
    return offset + dropped;
  };
}

/** For rising offsets, how the line there ends, or else the last line that has an end. */
function lineEndings(text: string): (offset: number) => string {
  const pattern = /\r\n?|\n/g;
  let found = { index: -1, ending: "\n" };
  return (offset) => {
    while (found.index < offset) {
      const match = pattern.exec(text);
      found = { index: match?.index ?? text.length, ending: match?.[0] ?? found.ending };
    }
    return found.ending;
  };
}
