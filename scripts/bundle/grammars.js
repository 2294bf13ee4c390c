import { cpSync } from "node:fs";
import { dirname, join } from "node:path";

/** Copies core's grammars and their licences beside a binary, if any of its modules parses code. */
export function copyGrammars(moduleIds, folder) {
  const parser = moduleIds.find((id) => /[/\\]dist[/\\]code[/\\]parser\.js$/.test(id));
  if (parser) cpSync(join(dirname(parser), "grammars"), join(folder, "grammars"), { recursive: true });
}
