import type { Account } from "../api/account.ts";
import { fetchAll } from "../api/listing.ts";
import type { ListColumn, Node, Paged, SlackFile } from "../api/types.ts";
import type { Context } from "../define.ts";
import { fromBlocks, markdownTable } from "../render/blocks.ts";
import { Formatter } from "../render/formatter.ts";
import { mention } from "../render/mrkdwn.ts";
import { type Lookup, Names } from "../render/names.ts";
import { address, link, nodes, string } from "../render/nodes.ts";

const PAGE = 500;
const MAX_REQUESTS = 10;

interface Field extends Node {
  column_id?: string;
  key?: string;
}

/** Reads a list as a Markdown table, with its columns' names and people's names. */
export async function listAsMarkdown(context: Context, account: Account, file: SlackFile): Promise<string> {
  const { items: rows, isCut } = await fetchAll(MAX_REQUESTS, async (cursor) => {
    const args = { list_id: file.id, limit: PAGE, cursor };
    const answer = await account.call<{ items?: { fields?: Field[] }[]; next_cursor?: string } & Paged>(
      "slackLists.items.list",
      args,
      context.signal,
    );
    const items = (answer.items ?? []).map(({ fields = [] }) => fields);
    return { items, next: answer.response_metadata?.next_cursor || answer.next_cursor };
  });
  if (isCut)
    context.leftOut(`rows after the first ${rows.length}`, "too many to fetch", "Export the list in Slack");
  if (rows.length === 0) return "The list has no rows.";

  const fields = rows.flat();
  const columns = new Map((file.list_metadata?.schema ?? []).map((column) => [column.id, column]));
  for (const { column_id: id, key } of fields) if (!columns.has(id)) columns.set(id, { id, name: key });
  const format = await Formatter.open(context, new Names(context));
  await Promise.all([
    format.names.load([{ blocks: fields.flatMap((field) => nodes(field.rich_text)) }]),
    format.names.loadIds(
      fields.flatMap(({ user, channel }) => [...valuesOf(user), ...valuesOf(channel)].map(string)),
    ),
  ]);
  const cells = rows.map((row) =>
    [...columns.values()].map((column) =>
      cellOf(row.find(({ column_id: id }) => id === column.id) ?? {}, column, format),
    ),
  );
  return markdownTable([[...columns.values()].map(({ name, key }) => name || key || ""), ...cells]);
}

const valuesOf = (value: unknown): unknown[] => [value ?? []].flat();

function cellOf(field: Field, { type, options }: ListColumn, lookup: Lookup): string {
  if (field.rich_text) return fromBlocks(field.rich_text, lookup);
  if (field.checkbox !== undefined || /checkbox|completed/.test(type ?? ""))
    return valuesOf(field.checkbox ?? field.value)[0] === true ? "[x]" : "[ ]";
  const values = [
    ...valuesOf(field.user).map((id) => mention("@", string(id), lookup)),
    ...valuesOf(field.channel).map((id) => mention("#", string(id), lookup)),
    ...valuesOf(field.select).map(
      (id) => options?.choices?.find(({ value }) => value === id)?.label ?? string(id),
    ),
    ...nodes(field.link).map((item) =>
      link(string(item.displayName ?? item.display_name), address(item.originalUrl ?? item.original_url)),
    ),
  ];
  return values.join(", ") || string(field.text) || string(field.value);
}
