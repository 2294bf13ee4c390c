// Reads a page's form fields, links and notes.
import { link, mark, oneLine } from "../markup/marks.ts";
import type { Glyph } from "./glyphs.ts";
import { type Box, holds, type PageHandles, type Pdfium } from "./pdfium.ts";

/** Text for something that is not in the page's own text. */
export interface Annotation extends Box {
  kind: "field" | "link" | "note";
  text: string;
}

interface AnnotatedPage extends PageHandles {
  glyphs: readonly Glyph[];
  /** All its characters, without spaces. */
  printed: string;
}

const SUBTYPE = { link: 2, stamp: 13, popup: 16, widget: 20 };
const LABELS: Record<number, string> = {
  3: "text box",
  9: "highlighted",
  10: "underlined",
  11: "underlined",
  12: "struck out",
  13: "stamp",
  14: "insertion",
  15: "drawing",
  17: "attached file",
  28: "marked for redaction",
};
const FIELD = { button: 1, checkbox: 2, radio: 3, signature: 7 };
const HIDDEN_FLAGS = 0x02 | 0x20;
const PASSWORD_FLAG = 1 << 13;

export function readAnnotations(
  pdfium: Pdfium,
  handles: PageHandles,
  glyphs: readonly Glyph[],
): Annotation[] {
  const { api, out } = pdfium;
  const total = api.FPDFPage_GetAnnotCount(handles.page);
  if (total <= 0) return [];
  const page = { ...handles, glyphs, printed: glyphs.map(({ text }) => text).join("") };
  const annotations: Annotation[] = [];
  for (let index = 0; index < total; index++) {
    const handle = api.FPDFPage_GetAnnot(handles.page, index);
    if (!handle) continue;
    const subtype = api.FPDFAnnot_GetSubtype(handle);
    const kind = subtype === SUBTYPE.widget ? "field" : subtype === SUBTYPE.link ? "link" : "note";
    const text = READERS[kind](pdfium, page, handle);
    if (text) {
      const isHidden = kind !== "link" && api.FPDFAnnot_GetFlags(handle) & HIDDEN_FLAGS;
      api.FPDFAnnot_GetRect(handle, out);
      annotations.push({ ...pdfium.box(), kind, text: isHidden ? mark("hidden", text) : text });
    }
    api.FPDFPage_CloseAnnot(handle);
  }
  return annotations;
}

function entry(pdfium: Pdfium, handle: number, key: string): string {
  return oneLine(
    pdfium.string((address, bytes) => pdfium.api.FPDFAnnot_GetStringValue(handle, key, address, bytes)),
  );
}

function textIn(box: Box, glyphs: readonly Glyph[]): string {
  const inside = glyphs.filter(({ left, right, bottom, top }) =>
    holds(box, (left + right) / 2, (bottom + top) / 2),
  );
  return oneLine(inside.map(({ text, afterSpace }) => (afterSpace ? ` ${text}` : text)).join(""));
}

const READERS = {
  field(pdfium: Pdfium, { form }: AnnotatedPage, handle: number): string {
    const { api } = pdfium;
    const type = api.FPDFAnnot_GetFormFieldType(form, handle);
    const read = (get: typeof api.FPDFAnnot_GetFormFieldName) =>
      oneLine(pdfium.string((address, bytes) => get(form, handle, address, bytes)));
    if (type === FIELD.button) return "";
    // A widget that the file's form does not list still has its own entries.
    if (type < 0) return mark(`field ${entry(pdfium, handle, "T")}`, entry(pdfium, handle, "V") || "(empty)");
    const label = `field ${read(api.FPDFAnnot_GetFormFieldAlternateName) || read(api.FPDFAnnot_GetFormFieldName)}`;
    if (type === FIELD.signature) return mark(`signature ${label}`);
    if (type === FIELD.checkbox || type === FIELD.radio) {
      const box = api.FPDFAnnot_IsChecked(form, handle) ? "☒" : "☐";
      return mark(
        label,
        type === FIELD.radio ? `${box} ${read(api.FPDFAnnot_GetFormFieldExportValue)}` : box,
      );
    }
    // A choice shows the label of its option, which can differ from its value.
    const chosen = Array.from(
      { length: Math.max(0, api.FPDFAnnot_GetOptionCount(form, handle)) },
      (_, option) => option,
    )
      .filter((option) => api.FPDFAnnot_IsOptionSelected(form, handle, option))
      .map((option) =>
        pdfium.string((address, bytes) => api.FPDFAnnot_GetOptionLabel(form, handle, option, address, bytes)),
      );
    const value = chosen.join(", ") || read(api.FPDFAnnot_GetFormFieldValue);
    if (!value) return mark(label, "(empty)");
    return mark(
      label,
      api.FPDFAnnot_GetFormFieldFlags(form, handle) & PASSWORD_FLAG ? "(a password)" : value,
    );
  },

  link(pdfium: Pdfium, { document, glyphs, printed }: AnnotatedPage, handle: number): string {
    const { api, out } = pdfium;
    const action = api.FPDFLink_GetAction(api.FPDFAnnot_GetLink(handle));
    const target =
      action &&
      oneLine(
        pdfium.string(
          (address, bytes) => api.FPDFAction_GetURIPath(document, action, address, bytes),
          "utf8",
        ),
      );
    if (!target) return "";
    api.FPDFAnnot_GetRect(handle, out);
    // An address that is printed needs no second copy, even where it wraps.
    const isPrinted = printed.includes(target.replace(/^(?:https?:\/\/|mailto:)|\/$/g, ""));
    return isPrinted ? "" : link(textIn(pdfium.box(), glyphs) || "link", target);
  },

  note(pdfium: Pdfium, { glyphs }: AnnotatedPage, handle: number): string {
    const { api, out } = pdfium;
    const subtype = api.FPDFAnnot_GetSubtype(handle);
    const contents = entry(pdfium, handle, "Contents");
    // A pop-up repeats its parent's text.
    if (subtype === SUBTYPE.popup || !(contents || LABELS[subtype])) return "";
    const marked = Array.from({ length: api.FPDFAnnot_CountAttachmentPoints(handle) }, (_, index) => {
      api.FPDFAnnot_GetAttachmentPoints(handle, index, out);
      const [xs, ys] = [0, 1].map((axis) => [0, 2, 4, 6].map((corner) => pdfium.float(corner + axis))) as [
        number[],
        number[],
      ];
      const box = {
        left: Math.min(...xs),
        right: Math.max(...xs),
        bottom: Math.min(...ys),
        top: Math.max(...ys),
      };
      return textIn(box, glyphs);
    });
    const author = entry(pdfium, handle, "T");
    const quoted = oneLine(marked.join(" "));
    const text = `${quoted && `"${quoted}" `}${contents || (subtype === SUBTYPE.stamp ? entry(pdfium, handle, "Name") : "")}`;
    return mark(`${LABELS[subtype] ?? "comment"}${author && ` by ${author}`}`, text);
  },
};
