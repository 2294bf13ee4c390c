import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, open, write } from "../../../test/world.js";

const store = "node_modules/.pnpm/@a+kit@2.1.0/node_modules";
const manifest = (version, rest = {}) => JSON.stringify({ version, ...rest });

test("a package's docs and symbols come from the installed version, in pnpm's layout", async () => {
  const project = folder({
    "package.json": manifest("0", { dependencies: { "@a/kit": "^2" } }),
    "secret.d.ts": "export declare const leaked: 1;",
    "node_modules/@a/.keep": "",
    "node_modules/.pnpm/@a+kit@1.0.0/node_modules/@a/kit/README.md": "Old walrus",
    [`${store}/@a/kit/package.json`]: manifest("2.1.0", {
      exports: { ".": { import: "./i.mjs" }, "./x/*": "./x/*" },
    }),
    [`${store}/@a/kit/README.md`]: "# Kit\n\nNew walrus",
    [`${store}/@a/kit/i.d.mts`]: `export * from "./c.js"; export * from "base"; export * from "../../../../../../../secret.js";
export { inner as connect } from "./c.js";`,
    [`${store}/@a/kit/c.d.ts`]: `export * from "./i.mjs";
import { Deep } from "./x/y.js";
interface Options { retries: number; deep: Deep }
/** Opens a pool of sockets. */
export declare function inner(options: Options): Pool;
export declare class Pool {
  /** Waits for every socket. */
  drain(): void;
  size: number;
}`,
    [`${store}/@a/kit/x/y.d.ts`]: "export declare const deep: 1;\nexport interface Deep {}",
    [`${store}/base/package.json`]: manifest("1.0.0"),
    [`${store}/base/index.d.ts`]: "export type Id = string;",
  });
  symlinkSync(join(project, store, "@a/kit"), join(project, "node_modules/@a/kit"), "junction");
  const { read, search, list, resource } = await open({ project });
  expect(await list("npm:")).toBe("npm:@a/kit");
  expect(await search("walrus", { in: "npm:@a/kit" })).toBe(
    "(@a/kit 2.1.0)\nnpm:@a/kit/README.md#kit | Kit\n> New walrus",
  );
  expect(await search("wait for sockets", { in: "npm:@a/kit", limit: 1 })).toContain(
    "npm:@a/kit/api#Pool.drain",
  );
  expect(await read("npm:@a/kit#connect")).toMatch(
    /exported as connect\n> \/\*\* Opens a pool.*\n.*inner\(options/,
  );
  expect(await read("npm:@a/kit#Options", "npm:@a/kit#Id", "npm:@a/kit#deep")).toMatch(
    /retries.*Id = string.*api\/x\/y.js#deep/s,
  );
  expect((await resource("docs://lib/@a/kit/api/drain")).text).toBe(
    "  /** Waits for every socket. */\n  drain(): void;\n",
  );
  expect((await resource("docs://lib/@a/kit/docs")).text).toContain("New walrus");
  for (const ref of ["@a/kit#leaked", "@a/kit#Pool.connect", "@a/kit@1", "kit"])
    expect(await read(`npm:${ref}`)).toMatch(/^not_found/);
  expect(await read("npm:@a/kit#Deep")).toContain("api/x/y.js#Deep");
  expect(await read("npm:../..")).toMatch(/^invalid/);
});

test("types come from @types where a package has none, and an upgrade shows at once", async () => {
  const project = folder({
    "node_modules/old/package.json": manifest("1.0.0"),
    "node_modules/@types/old/package.json": manifest("1.0.3"),
    "node_modules/@types/old/index.d.ts":
      "declare function old(): void;\ndeclare namespace old { function run(): 1; }\nexport = old;",
  });
  const { read } = await open({ project });
  expect(await read("npm:old#old.run")).toBe("npm:old/api#run | old 1.0.0\n> function run(): 1;");
  write(project, {
    "node_modules/old/package.json": manifest("2.0.0"),
    "node_modules/old/index.d.ts": "export function run(): 2;",
  });
  expect(await read("npm:old#run")).toBe("npm:old/api#run | old 2.0.0\n> export function run(): 2;");
});

test("a member is found as code spells it: inherited, through a value's type, or in a group", async () => {
  const project = folder({
    "node_modules/kit/package.json": manifest("2.0.0", { exports: { ".": "./i.js", "./v1": "./v1.js" } }),
    "node_modules/kit/v1.d.ts": "export declare class Text {\n  min(old: 1): void;\n}",
    "node_modules/kit/i.d.ts": `interface Base extends Text {
  min(length: number): void;
}
export interface Text extends Base {}
export declare const text: Text;
export declare function stray(): void;
export declare class Client {
  chat: {
    /** ${"Long. ".repeat(100)} */
    post(): void;
    /** Removes a walrus. */
    remove(): void;
  };
}
/** Narwhal settings. */
export interface Options {
  size: number;
}`,
    "node_modules/@types/node/package.json": manifest("20.0.0"),
    "node_modules/@types/node/index.d.ts": ["os", "fs"]
      .map((name) => `declare module "${name}" { function open(): "${name}"; }`)
      .join("\n"),
  });
  const { read, search } = await open({ project });
  for (const name of ["Text.min", "text.min()", "k.Text.min"])
    expect(await read(`npm:kit#${name}`), name).toContain("min(length: number)");
  for (const name of ["Text.max", "text.stray"]) expect(await read(`npm:kit#${name}`)).toMatch(/^not_found/);
  expect(await read("npm:kit#Client.chat.remove", "npm:kit#chat.remove")).not.toMatch(/Long|not_found/);
  expect(await search("walrus", { in: "npm:kit" })).toContain("#Client.chat.remove | kit\n> /** Removes");
  expect(await search("narwhal", { in: "npm:kit" })).toContain("size: number");
  expect(await read("npm:node:fs#open")).toContain('open(): "fs"');
});

test("a link leads only to the package of that name, and not to what it ignores", async () => {
  const project = folder({ "node_modules/.keep": "" });
  const working = folder({
    "package.json": manifest("1.0.0", { name: "kit", types: "dist/i.d.ts" }),
    ".gitignore": "dist\nprivate.md",
    "dist/i.d.ts": "export declare const built: 1;",
    "README.md": "walrus",
    "private.md": "walrus diary",
  });
  for (const name of ["kit", "other"]) symlinkSync(working, join(project, "node_modules", name), "junction");
  const { read, ids } = await open({ project });
  expect(await read("npm:other")).toMatch(/^not_found/);
  expect(await ids("walrus", { in: "npm:kit" })).toEqual(["npm:kit/README.md"]);
  expect(await read("npm:kit#built")).toContain("built: 1");
});

test("types that come from a dependency follow its upgrade", async () => {
  const project = folder({
    "node_modules/kit/package.json": manifest("1.0.0", { dependencies: { base: "*" } }),
    "node_modules/kit/index.d.ts": 'export * from "base";',
  });
  const env = { XDG_CACHE_HOME: folder() };
  for (const version of ["1", "22"]) {
    write(project, {
      "node_modules/base/package.json": manifest(version),
      "node_modules/base/index.d.ts": `export type Id = ${version};`,
    });
    expect(await (await open({ project }, { env })).read("npm:kit#Id")).toContain(`Id = ${version}`);
  }
});

const WEB = {
  "package.json": manifest("0", { dependencies: { web: "*", "@types/web": "*", orm: "*" } }),
  "node_modules/web/package.json": manifest("1.0.0"),
  "node_modules/web/README.md": "const w = require('web');",
  "node_modules/web/helpers.d.ts": "export declare function hide(): void;",
  "node_modules/@types/web/package.json": manifest("1.0.0"),
  "node_modules/@types/web/index.d.ts": `import * as core from "web-core";
declare function e(): void;
declare namespace e {
  /** Parses a body. */
  function json(): void;
  interface Response extends core.Response {}
  type Options = Partial<Omit<core.Settings, "secret">> & Pick<core.Limits, "max">;
  interface Headers { get(name: string): string }
  interface Client { get(url: string): void }
}
export = e;`,
  "node_modules/web-core/package.json": manifest("1.0.0"),
  "node_modules/web-core/index.d.ts": `export interface Response {
  /** Sends a walrus. */
  json(body: unknown): this;
}
export interface Settings { retries: number; secret: string }
export interface Limits { min: number; max: number }`,
};

test("a name gives its own symbol or none, through other packages and mapped types", async () => {
  const { read } = await open({ project: folder(WEB) });
  expect(await read("npm:web#Response.json")).toContain("json(body: unknown)");
  for (const name of ["json", "web.json", "e.json", "w.json"])
    expect(await read(`npm:web#${name}`)).toContain("Parses a body");
  expect(await read("npm:web#res.json")).toMatch(/^not_found: .* Try Response\.json/);
  expect(await read("npm:web#get")).toMatch(/Headers\.get\n.*name: string.*Client\.get\n.*url: string/s);
  const options = await read("npm:web#Options");
  expect(options).toMatch(/through Partial:\n> retries: number;.*max: number/s);
  expect(options).not.toMatch(/secret: |min: /);
  for (const name of ["secret", "min"]) expect(await read(`npm:web#Options.${name}`)).toMatch(/^not_found/);
  expect(await read("npm:web/helpers#hide")).toContain("function hide()");
});

test("any of many entry points loads when it is named, and npm: searches every dependency", async () => {
  const paths = Array.from({ length: 200 }, (_, index) => `p${index}`);
  const exports = Object.fromEntries(
    ["", ...paths].map((path) => [`.${path && "/"}${path}`, `./${path || "main"}.js`]),
  );
  const project = folder({
    ...WEB,
    "node_modules/orm/package.json": manifest("1.0.0", { exports }),
    ...Object.fromEntries(
      ["main", ...paths].map((path) => [
        `node_modules/orm/${path}.d.ts`,
        `/** A walrus. */\nexport function ${path}Table(): void;`,
      ]),
    ),
  });
  const { read, search } = await open({ project });
  for (const ref of ["orm/p199#p199Table", "orm/api/p198#p198Table", "orm#p197Table"])
    expect(await read(`npm:${ref}`)).toMatch(/function p19\dTable/);
  expect(await search("walrus", { in: "npm:orm/api", limit: 30 })).toContain("#mainTable");
  expect(await search("walrus", { in: "npm:orm/p196" })).toContain("#p196Table");
  const all = await search("walrus", { in: "npm:", limit: 30 });
  for (const fact of [
    "npm:web/api#Response.json",
    "npm:orm/api#mainTable",
    "Left out: 181 entry points of orm",
  ])
    expect(all).toContain(fact);
});

test("the main entry point answers for its own names, and a function's type comes with it", async () => {
  const project = folder({
    "node_modules/kit/package.json": manifest("2.0.0", { exports: { ".": "./i.js", "./v1": "./v1.js" } }),
    "node_modules/kit/i.d.ts": 'export * from "./all.js";\nexport * as k from "./all.js";',
    "node_modules/kit/all.d.ts": `export * as coerce from "./coerce.js";
interface Table { (name: string): void }
export declare const table: Table;
export declare class Bus { static on(bus: Bus): void }
export interface Bus extends Events {}
interface Events { on(event: string): void }`,
    "node_modules/kit/coerce.d.ts": "export function number(): 2;",
    "node_modules/kit/v1.d.ts":
      "export namespace k.coerce { function number(): 1 }\nexport class Bus { old(): void }",
  });
  const { read } = await open({ project });
  expect(await read("npm:kit#k.coerce.number")).toContain("number(): 2");
  expect(await read("npm:kit#Bus.old")).toMatch(/^not_found/);
  expect(await read("npm:kit#Bus.on")).toMatch(/on\(event: string\).*static on/s);
  expect(await read("npm:kit#table")).toContain("(name: string): void");
});

test("members are followed through a package's own generic aliases, and from a caller's variable", async () => {
  const project = folder({
    "package.json": manifest("0", { dependencies: { "@a/kit": "1" } }),
    "node_modules/@a/kit/package.json": manifest("1.0.0"),
    "node_modules/@a/kit/index.d.ts": `type Without<T, K> = T extends any ? Omit<T, K> : never;
type Boxed<T> = Promise<T>;
interface All { stale: number; suspense: boolean }
export interface Options extends Without<All, "suspense"> {}
export type Later = Boxed<All>;
type Verb = "get" | "post";
export type Agent = Record<Verb, (url: string) => void> & { stream: 1 };
export declare class Chats { create(): void }
export declare class Client { chats: Chats; wait(ms: number): void }`,
    "node_modules/@a/kit/wait.d.ts": 'import { wait } from "./index";\nexport = wait;',
  });
  const { read } = await open({ project });
  expect(await read("npm:@a/kit#Options.stale")).toContain("stale: number");
  expect(await read("npm:@a/kit#client.chats.create")).toContain("#Chats.create");
  expect(await read("npm:@a/kit#Agent.post")).toContain("post: (url: string) => void;");
  expect(await read("npm:@a/kit/wait")).toContain("wait(ms: number)");
  for (const name of ["Options.suspense", "Later.stale", "client.create"])
    expect(await read(`npm:@a/kit#${name}`)).toMatch(/^not_found/);
  expect([await read("npm:kit"), await read("npm:fs")].join()).toMatch(/Try npm:@a\/kit.*Try npm:node:fs/);
});
