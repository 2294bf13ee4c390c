import { FerruleError } from "../errors/error.ts";

type Split<Names extends string> = Names extends `${infer First},${infer Others}`
  ? First | Split<Others>
  : Names;

/** The variables of an RFC 6570 template: `{one}` segment, `{+many}` segments, `{?optional,query}`. */
export type TemplateVariables<Template extends string> =
  Template extends `${string}{${infer Name}}${infer Tail}`
    ? (Name extends `?${infer Names}`
        ? { [Key in Split<Names>]?: string }
        : { [Key in Name extends `+${infer Bare}` ? Bare : Name]: string }) &
        TemplateVariables<Tail>
    : unknown;

const EXPRESSION = /\{([+?]?)([\w,]+)\}/g;

export function isTemplate(template: string): boolean {
  return template.includes("{");
}

export function literalPart(template: string): string {
  return template.replace(EXPRESSION, "");
}

export function expandTemplate(template: string, variables: Readonly<Record<string, unknown>>): string {
  const encoded = (name: string) => encodeURIComponent(String(variables[name]));
  return template.replace(EXPRESSION, (_, operator: string, names: string) => {
    if (operator === "+") return encoded(names).replaceAll("%2F", "/").replaceAll("%40", "@");
    if (operator === "") return encoded(names);
    const given = names.split(",").filter((name) => variables[name] !== undefined);
    return given.length > 0 ? `?${given.map((name) => `${name}=${encoded(name)}`).join("&")}` : "";
  });
}

/** Compiles a template to a function that gives a URI's decoded variables, or nothing if it does not match. */
export function templateMatcher(template: string): (uri: string) => Record<string, string> | undefined {
  const pathNames: string[] = [];
  const queryNames: string[] = [];
  const source = template.replace(
    /\{([+?]?)([\w,]+)\}|[.*+?^$()|[\]\\]/g,
    (text, operator?: string, names = "") => {
      if (operator === undefined) return `\\${text}`;
      (operator === "?" ? queryNames : pathNames).push(...names.split(","));
      return operator === "?" ? "" : operator === "+" ? "([^?]*)" : "([^/?]+)";
    },
  );
  const pattern = new RegExp(`^${source}(?:\\?(.*))?$`, "s");
  return (uri) => {
    const values = pattern.exec(uri)?.slice(1);
    if (!values) return undefined;
    const query = [...new URLSearchParams(values.pop())];
    if (query.some(([name]) => !queryNames.includes(name))) return undefined;
    return Object.fromEntries([
      ...pathNames.map((name, index) => [name, decode(values[index] ?? "")]),
      ...query,
    ]);
  };
}

function decode(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    throw new FerruleError("invalid", "The URI has a broken percent escape", "Write a literal % as %25");
  }
}
