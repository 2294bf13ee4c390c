import { FerruleError } from "@ferrule/core";
import { withDeadline } from "@ferrule/core/internal";
import {
  checkChangeSize,
  type Editable,
  findExact,
  type Splice,
  type TextView,
  viewFor,
  viewOf,
} from "@ferrule/core/internal/files";

/** Finds a pattern in a file, with the text that is to replace each match. */
export type Replacer = (file: Editable, name: string) => { view: TextView; splices: Splice[] };

export function literalReplacer(pattern: string, to: string): Replacer {
  return (file, name) => {
    const view = viewFor(file, pattern, name);
    const splices = findExact(view.text, { old: pattern, new: to, all: true }, name);
    checkChangeSize(splices.length, 0, name);
    return { view, splices };
  };
}

export function regexReplacer(pattern: string, to: string): Replacer {
  const expression = compile(pattern);
  refuseOtherGroupSyntax(expression, to);
  return (file, name) => {
    const view = viewOf(file, name, { keepsLineEnds: /\r|\\r/.test(pattern) });
    const splices: Splice[] = [];
    let inserted = 0;
    withDeadline(`The pattern, in ${name},`, 1000 + view.text.length / 10_000, () => {
      for (const match of view.text.matchAll(expression)) {
        // JavaScript sees one more, empty line after the last line end.
        if (match.index === view.text.length && view.text.endsWith("\n") && /[$^]/.test(pattern)) break;
        const text = expand(to, match);
        inserted += text.length;
        checkChangeSize(splices.length + 1, inserted, name);
        splices.push({ start: match.index, end: match.index + match[0].length, text });
      }
    });
    return { view, splices };
  };
}

/** Gives the text that every match of a regex starts with, in simple cases: `Name` for `\bName\b`. */
export function leadingText(pattern: string): string {
  if (pattern.includes("|")) return "";
  return /^(?:\^|\\b)*((?:[\w ](?![?*{]))*)/.exec(pattern)?.[1] ?? "";
}

/** `\1` and `${1}` are how other tools name a group. Here it would be written as it is, in place of the group's text. */
function refuseOtherGroupSyntax({ source, flags }: RegExp, to: string): void {
  const [typed, group] = /(?:(?<!\\)\\(?:g<)?|\$\{)([1-9])[>}]?/.exec(to) ?? [];
  const groups = (new RegExp(`|${source}`, flags).exec("") as RegExpExecArray).length - 1;
  if (Number(group) <= groups && !/\$[\d<&]/.test(to))
    throw new FerruleError("invalid", `to has ${typed}, which names no group here`, `Write $${group}`);
}

function compile(typed: string): RegExp {
  // fs_search takes flags and group names in this way, and JavaScript does not.
  const [lead = "", letters = ""] = /^\(\?([ims]+)\)/.exec(typed) ?? [];
  const pattern = typed.slice(lead.length).replace(/(?<!\\)\(\?P</g, "(?<");
  const added = [...new Set(letters.replaceAll("m", ""))].join("");
  let reason = "";
  // Unicode mode refuses escapes that people write all the time, such as `\-` and `\"`.
  for (const flags of /\\[pP]\{|\\u\{/.test(pattern) ? ["gmu"] : ["gmu", "gm"]) {
    try {
      const expression = new RegExp(pattern, flags + added);
      // A pattern that is too large only fails at its first use.
      withDeadline("The pattern", 1000, () => "".search(expression));
      return expression;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      reason = error.message.slice(error.message.lastIndexOf(": ") + 2);
    }
  }
  throw new FerruleError(
    "invalid",
    `The pattern is not a JavaScript regex: ${reason}`,
    "Fix the pattern, or leave out regex",
  );
}

/** `$1`, `$<name>`, `$&` and `$$`, as in `String.replace`. */
function expand(template: string, match: RegExpExecArray): string {
  return template.replace(
    /\$(?:(\d)(\d?)|<(\w+)>|([$&]))/g,
    (whole, first?: string, second = "", name?: string, sign?: string) => {
      if (sign) return sign === "$" ? "$" : match[0];
      if (name) return match.groups ? (match.groups[name] ?? "") : whole;
      const exists = (digits: string) => Number(digits) > 0 && Number(digits) < match.length;
      if (exists(`${first}${second}`)) return match[Number(`${first}${second}`)] ?? "";
      return exists(first as string) ? (match[Number(first)] ?? "") + second : whole;
    },
  );
}
