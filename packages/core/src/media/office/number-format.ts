import { dateFromSerial, format, getFormatDateInfo, isDateFormat, isValidFormat } from "numfmt";

/** The days between the two dates from which Excel can count. */
const DAYS_1900_TO_1904 = 1462;
const LAST_DAY = 2_958_465;
/** A minus before or after the figures, or brackets around them. */
const SHOWS_NEGATIVE = /^\D*[-−]|[-−]\D*$|\(\D*\d/;

export interface FormattedNumber {
  text: string;
  /** In ISO form, if the format shows a date or a time of day. */
  date?: string;
  /** The stored value, if the text does not show all of it. */
  exact?: string | undefined;
}

/** Excel keeps 15 digits. Further ones are noise from binary fractions, as in 0.1 + 0.2. */
function general(value: number): string {
  const text = String(value);
  return text.length <= 15 || Number.isInteger(value) ? text : String(Number(value.toPrecision(15)));
}

function hidesPartOf(text: string, value: number): boolean {
  const digits = general(value)
    .replace(/e.*|\D/g, "")
    .replace(/^0+|0+$/g, "");
  // A format may show that a number is negative only by its colour.
  return !text.replace(/\D/g, "").includes(digits) || (value < 0 && !SHOWS_NEGATIVE.test(text)) || !text;
}

function dateFormatter(pattern: string, date1904: boolean): (value: number) => FormattedNumber {
  const shows = getFormatDateInfo(pattern);
  return function show(value): FormattedNumber {
    // Counting from 1904 is how Excel is made to show negative times, as on a time sheet.
    if (date1904 && value < 0) return { text: `-${show(-value).text}`, exact: general(value) };
    const serial = value + (date1904 ? DAYS_1900_TO_1904 : 0);
    if (serial < 0 || serial > LAST_DAY) return { text: general(value) };
    const fields = dateFromSerial(serial).map((field) => String(field).padStart(2, "0"));
    const [day, time] = [fields.slice(0, 3).join("-"), fields.slice(3).join(":")];
    const hasDay = value >= 1 || (date1904 && (shows.year || shows.day));
    const date = !hasDay ? time : time === "00:00:00" && !shows.hours ? day : `${day} ${time}`;
    const hidesDay = hasDay && !(shows.year && shows.month && shows.day);
    const hidesTime = [shows.hours, shows.minutes, shows.seconds].some(
      (shown, at) => !shown && fields[3 + at] !== "00",
    );
    return { text: format(pattern, serial).trim(), date, exact: hidesDay || hidesTime ? date : undefined };
  };
}

/** Makes a function that shows a number as a format code does (ECMA-376, 18.8.31). */
export function numberFormatter(
  code: string | undefined,
  date1904 = false,
): (value: number) => FormattedNumber {
  // The locale beside a currency sign does not change the separators in Excel.
  const pattern = code?.replace(/\[\$([^\]-]+)-[^\]]*\]/g, "[$$$1]");
  if (!pattern || /^(?:general|@)$/i.test(pattern) || !isValidFormat(pattern))
    return (value) => ({ text: general(value) });
  const isDuration = /\[(?:h+|m+|s+)\]/i.test(pattern);
  if (isDateFormat(pattern) && !isDuration) return dateFormatter(pattern, date1904);
  // A comma after the last digit shows thousands, so 1,000,000 reads as 1,000.
  const isScaled = /[0#?],+(?![0#?,])/.test(pattern.replace(/"[^"]*"|\\./g, " "));
  return (value) => {
    const text = format(pattern, value).replace(/\s+/g, " ").trim();
    const rounded = isDuration
      ? !/s/i.test(pattern) && Math.round(value * 86_400) % 60 !== 0
      : hidesPartOf(text, value) || (isScaled && value !== 0);
    return { text, exact: rounded ? general(value) : undefined };
  };
}

/** Writes the displayed text, and after it the stored value where that says more. */
export function withExact({ text, exact }: { text: string; exact?: string | undefined }): string {
  if (exact === undefined) return text;
  return text ? `${text} [${exact}]` : `[hidden: ${exact}]`;
}
