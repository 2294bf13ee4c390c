import { defineConfig } from "vitest/config";

const project = (name, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", ...exclude],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests load built packages as Node does, not through Vite's transforms.
    server: { deps: { external: [/\/dist\//] } },
  },
});

export default defineConfig({
  test: {
    projects: [
      project(
        "default",
        ["{packages,examples,tests}/**/*.test.ts"],
        ["tests/{corpus,packaging,services,windows}/**"],
      ),
      project("corpus", ["tests/corpus/**/*.test.ts"]),
      project("services", ["tests/services/**/*.test.ts"]),
      {
        test: {
          ...project("windows", ["tests/windows/**/*.test.ts"]).test,
          globalSetup: "tests/windows/setup.js",
        },
      },
      project("packaging", ["tests/packaging/**/*.test.ts"]),
    ],
  },
});
