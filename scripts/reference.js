// `pnpm reference` rewrites the part of each docs page between its reference markers, from the definitions.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { commonSettings, createApp, resolveSettings, usageOf } from "../packages/core/dist/internal/index.js";

const code = (text) => `\`${text}\``;
// Outside code, Markdown would take <name> for a tag and hide it.
const escapeTags = (text) => text.replace(/`[^`]*`|<br>|</g, (found) => (found === "<" ? "&lt;" : found));
const row = (cells) =>
  `| ${cells.map((cell) => escapeTags(cell).replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;
const table = (title, head, rows) =>
  rows.length > 0 ? [`### ${title}`, [head, head.map(() => "---"), ...rows].map(row).join("\n")] : [];

function settingsTable(settings) {
  const rows = Object.entries(settings).map(([key, setting]) => [
    [usageOf(key, setting), ...(setting.env ?? [])].filter(Boolean).map(code).join(", "),
    setting.type === "secret" ? "" : code(key),
    setting.help +
      (setting.fallback && typeof setting.fallback !== "object" ? ` (default: ${setting.fallback})` : ""),
  ]);
  return table("Settings", ["Flag or variable", "In `ferrule.json`", "Meaning"], rows);
}

function typeOf(schema) {
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return `[${typeOf(schema.items)}]`;
  return schema.properties
    ? `{${fieldsOf(schema)
        .map(([name]) => name)
        .join(", ")}}`
    : schema.type;
}

function fieldsOf({ properties, required = [] }) {
  return Object.entries(properties).map(([name, schema]) => [
    required.includes(name) ? name : `${name}?`,
    schema,
  ]);
}

function serverReference(server) {
  // Without `when`, so that tools which depend on a setting are listed too.
  const tools = server.tools.map(({ when: _, ...tool }) => tool);
  const app = createApp([
    { server: { ...server, tools }, settings: resolveSettings(server.settings, {}, {}) },
  ]);
  const caller = { id: "reference" };
  const argument = ([name, schema]) =>
    code(`${name}: ${typeOf(schema)}`) + (schema.description ? ` ${schema.description}` : "");
  return [
    ...settingsTable(server.settings),
    `Put flags after \`ferrule-${server.name}\`. In the entry from \`ferrule install\`, start each with \`--${server.name}-\`.\n` +
      "The [common settings](replies.md#common-settings) apply too, with no prefix.",
    ...table(
      "Tools",
      ["Tool", "Effect", "What it does", "Arguments"],
      app.tools
        .list(caller)
        .map(({ name, description, inputSchema }, index) => [
          code(name),
          tools[index].effect,
          description,
          fieldsOf(inputSchema).map(argument).join("<br>"),
        ]),
    ),
    ...table(
      "Resources",
      ["URI", "What it holds"],
      server.resources.map(({ uri, description }) => [code(uri), description]),
    ),
    ...table(
      "Prompts",
      ["Prompt", "What it does", "Arguments"],
      app.prompts
        .list(caller)
        .map((prompt) => [
          code(prompt.name),
          prompt.description,
          prompt.arguments.map(({ name, required }) => code(required ? name : `${name}?`)).join(", "),
        ]),
    ),
  ];
}

/** Each page's path, its text now, and its text as the definitions give it. */
export async function referencePages() {
  const sections = { replies: settingsTable(commonSettings).slice(1) };
  for (const name of ["fs", "github", "slack", "docs", "db"]) {
    sections[name] = serverReference((await import(`../packages/server-${name}/dist/server.js`)).default);
  }
  return Object.entries(sections).map(([name, blocks]) => {
    const path = fileURLToPath(new URL(`../docs/${name}.md`, import.meta.url));
    const current = readFileSync(path, "utf8");
    const [before, after] = current.split(/<!-- reference -->.*<!-- \/reference -->/s);
    if (after === undefined) throw new Error(`${path} has no reference markers`);
    return {
      path,
      current,
      generated: `${before}<!-- reference -->\n${blocks.join("\n\n")}\n<!-- /reference -->${after}`,
    };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { path, generated } of await referencePages()) writeFileSync(path, generated);
}
