import type { Mount } from "@ferrule/core/internal";
import { explain } from "../exit.ts";
import type { Finding } from "./findings.ts";

/** Loads each part that these servers would load only at first use. */
export async function checkNativeParts(mounts: readonly Mount[]): Promise<Finding[]> {
  const subject = "native parts";
  const parts = new Map(mounts.flatMap(({ server }) => Object.entries(server.nativeParts ?? {})));
  const loaded: string[] = [];
  const failed: Finding[] = [];
  for (const [name, load] of parts) {
    try {
      await load();
      loaded.push(name);
    } catch (error) {
      failed.push({ state: "failed", subject, message: explain(error) });
    }
  }
  return loaded.length > 0 ? [{ state: "ok", subject, message: loaded.join(", ") }, ...failed] : failed;
}
