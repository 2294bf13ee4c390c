import { FerruleError } from "./error.ts";

let sandbox: { work?: () => unknown } | undefined;

/** Runs a caller's pattern, and stops it if it backtracks without end. `what` names it in the error. */
export function withDeadline<T>(what: string, ms: number, work: () => T): T {
  const vm = process.getBuiltinModule("node:vm");
  sandbox ??= vm.createContext({});
  sandbox.work = work;
  try {
    return vm.runInContext("work()", sandbox, { timeout: Math.ceil(ms) });
  } catch (error) {
    const { code, name } = error as NodeJS.ErrnoException;
    if (code !== "ERR_SCRIPT_EXECUTION_TIMEOUT" && name !== "RangeError") throw error;
    throw new FerruleError(
      "too_large",
      `${what} takes too long`,
      "Simplify it: no leading .* and no nested repeats",
    );
  } finally {
    sandbox.work = undefined;
  }
}
