import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { FerruleError } from "@ferrule/core";
import { commonSettings } from "@ferrule/core/internal";
import { BUILT_IN } from "../compose/servers.ts";
import { ownScript } from "../self.ts";
import { shellLine } from "../terminal.ts";
import { standaloneFiles } from "./standalone.ts";

// Not a file of the template, where its path would lead nowhere.
const WORKSPACE_TSCONFIG = '{\n  "extends": "../../tsconfig.base.json"\n}\n';
const MAX_NAMESPACE = 16;
/** URI schemes that mean something else, and keys of ferrule.json. */
const RESERVED = ["file", "http", "https", "version", ...Object.keys(commonSettings)];

/** Copies the template, which is a working server named acme-app, under another name. */
export function scaffold(name: string, dir: string | undefined): void {
  checkName(name);
  const workspace = dir === undefined ? workspaceAbove(process.cwd()) : undefined;
  const folder = workspace ? join(workspace, "packages", `server-${name}`) : resolve(dir ?? name);
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0))
    throw new FerruleError("conflict", `${folder} is not an empty folder`, "Choose another name, or --dir");

  const bin = dirname(ownScript());
  const template = readTemplate(join(bin, "../../template"));
  const files = workspace
    ? { ...template, "tsconfig.json": WORKSPACE_TSCONFIG }
    : standaloneFiles(template, readFileSync(join(bin, "core.tgz")));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? renamed(content, name) : content);
  }
  const steps = workspace
    ? ["pnpm install", "pnpm build", `pnpm vitest run packages/server-${name}`]
    : [shellLine(["cd", relative(".", folder) || "."]), "npm install", "npm run build", "npm test"];
  console.log(
    `Wrote ${folder}. Next:\n\n  ${steps.join("\n  ")}\n\nIts README.md says what to change first.`,
  );
}

function checkName(name: string): void {
  const namespace = name.replaceAll("-", "");
  if (!/^[a-z][a-z0-9]*(?:-[a-z0-9]+){0,3}$/.test(name) || namespace.length > MAX_NAMESPACE) {
    const fix = `Use at most ${MAX_NAMESPACE} lower-case letters and digits, in up to four words joined by hyphens`;
    throw new FerruleError("invalid", `"${name}" cannot be a server's name`, fix);
  }
  const taken = BUILT_IN.flatMap((server) => [server.name, server.namespace]);
  if ([...RESERVED, ...taken].includes(namespace))
    throw new FerruleError("invalid", `The name "${name}" is taken`, "Choose another");
}

function workspaceAbove(folder: string): string | undefined {
  const marks = ["pnpm-workspace.yaml", "scripts/bundle/index.js", "packages/core/src/define/server.ts"];
  if (marks.every((mark) => existsSync(join(folder, mark)))) return folder;
  return dirname(folder) === folder ? undefined : workspaceAbove(dirname(folder));
}

function readTemplate(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.(?:ts|json|md)$/.test(path),
  );
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

function renamed(text: string, name: string): string {
  const words = name.split("-");
  const spellings: Record<string, string> = {
    "acme-app": name,
    acmeapp: words.join(""),
    ACME_APP: words.join("_").toUpperCase(),
    "Acme App": words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" "),
  };
  return text.replace(/acme-?app|ACME_APP|Acme App/g, (found) => spellings[found] as string);
}
