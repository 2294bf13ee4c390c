import { FerruleError, isFerruleError } from "../../errors/error.ts";
import type { Store } from "./store.ts";

const FORMAT_VERSION = "1";

/** Opens Redis or Valkey if there is a URL, else a folder. Every failure of the store is `unavailable`. */
export async function openStore(url: string | undefined, folder: string, log: (message: string) => void) {
  const store = url
    ? await (await import("./redis.ts")).redisStore(url, log)
    : (await import("./folder.ts")).folderStore(folder);
  let isChecked = false;

  async function checkFormat(): Promise<void> {
    const format =
      (await store.get("format")) ??
      ((await store.swap("format", undefined, FORMAT_VERSION)) ? FORMAT_VERSION : await store.get("format"));
    if (format !== FORMAT_VERSION) {
      const what = `The store has format ${format}, and this Ferrule reads format ${FORMAT_VERSION}`;
      throw new FerruleError("unavailable", what, "The operator must update Ferrule");
    }
    isChecked = true;
  }

  async function guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      if (!isChecked) await checkFormat();
      return await work();
    } catch (error) {
      if (isFerruleError(error, "unavailable")) throw error;
      const { code, message, name } = error as NodeJS.ErrnoException;
      throw new FerruleError(
        "unavailable",
        `The store cannot be used (${code ?? (message || name)})`,
        "Try again shortly",
      );
    }
  }

  return {
    get: (key) => guarded(() => store.get(key)),
    swap: (...args) => guarded(() => store.swap(...args)),
    add: (...args) => guarded(() => store.add(...args)),
    close: store.close,
  } satisfies Store;
}
