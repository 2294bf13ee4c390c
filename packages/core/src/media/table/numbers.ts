const PLAIN = /^-?(?:0|[1-9]\d{0,8})(?:\.\d{1,6})?$/;
const CURRENCY = String.raw`(?:US|[ACR])\$|\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|AUD|CAD|SEK|NOK|DKK|PLN|CZK|kr|zł|Kč`;
export const UNIT = new RegExp(`${CURRENCY}|%`, "u");
const WRITTEN = new RegExp(
  String.raw`^([(+−-]?)\s?(\p{Sc}|(?:${CURRENCY})(?:(?<=\$)|\s))?\s?([−-]?)([\d.,][\d.,'’\s]{0,40}?)([eE][+-]?\d{1,3})?\s?(${UNIT.source})?([)-]?)$`,
  "u",
);
// A leading zero marks an identifier, not a number.
const DIGITS = /^(?=.)(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,'’\s]\d{2,3})*[,'’\s]\d{3})?(?:\.\d+|(?<=\d)\.)?$/;

/** The currency or percent sign of a written number. */
export const unitOf = (text: string) => UNIT.exec(text)?.[0];

/** Reads a number as people write it. Nothing if it is none, or a whole number too long for 64 bits. */
export function readNumber(text: string, decimalComma: boolean): number | bigint | undefined {
  if (!decimalComma && PLAIN.test(text)) return Number(text);
  // Japanese and Chinese keyboards type digits and signs at full width.
  const narrow = text.replace(/[\uff01-\uff19]/g, (sign) => sign.normalize("NFKC"));
  const [, open = "", , minus, written, exponent = "", , close] = WRITTEN.exec(narrow) ?? [];
  const body = decimalComma ? written?.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : written;
  if (!body || !DIGITS.test(body) || (open === "(") !== (close === ")")) return undefined;
  const digits = body.replace(/[^\d.]/g, "");
  // A telephone number, or a code such as 2E10.
  if (!digits.includes(".") && ((open === "+" && digits.length > 6) || /^e\d/i.test(exponent)))
    return undefined;
  const signed = (/[(−-]/.test(open) || minus || close ? "-" : "") + digits;
  const value = Number(signed + exponent);
  const exact = signed.replace(/\.0*$/, "");
  if (!Number.isFinite(value)) return undefined;
  if (exponent || exact.includes(".") || Number.isSafeInteger(value)) return value;
  return BigInt.asIntN(64, BigInt(exact)) === BigInt(exact) ? BigInt(exact) : undefined;
}
