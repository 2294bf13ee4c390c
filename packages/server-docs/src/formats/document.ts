import type { Omission, Part } from "@ferrule/core/internal/media";

export type Span = readonly [start: number, end: number];

/** Points from a symbol to a type whose members it has. */
export interface BaseLink {
  /** The type's place in the document's headings. */
  heading: number;
  omit?: string[] | undefined;
  pick?: string[] | undefined;
  /** A wrapper such as `Partial`, which keeps the members and changes them. */
  changedBy?: string | undefined;
}

export interface Heading {
  level: number;
  title: string;
  /** Where its line starts in the text. */
  start: number;
  /** Where its section ends, if that is before the next heading. */
  end?: number;
  /** The title is a name in code, and so is its own anchor. */
  isName?: boolean;
  /** The name that the document itself gives it, for links. */
  alias?: string | undefined;
  /** For a symbol, the types whose members it has too: those that it extends, or is declared as. */
  bases?: BaseLink[] | undefined;
  /** For a member, that it belongs to its class and not to the instances. */
  isStatic?: boolean | undefined;
  /** For a symbol, the other names that it is exported under. */
  otherNames?: string[] | undefined;
  /** For a symbol, that it is here only because another refers to it, and cannot be imported. */
  hidden?: boolean | undefined;
}

/** A file of any format as text with `\n` line ends, and the structure found in it. */
export interface ParsedDocument {
  text: string;
  headings: Heading[];
  /** The code blocks of a Markdown text. */
  code?: Span[];
  title?: string | undefined;
  /** Its pages or slides. */
  pages?: Part[] | undefined;
  /** Its sheets. A CSV file has one. */
  sheets?: Part[] | undefined;
  /** The text is not Markdown, so nothing in it is markup. */
  plain?: boolean;
  /** Headings are names in code, which are their own anchors. */
  symbols?: boolean;
  /** What the text lacks of the file. */
  omissions?: Omission[];
  /** Shown beside its name in every reply. */
  warning?: string | undefined;
}
