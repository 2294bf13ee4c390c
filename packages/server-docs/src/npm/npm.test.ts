import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, open, write } from "../../test/world.js";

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
    [`${store}/@a/kit/i.d.mts`]: `export * from "./c.js"; export * from "base"; export * from "../../../../../../secret.js";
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
