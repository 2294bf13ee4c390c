// Runs a document on GitHub's own GraphQL schema, with a fixture as its data.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// The CommonJS build, so that the schema and the executor are of one copy of the library.
const require = createRequire(import.meta.url);
const { buildClientSchema, graphqlSync, isNonNullType } = require("graphql");
const file = new URL("../../node_modules/@octokit/graphql-schema/schema.json", import.meta.url);
let schema;

/** `errors` names what is wrong with the document, its variables or the fixture. `chance` picks fields to be null. */
export function runDocument({ query, variables }, fixture, chance) {
  schema ??= buildClientSchema(JSON.parse(readFileSync(file, "utf8")));
  return graphqlSync({
    schema,
    source: query,
    variableValues: variables,
    rootValue: fixture,
    fieldResolver: (source, _args, _context, { path, returnType }) =>
      !isNonNullType(returnType) && chance?.() ? null : source?.[path.key],
  });
}
