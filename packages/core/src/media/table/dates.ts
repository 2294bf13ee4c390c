const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const DATE =
  /^(\d{1,4}|[a-z]{3,9})([ ./-]{1,2})(\d{1,2}|[a-z]{3,9})[ .,/-]{1,2}(\d{1,4})(?:[ ,T]+(\d\d?)(:\d\d)(:\d\d(?:\.\d+)?)? ?([ap]m)?)?$/i;

const two = (value: number) => String(value).padStart(2, "0");
const monthOf = (text: string) =>
  Number(text) || MONTHS.findIndex((name) => name.startsWith(text.toLowerCase())) + 1;

/** Reads a date, and any time after it, into the ISO form that sorts and that SQLite's functions take. */
export function readDate(text: string, dayFirst: boolean): string | undefined {
  const [, a = "", mark = "", b = "", c = "", hour, minutes, seconds = ":00", half] = DATE.exec(text) ?? [];
  const isNamed = /\D/.test(a + b);
  const startsWithDay = /\D/.test(b) || (!isNamed && (dayFirst || mark === "."));
  const [year, month, day] = /^\d{4}$/.test(a) ? [a, b, c] : startsWithDay ? [c, b, a] : [c, a, b];
  // With a short year, 1.2.24 may be a version and 01-02-03 a code.
  if (year.length !== 4 && !(year.length === 2 && (isNamed || mark === "/"))) return undefined;
  const fullYear = year.length === 4 ? year : (Number(year) < 69 ? "20" : "19") + year;
  const date = `${fullYear}-${two(monthOf(month))}-${two(Number(day))}`;
  if (new Date(date).getUTCDate() !== Number(day)) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return hour ? `${date} ${two(hours)}${minutes}${seconds}` : date;
}
