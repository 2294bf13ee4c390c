import { defineConfig } from "vitest/config";

const project = (name, include, exclude = [], options = {}) => ({
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", ...exclude],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Tests load built packages as Node does, not through Vite's transforms.
    server: { deps: { external: [/\/dist\//] } },
    ...options,
  },
});

export default defineConfig({
  test: {
    projects: [
      project(
        "default",
        ["{packages,examples,tests}/**/*.test.ts"],
        ["tests/{clients,corpus,packaging,services,windows}/**"],
      ),
      project("clients", ["tests/clients/**/*.test.ts"], [], {
        globalSetup: "tests/clients/setup.js",
        testTimeout: 240_000,
      }),
      project("corpus", ["tests/corpus/**/*.test.ts"]),
      project("services", ["tests/services/**/*.test.ts"]),
      project("windows", ["tests/windows/**/*.test.ts"], [], {
        globalSetup: "tests/windows/setup.js",
        testTimeout: 180_000,
      }),
      project("packaging", ["tests/packaging/**/*.test.ts"]),
    ],
  },
});
