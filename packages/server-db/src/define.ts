import { type Call, define, setting } from "@ferrule/core";
import { Files } from "./files/folders.ts";
import { Thread } from "./files/thread.ts";
import { Postgres } from "./postgres/database.ts";
import { Statements } from "./postgres/statements.ts";

export interface Context extends Call {
  /** Missing when PostgreSQL is the only source. */
  files: Files | undefined;
  /** Missing unless the operator has named tables or statements. */
  postgres: Postgres | undefined;
  statements: Statements;
}

export const { tool, resource, prompt, server } = define({
  name: "db",
  companionOf: "fs",
  settings: {
    sources: setting.list({
      help: "Folders and files to query. Relative paths start at the first folder. Default: the client's project",
      value: "dir or file",
      positional: true,
      path: true,
      project: true,
      grants: true,
    }),
    tables: setting.list({
      help: "PostgreSQL tables that may be read, such as orders or sales.*",
      flag: "table",
      value: "pattern",
      commas: true,
    }),
    statements: setting.json({
      help: "PostgreSQL statements that db_run may run, by name",
      schema: Statements,
      default: {},
    }),
    url: setting.secret({
      help: "A PostgreSQL database. It is used only with tables or statements",
      env: ["DATABASE_URL"],
    }),
  },
  setup({ sources, tables, statements, url }, host) {
    const isGranted = tables.length + Object.keys(statements).length > 0;
    const thread = new Thread();
    host.onClose(() => thread.stop());
    const postgres = isGranted ? new Postgres(url, tables, host) : undefined;
    return { sources, statements, postgres, host, thread, pinned: new Map<string, string>() };
  },
  context({ sources, statements, postgres, ...shared }, call) {
    const open = sources.length > 0 ? [...sources, ...call.addedDirs()] : call.projectDirs();
    // With nothing open at all, the whitelist's refusal says what to do.
    return {
      files: open.length > 0 || !postgres ? new Files(open, shared, call) : undefined,
      postgres,
      statements,
    };
  },
});
