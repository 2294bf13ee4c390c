import { FerruleError, oneLine, serve } from "@ferrule/core";
import { helpText } from "@ferrule/core/internal";
import manifest from "../../package.json" with { type: "json" };
import { compose } from "./compose.ts";
import { serveSettings } from "./flags.ts";

const SUMMARY = `Runs several servers in one process. With no file: fs, docs and db on the project folder, and github
and slack where credentials exist. A ferrule.json in the project folder is found by itself, and can then
only narrow that; name it to make all of it count.`;

export async function runServe(args: readonly string[]): Promise<void> {
  if (args.includes("--help") || args.includes("-h"))
    return console.log(helpText("ferrule serve", SUMMARY, serveSettings));
  if (args.includes("--version")) return console.log(manifest.version);
  // A contributor's package may log while it loads, and stdout is the protocol's channel.
  console.log = console.error;
  const { mounts, common, privatePaths, failures, warnings } = compose(args);
  for (const line of [...warnings, ...[...failures].map((failure) => failure.join(": "))])
    console.error(`ferrule: ${oneLine(line)}`);
  if (mounts.length === 0) throw new FerruleError("invalid", "No server can run", "Correct the above");
  await serve(mounts, common, privatePaths);
}
