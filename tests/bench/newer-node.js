import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./harness.js";

/** Gives a Node for peers that need version 22: this one, or else one from conda-forge. */
export function newerNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const prefix = join(scratch, "node24");
  if (!existsSync(join(prefix, "bin/node")))
    execFileSync("micromamba", ["create", "-yq", "-p", prefix, "-c", "conda-forge", "nodejs=24"]);
  return join(prefix, "bin/node");
}
