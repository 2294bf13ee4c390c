// GitHub's own description of its REST API, as the judge of requests and of the fakes' answers.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";

// Its 400 MB belong to the tests' package, which an install from git leaves out.
const tests = new URL("../../../../tests/package.json", import.meta.url);
const file = createRequire(tests).resolve("@octokit/openapi/generated/api.github.com.json");
const spec = JSON.parse(readFileSync(file, "utf8"));
const { schemas } = spec.components;

const resolve = (node) =>
  node?.$ref
    ? node.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], spec)
    : node;

// Where GitHub is known to differ from its description.
for (const name of ["pull-request", "pull-request-simple"]) {
  // After the author's account or fork is deleted.
  const { properties } = schemas[name];
  const orNull = (schema) => ({ ...resolve(schema), nullable: true });
  properties.user = orNull(properties.user);
  for (const key of ["label", "repo", "user"])
    properties.head.properties[key] = orNull(properties.head.properties[key]);
}
// In a comment on a line that has since changed.
schemas["pull-request-review-comment"].properties.line.nullable = true;
// On an Enterprise Server.
schemas["api-overview"].properties.installed_version = { type: "string" };

/** Parameters whose value may hold slashes. */
const LONG = /\/?\{(path)\}|\{(?:ref|basehead|tree_sha|name|tag|branch)\}/;
const operations = Object.entries(spec.paths)
  // The most specific route wins: /issues/comments over /issues/{issue_number}.
  .sort(([a], [b]) => b.replace(/\{\w+\}/g, "").length - a.replace(/\{\w+\}/g, "").length)
  .map(([template, methods]) => {
    const source = template
      .replace(LONG, (_, path) => (path ? "(?:/.*)?" : ".+"))
      .replace(/\{(?!workflow_id)\w+_(?:id|number)\}/g, "\\d+")
      .replace(/\{[\w-]+\}/g, "[^/]+");
    return { pattern: new RegExp(`^${source}$`, "s"), methods };
  });

export function findOperation(method, path) {
  const key = method.toLowerCase();
  return operations.find(({ pattern, methods }) => methods[key] && pattern.test(path))?.methods[key];
}

const ajv = new Ajv({
  strict: false,
  validateFormats: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});
const variantsOf = (schema) => schema.oneOf ?? schema.anyOf;

/** Turns an OpenAPI 3.0 schema into JSON Schema. With `isClosed`, a property that it does not name is an error. */
function toJsonSchema(node, isClosed = true) {
  if (node.$ref && isClosed) {
    const id = node.$ref.replaceAll(/\W/g, "_");
    if (!added.has(id)) {
      added.add(id);
      ajv.addSchema(toJsonSchema(resolve(node)), id);
    }
    return { $ref: id };
  }
  const { type, nullable, properties, required, items, allOf, additionalProperties, ...others } =
    resolve(node);
  const anything = Object.fromEntries((properties && required ? required : []).map((key) => [key, {}]));
  const entries = Object.entries({ ...anything, ...properties }).map(([key, value]) => [
    key,
    toJsonSchema(value),
  ]);
  const anyOf = variantsOf(others)?.map((each) => toJsonSchema(each));
  const schema = {
    ...(type && { type }),
    ...(others.enum && { enum: others.enum }),
    ...(required && { required }),
    ...(items && { items: toJsonSchema(items) }),
    ...(anyOf && { anyOf }),
    ...(allOf && { allOf: allOf.map((each) => toJsonSchema(each, false)) }),
    ...(entries.length > 0 && {
      properties: Object.fromEntries(entries),
      additionalProperties: !isClosed || !!additionalProperties,
    }),
  };
  return nullable ? { if: { type: "null" }, else: schema } : schema;
}
const added = new Set();
const validators = new Map();

function problemsOf(schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(toJsonSchema(schema)));
  const validate = validators.get(schema);
  return validate(value)
    ? []
    : validate.errors.map(
        (error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`,
      );
}

export function requestProblems(operation, query, body) {
  const parameters = (operation.parameters ?? []).map(resolve).filter((each) => each.in === "query");
  const ofQuery = [...query].flatMap(([name, text]) => {
    const schema = parameters.find((each) => each.name === name)?.schema;
    if (!schema) return `the route takes no ${name}`;
    return problemsOf(schema, /^(?:integer|boolean)$/.test(resolve(schema).type) ? JSON.parse(text) : text);
  });
  const missing = parameters
    .filter(({ required, name }) => required && !query.has(name))
    .map(({ name }) => `${name} is missing`);
  const schema = operation.requestBody?.content["application/json"].schema;
  const ofBody = body === undefined ? [] : schema ? problemsOf(schema, body) : ["the route takes no body"];
  return [...ofQuery, ...missing, ...ofBody];
}

/** Gives the schema of an answer, and whether the route can answer with that status at all. */
export function responseOf(operation, status) {
  const response = resolve(operation.responses[status]);
  return response && { schema: response.content?.["application/json"]?.schema };
}

export const responseProblems = problemsOf;

/** Fills in the required fields that a fixture does not mention, with blank values. */
export function complete(node, value) {
  const schema = resolve(node);
  if (value === null || (value === undefined && schema.nullable)) return null;
  if (schema.allOf) return schema.allOf.reduce((sofar, each) => complete(each, sofar), value);
  const variants = variantsOf(schema);
  if (variants) {
    // The variant that takes the fixture with the fewest additions.
    const fitting = variants
      .map((each) => [each, complete(each, value)])
      .filter(([each, full]) => problemsOf(each, full).length === 0);
    return (
      fitting
        .map(([, full]) => full)
        .sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length)[0] ?? value
    );
  }
  if (schema.type === "array")
    return Array.isArray(value) ? value.map((item) => complete(schema.items, item)) : (value ?? []);
  if (!schema.properties)
    return (
      value ?? schema.enum?.[0] ?? { integer: 0, number: 0, boolean: false, object: {} }[schema.type] ?? ""
    );
  if (value !== undefined && (typeof value !== "object" || Array.isArray(value))) return value;
  // A few schemas require a field that they do not describe.
  const undescribed = schema.required?.filter((key) => !schema.properties[key]) ?? [];
  const full = { ...Object.fromEntries(undescribed.map((key) => [key, null])), ...value };
  for (const [key, property] of Object.entries(schema.properties)) {
    if (full[key] !== undefined || schema.required?.includes(key)) full[key] = complete(property, full[key]);
  }
  return full;
}

/** Sets to null each field that is optional or nullable, and that `chance` picks. */
export function withNulls(node, value, chance) {
  const schema = resolve(node);
  if (typeof value !== "object" || value === null) return value;
  const variant =
    variantsOf(schema)?.find((each) => problemsOf(each, value).length === 0) ?? schema.allOf?.[0];
  if (variant) return withNulls(variant, value, chance);
  if (Array.isArray(value)) return value.map((item) => withNulls(schema.items, item, chance));
  const fields = Object.entries(schema.properties ?? {}).map(([key, property]) => {
    const mayBeNull = resolve(property).nullable || !schema.required?.includes(key);
    return [key, mayBeNull && chance() ? null : withNulls(property, value[key], chance)];
  });
  return { ...value, ...Object.fromEntries(fields) };
}
