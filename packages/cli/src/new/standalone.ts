import biome from "../../../../biome.json" with { type: "json" };
import workspace from "../../../../package.json" with { type: "json" };
import base from "../../../../tsconfig.base.json" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };

const CORE = "vendor/ferrule-core.tgz";

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** The template as a package of its own: the workspace's tools and options, and a copy of core. */
export function standaloneFiles(template: Record<string, string>, core: Buffer) {
  const tools = workspace.devDependencies;
  const { description, license, type, engines } = JSON.parse(template["package.json"] as string);
  return {
    ...template,
    [CORE]: core,
    ".gitignore": "node_modules/\ndist/\n",
    "README.md": (template["README.md"] as string).replace("dist/bin/start.js", "dist/bin.js"),
    "src/bin.ts": `#!/usr/bin/env node\n${template["src/bin.ts"]}`,
    "package.json": json({
      name: "ferrule-server-acme-app",
      version: "0.1.0",
      description,
      license,
      type,
      engines,
      bin: { "ferrule-acme-app": "dist/bin.js" },
      exports: { ".": "./dist/server.js" },
      files: ["dist"],
      scripts: {
        build: "tsc --noEmit false",
        typecheck: "tsc",
        lint: "biome check --error-on-warnings src",
        test: "vitest run",
      },
      dependencies: { "@ferrule/core": `file:${CORE}` },
      bundleDependencies: ["@ferrule/core"],
      // Its script only serves browsers. Without this answer, npm warns about it at each install.
      allowScripts: { msw: false },
      devDependencies: {
        "@biomejs/biome": tools["@biomejs/biome"],
        "@modelcontextprotocol/client": manifest.devDependencies["@modelcontextprotocol/client"],
        "@types/node": tools["@types/node"],
        msw: tools.msw,
        typescript: tools.typescript,
        vitest: tools.vitest,
      },
    }),
    "tsconfig.json": json({
      compilerOptions: { ...base.compilerOptions, rootDir: "src", outDir: "dist" },
      include: ["src"],
      exclude: ["src/**/*.test.ts"],
    }),
    "biome.json": json({ formatter: biome.formatter, linter: biome.linter }),
  };
}
