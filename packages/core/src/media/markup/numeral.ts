const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});
const MAX_SPELLED = 3999;

/** Alphabets that start again with doubled letters: a, b, … z, aa, bb. */
const ALPHABETS = new Map([
  ["lowerLetter", "abcdefghijklmnopqrstuvwxyz"],
  ["upperLetter", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
  ["russianLower", "абвгдежзиклмнопрстуфхцчшщыэюя"],
  ["russianUpper", "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ"],
  ["chicago", "*†‡§"],
  ["ideographTraditional", "甲乙丙丁戊己庚辛壬癸"],
  ["ganada", "가나다라마바사아자차카타파하"],
]);
const UNITS =
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINAL_ENDS: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  ve: "fth",
  eight: "eighth",
  nine: "ninth",
  y: "ieth",
};

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, size]) => size <= number) ?? [];
  return value ? letters + roman(number - value) : "";
}

function inWords(number: number): string {
  if (number < 20) return UNITS.split(" ")[number - 1] ?? "";
  return TENS.split(" ")[Math.floor(number / 10) - 2] + (number % 10 ? `-${inWords(number % 10)}` : "");
}

/** Writes a list's number in one of Word's formats (ECMA-376, 17.18.59). Any other format gives digits. */
export function numeral(number: number, format: string): string {
  if (format === "none") return "";
  if (format === "decimalZero") return String(number).padStart(2, "0");
  if (!(number >= 1 && number <= MAX_SPELLED)) return String(number);
  const alphabet = ALPHABETS.get(format);
  if (alphabet)
    return alphabet.charAt((number - 1) % alphabet.length).repeat(Math.ceil(number / alphabet.length));
  if (format === "upperRoman") return roman(number);
  if (format === "lowerRoman") return roman(number).toLowerCase();
  if (format === "ordinal")
    return number + ((Math.floor(number / 10) % 10 !== 1 && ["", "st", "nd", "rd"][number % 10]) || "th");
  if (format.startsWith("decimalEnclosedCircle") && number <= 20) return String.fromCharCode(0x245f + number);
  if (number > 99) return String(number);
  if (/^(?:chinese|japanese|taiwanese)Counting/.test(format)) {
    const [tens, digits] = [Math.floor(number / 10), " 一二三四五六七八九"];
    return `${tens > 1 ? digits[tens] : ""}${tens ? "十" : ""}${digits[number % 10]}`.trim();
  }
  if (format !== "cardinalText" && format !== "ordinalText") return String(number);
  const words = inWords(number).replace(/^./, (first) => first.toUpperCase());
  if (format === "cardinalText") return words;
  const ordinal = inWords(number).replace(
    /(?:one|two|three|ve|eight|nine|y)?$/,
    (end) => ORDINAL_ENDS[end] ?? "th",
  );
  return ordinal.replace(/^./, (first) => first.toUpperCase());
}
