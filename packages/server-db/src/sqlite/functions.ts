// SQLite's own sum adds binary fractions, so that 0.1 + 0.2 is not 0.3, and counts text as 0 with no warning.
import type { Database, Sqlite3Static } from "@sqlite.org/sqlite-wasm";

/** A decimal is a whole number of units of 10^-scale. */
function decimalOf(value: number): [units: bigint, scale: number] {
  for (let scale = 0, power = 1; scale < 7; scale++, power *= 10) {
    const units = Math.round(value * power);
    // Within rounding error counts, so that a product such as 3 * 1.1 is 3.3.
    if (Math.abs(units / power - value) <= Math.abs(value) * 3e-16 && Math.abs(units) < 1e15)
      return [BigInt(units), scale];
  }
  const [digits = "", exponent] = value.toExponential().split("e");
  return [BigInt(digits.replace(".", "")), (digits.split(".")[1]?.length ?? 0) - Number(exponent)];
}

/** Replaces sum, total and avg. It uses the C interface, since the JavaScript one costs microseconds a row. */
function addExactSums({ wasm, capi }: Sqlite3Static, db: Database): void {
  const c = wasm.exports;
  const states = new Map<number, { units: bigint; scale: number; rows: number; isReal: boolean }>();
  const step = (sign: 1 | -1) => (context: number, _: number, args: number) => {
    const value = wasm.heap32u()[args >>> 2] as number;
    const type = c.sqlite3_value_numeric_type(value);
    if (type === capi.SQLITE_NULL) return;
    const real = type === capi.SQLITE_FLOAT ? c.sqlite3_value_double(value) : undefined;
    if (type !== capi.SQLITE_INTEGER && !Number.isFinite(real)) {
      const text = String(capi.sqlite3_value_to_js(value)).slice(0, 30);
      const what = `"${text}" cannot be added; filter with typeof(column) != 'text'`;
      return capi.sqlite3_result_error(context, what, -1);
    }
    const key = c.sqlite3_aggregate_context(context, 1);
    const state = states.get(key) ?? { units: 0n, scale: 0, rows: 0, isReal: false };
    states.set(key, state);
    const [units, scale] = real === undefined ? [c.sqlite3_value_int64(value) as bigint, 0] : decimalOf(real);
    if (scale > state.scale) state.units *= 10n ** BigInt(scale - state.scale);
    state.scale = Math.max(scale, state.scale);
    const aligned = scale === state.scale ? units : units * 10n ** BigInt(state.scale - scale);
    state.units += sign > 0 ? aligned : -aligned;
    state.rows += sign;
    state.isReal ||= real !== undefined;
  };
  const result = (name: string, isFinal: boolean) => (context: number) => {
    const key = c.sqlite3_aggregate_context(context, 0);
    const { units = 0n, scale = 0, rows = 0, isReal = false } = states.get(key) ?? {};
    if (isFinal) states.delete(key);
    if (rows === 0 && name !== "total") c.sqlite3_result_null(context);
    else if (name !== "sum" || isReal)
      c.sqlite3_result_double(context, Number(`${units}e-${scale}`) / (name === "avg" ? rows : 1));
    else if (BigInt.asIntN(64, units) === units) c.sqlite3_result_int64(context, units);
    else capi.sqlite3_result_error(context, "integer overflow", -1);
  };
  const [add, remove] = [step(1), step(-1)].map((run) => wasm.installFunction("v(pip)", run));
  for (const name of ["sum", "total", "avg"]) {
    const results = [true, false].map((isFinal) => wasm.installFunction("v(p)", result(name, isFinal)));
    const label = wasm.allocCString(name, false);
    c.sqlite3_create_window_function(db.pointer, label, 1, capi.SQLITE_UTF8, 0, add, ...results, remove, 0);
  }
}

/** Rounds a half away from zero. SQLite's own makes 2.67 of 2.675, whose binary form is a little less. */
function round(value: number, places: number): number {
  if (!Number.isFinite(value)) return value;
  const [units, scale] = decimalOf(value);
  if (scale <= places) return value;
  const step = 10n ** BigInt(Math.min(scale - places, 400));
  return Number(`${(units + (units < 0n ? -step : step) / 2n) / step}e${-places}`);
}

export function replaceFunctions(api: Sqlite3Static, db: Database): void {
  const { wasm, capi } = api;
  const c = wasm.exports;
  addExactSums(api, db);
  // A file's indexes may use these, which SQLite allows only for deterministic functions.
  const [options, flags] = [{ deterministic: true }, capi.SQLITE_UTF8 | capi.SQLITE_DETERMINISTIC];
  // SQLite's own know only A to Z.
  db.createFunction("lower", (_, text) => (typeof text === "string" ? text.toLowerCase() : text), options);
  db.createFunction("upper", (_, text) => (typeof text === "string" ? text.toUpperCase() : text), options);
  // The JavaScript interface would return a whole number as an integer, which divides differently.
  const rounding = wasm.installFunction("v(pip)", (context: number, _: number, args: number) => {
    const [value, places] = wasm.heap32u().subarray(args >>> 2);
    if ([value, places].some((one) => c.sqlite3_value_type(one) === capi.SQLITE_NULL)) return;
    c.sqlite3_result_double(context, round(c.sqlite3_value_double(value), c.sqlite3_value_int(places)));
  });
  c.sqlite3_create_function(db.pointer, wasm.allocCString("round", false), 2, flags, 0, rounding, 0, 0);
}
