import { z } from "@ferrule/core";
import { type Context, resource } from "./define.ts";
import { describe } from "./schema.ts";

const Source = z.enum(["files", "postgres"]);

async function tablesOf({ files, postgres, signal }: Context, source?: string) {
  const lists = { files: () => files?.list(), postgres: () => postgres?.names(signal) };
  const chosen = Source.options.filter((one) => one === (source ?? one));
  const found = chosen.map(async (one) =>
    ((await lists[one]()) ?? []).map((table) => ({ source: one, table })),
  );
  return (await Promise.all(found)).flat();
}

export async function completeTable(typed: string, context: Context, given: { source?: string }) {
  const names = (await tablesOf(context, given.source)).map(({ table }) => table);
  return names.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
}

export const tableSchema = resource({
  name: "table",
  uri: "db://{source}/{table}/schema",
  description: "A table's columns, keys and row count. The source is files or postgres.",
  mimeType: "text/plain",
  variables: { source: Source },
  read: ({ table }, context) => describe(context, table),
  list: async (context): Promise<{ uri: string; name: string }[]> =>
    (await tablesOf(context)).map((one) => ({ uri: tableSchema.uriOf(one), name: one.table })),
  complete: {
    source: (typed) => Source.options.filter((one) => one.startsWith(typed)),
    table: completeTable,
  },
});
