import { mark } from "../markup/marks.ts";
import { inFont } from "./runs.ts";
import { attribute, child, children, integer, isOn, val, type Xml } from "./xml.ts";

/** A field (ECMA-376, 17.16): an instruction, and usually the result that Word last computed for it. */
export interface Field {
  instruction: string;
  inResult: boolean;
  hasResult: boolean;
  /** The settings of a form field. */
  form?: Xml | undefined;
}

export const PAGE_NUMBER = mark("page number");

export function fieldLink({ instruction }: Field): string | undefined {
  const [, quoted, bare] = /^\s*HYPERLINK\s+(?:"([^"]+)"|([^\s\\"]\S*))/i.exec(instruction) ?? [];
  const address = quoted ?? bare;
  const anchor = /\\l\s+"([^"]+)"/.exec(instruction)?.[1];
  return address && anchor ? `${address}#${anchor}` : address;
}

/** Tests for a field whose saved result is right for one page only. */
export function isPageNumber({ instruction }: Field): boolean {
  return /^\s*PAGE\b/i.test(instruction);
}

/** What Word shows for a field that has no saved result. */
export function fieldText({ instruction, form }: Field): string {
  const box = child(form, "checkBox");
  if (box) return isOn(child(box, "checked") ?? child(box, "default")) ? "☑" : "☐";
  const list = child(form, "ddList");
  if (list)
    return (
      attribute(
        children(list, "listEntry")[integer(val(list, "result") ?? val(list, "default"), 0)],
        "val",
      ) ?? ""
    );
  const [, type = "", rest = ""] = /^\s*(\S+)\s*(.*)/s.exec(instruction) ?? [];
  switch (type.toUpperCase()) {
    case "SYMBOL":
      return inFont(
        String.fromCharCode(Number(rest.split(/\s/)[0]) || 0xfffd),
        /\\f\s+"([^"]+)"/.exec(rest)?.[1],
      );
    case "MACROBUTTON":
    case "GOTOBUTTON":
      return rest.replace(/^\S+\s*/, "");
    default:
      // These mark a place or set a value, and never show anything.
      return /^(?:|XE|TC|TA|RD|SET|ASK|ADVANCE|PRIVATE|ADDIN|FORMTEXT|HYPERLINK|SHAPE|INCLUDEPICTURE)$/i.test(
        type,
      )
        ? ""
        : mark("field", instruction.replace(/\\\* *MERGEFORMAT/, ""));
  }
}
