import { batch, oneLine, page, parts, type Reply } from "@ferrule/core";
import type { Context } from "./define.ts";
import type { Postgres } from "./postgres/database.ts";
import { signature } from "./postgres/statements.ts";
import { parseReference } from "./references.ts";
import { quoted, showTable, type Table } from "./table.ts";

/** Describing a file loads it, so past this many they are only named. */
const FILES_DESCRIBED = 12;

const show = (tables: readonly Table[]) =>
  page(tables, showTable, { noun: "table", key: ({ name }) => name });

/** One table, or all those of a workbook or a SQLite file. */
export async function describe({ files, postgres, signal }: Context, given: string): Promise<Reply> {
  const name = given.replace(/^"(.*)"$/s, (_, inner: string) => inner.replaceAll('""', '"'));
  if (files && (!postgres || parseReference(name))) return show(await files.describe(name));
  return show(await (postgres as Postgres).describe([given], signal));
}

export async function overview(context: Context): Promise<Reply> {
  const { files, postgres, statements, signal } = context;
  const names = (await files?.list()) ?? [];
  const rows = Object.entries(statements).map(
    ([name, one]) => `db_run ${signature(name, one)}: ${oneLine(one.description)}`,
  );
  const heading = () => "Files (name some in `tables` for their columns):";
  const none = "There are no CSV, TSV, XLSX or SQLite files, but for any that git ignores.";
  return parts(
    rows.join("\n"),
    postgres && (async () => show(await postgres.describe(undefined, signal))),
    names.length > FILES_DESCRIBED
      ? page(names, quoted, { noun: "file", heading })
      : batch(names, (name) => describe(context, name), { noun: "file", concurrency: 1 }),
    !postgres && names.length === 0 && none,
  );
}
