import * as z from "zod";
import { toolName } from "../define/names.ts";
import { inputOf } from "../define/schema.ts";
import type { ServerDefinition } from "../define/server.ts";
import { estimateTokens } from "../text/tokens.ts";
import { type ConnectOptions, connect } from "./connect.ts";
import type { Session } from "./session.ts";

export interface ContractOptions extends ConnectOptions {
  /** Arguments that work, by full tool name. Each is paged to its end under a small budget. */
  examples?: Record<string, Record<string, unknown>>;
}

// Clients put their own prefix before a name, and cut all servers' instructions together at 2 KB.
const MAX_NAME = 30;
const MAX_INSTRUCTIONS = 500;
const MAX_DESCRIPTION = 500;
const SMALL_BUDGET = 500;
/** Each of these fails a whole conversation on some model. */
const UNPORTABLE = ["$ref", "$schema", "anyOf", "oneOf", "allOf", "exclusiveMinimum", "exclusiveMaximum"];

/** Holds a server to the house rules through a real client. Returns the broken ones: `expect(...).toEqual([])`. */
export async function checkContract(
  server: ServerDefinition,
  options: ContractOptions = {},
): Promise<string[]> {
  const problems = definitionProblems(server);
  for (const era of ["legacy", "modern"] as const) {
    const session = await connect(server, { maxTokens: SMALL_BUDGET, ...options, era });
    try {
      problems.push(...(await listProblems(session)), ...(await exampleProblems(session, options)));
    } finally {
      await session.close();
    }
  }
  return [...new Set(problems)];
}

function broken(subject: string, rules: Record<string, boolean>): string[] {
  return Object.entries(rules).flatMap(([rule, holds]) => (holds ? [] : [`${subject}: ${rule}`]));
}

function described(text: string) {
  const isSentence = /^[A-Z].{8,}\.$/s.test(text) && text.length <= MAX_DESCRIPTION;
  return { [`the description must be sentences, ${MAX_DESCRIPTION} characters at most`]: isSentence };
}

function* schemaNodes(node: unknown): Generator<Record<string, unknown>> {
  if (!node || typeof node !== "object") return;
  const { properties = {}, items } = node as { properties?: object; items?: unknown };
  yield node as Record<string, unknown>;
  for (const child of [...Object.values(properties), items]) yield* schemaNodes(child);
}

function definitionProblems(server: ServerDefinition): string[] {
  const { instructions, tools, resources, prompts } = server;
  return [
    ...broken(server.name, {
      [`instructions must have 20 to ${MAX_INSTRUCTIONS} characters`]:
        instructions.length >= 20 && instructions.length <= MAX_INSTRUCTIONS,
    }),
    ...tools.flatMap((tool) => {
      const nodes = [...schemaNodes(z.toJSONSchema(inputOf(tool), { io: "input" }))];
      return broken(toolName(server, tool), {
        ...described(tool.description),
        [`the name must have ${MAX_NAME} characters at most`]: toolName(server, tool).length <= MAX_NAME,
        "arguments must be snake_case": nodes.every(({ properties }) =>
          Object.keys(properties ?? {}).every((key) => /^[a-z][a-z0-9_]*$/.test(key)),
        ),
        "nested objects must be z.strictObject": nodes.every(
          // An object that names no key, such as a statement's parameters, is checked by its tool.
          (node) => Object.keys(node.properties ?? {}).length === 0 || node.additionalProperties === false,
        ),
        "cursor is added by core": !("cursor" in tool.input),
        "a tool that writes must name its target for the audit log":
          tool.effect === "read" || tool.target !== undefined,
      });
    }),
    ...[...resources, ...prompts].flatMap(({ name, description }) => broken(name, described(description))),
  ];
}

async function listProblems({ client, call }: Session): Promise<string[]> {
  const problems: string[] = [];
  for (const { name, inputSchema, annotations } of (await client.listTools()).tools) {
    const nodes = [...schemaNodes(inputSchema)];
    const keywords = UNPORTABLE.filter((keyword) => nodes.some((node) => keyword in node));
    const refusal = await call(name, { no_such_argument: 1 });
    problems.push(
      ...broken(name, {
        [`the schema must not use ${keywords.join(", ")}`]: keywords.length === 0,
        "each argument must have one type": nodes.every(({ type }) => typeof type === "string"),
        "annotations must say what it does":
          (annotations?.readOnlyHint ?? annotations?.destructiveHint) !== undefined,
        "an unknown argument must be refused as invalid":
          refusal.isError && refusal.text.startsWith("invalid: Unknown argument"),
      }),
    );
  }
  return problems;
}

async function exampleProblems(
  { pages }: Session,
  { examples = {}, maxTokens = SMALL_BUDGET }: ContractOptions,
) {
  const problems: string[] = [];
  for (const [name, args] of Object.entries(examples)) {
    const replies = await pages(name, args);
    const failed = replies.find(({ isError }) => isError);
    problems.push(
      ...broken(name, {
        [`the example must work, but gave "${failed?.text}"`]: !failed,
        "every reply must fit the budget": replies.every(({ text }) => estimateTokens(text) <= maxTokens),
      }),
    );
  }
  return problems;
}
