/** A document of any format as Markdown, with what a reader should know about it. */
export interface Converted {
  markdown: string;
  title?: string | undefined;
  /** Its pages, slides or sheets, in order. Each runs to the start of the next. */
  parts: Part[];
  omissions: Omission[];
}

export interface Part {
  kind: "page" | "slide" | "sheet";
  /** A page's or slide's number, from 1, or a sheet's name. */
  name: string;
  /** Where it starts in `markdown`, always at the start of a line. */
  start: number;
  /** Lines to repeat when a reply starts in the middle of it, such as a sheet's column letters and header row. */
  header?: string | undefined;
}

/** The words of a `Left out:` line. `what` does not name the file. */
export interface Omission {
  what: string;
  why: string;
  how: string;
}
