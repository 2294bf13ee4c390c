// SQLite's own sum adds binary fractions, so that 0.1 + 0.2 is not 0.3, and counts text as 0 with no warning.
import type { Database, Sqlite3Static } from "@sqlite.org/sqlite-wasm";

const POWERS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6];
const MAX_UNITS = 1e15;

/** The decimal places of a usual amount, or -1. Rounding error does not count, so that 3 * 1.1 has one. */
function placesOf(value: number): number {
  return POWERS.findIndex((power) => {
    const units = Math.round(value * power);
    return Math.abs(units / power - value) <= Math.abs(value) * 3e-16 && Math.abs(units) < MAX_UNITS;
  });
}

/** A decimal is a whole number of units of 10^-scale. */
type Decimal = [units: bigint, scale: number];

function plus([a, aScale]: Decimal, [b, bScale]: Decimal): Decimal {
  const scale = Math.max(aScale, bScale);
  return [a * 10n ** BigInt(scale - aScale) + b * 10n ** BigInt(scale - bScale), scale];
}

function decimalOf(value: number): Decimal {
  const places = placesOf(value);
  if (places >= 0) return [BigInt(Math.round(value * 10 ** places)), places];
  const [digits = "", exponent] = value.toExponential().split("e");
  return [BigInt(digits.replace(".", "")), (digits.split(".")[1]?.length ?? 0) - Number(exponent)];
}

/** Replaces sum, total and avg. It uses the C interface, since the JavaScript one costs microseconds a row. */
function addExactSums({ wasm, capi }: Sqlite3Static, db: Database): void {
  const c = wasm.exports;
  /** `usual` has a sum of units for each number of places, since a bigint for every row is slow. */
  const newState = () => ({ usual: POWERS.map(() => 0), rest: [0n, 0] as Decimal, rows: 0, isReal: false });
  const states = new Map<number, ReturnType<typeof newState>>();
  const step = (sign: 1 | -1) => (context: number, _: number, args: number) => {
    const value = wasm.heap32u()[args >>> 2] as number;
    const type = c.sqlite3_value_numeric_type(value);
    if (type === capi.SQLITE_NULL) return;
    const isReal = type === capi.SQLITE_FLOAT;
    const number = isReal || type === capi.SQLITE_INTEGER ? c.sqlite3_value_double(value) : Number.NaN;
    if (!Number.isFinite(number)) {
      const text = String(capi.sqlite3_value_to_js(value)).slice(0, 30);
      const what = `"${text}" cannot be added; filter with typeof(column) != 'text'`;
      return capi.sqlite3_result_error(context, what, -1);
    }
    const key = c.sqlite3_aggregate_context(context, 1);
    const state = states.get(key) ?? newState();
    if (state.rows === 0) states.set(key, state);
    const places = placesOf(number);
    const sum = (state.usual[places] ?? Number.NaN) + sign * Math.round(number * (POWERS[places] ?? 0));
    if (Number.isSafeInteger(sum)) state.usual[places] = sum;
    else {
      const [units, scale] = isReal ? decimalOf(number) : [c.sqlite3_value_int64(value) as bigint, 0];
      state.rest = plus(state.rest, [BigInt(sign) * units, scale]);
    }
    state.rows += sign;
    state.isReal ||= isReal;
  };
  const result = (name: string, isFinal: boolean) => (context: number) => {
    const key = c.sqlite3_aggregate_context(context, 0);
    const { usual, rest, rows, isReal } = states.get(key) ?? newState();
    const [units, scale] = usual.reduce(
      (sum, part, places) => (part ? plus(sum, [BigInt(part), places]) : sum),
      rest,
    );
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
