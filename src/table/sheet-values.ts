// What a spreadsheet does to a value between opening a CSV file and saving it.
import { decodeText } from "../bytes/text.ts";
import { excerpt } from "../formats/tdf/tdf-problems.ts";
import { isNumberText } from "../game/field-values.ts";

/** The same for spellings that mean the same, such as 0.50 and 0.5. Saved sheets depend on it, so it must not change. */
export function plainSpelling(value: string): string {
  const text = value.trim().normalize("NFC").replaceAll("\u00a0", " ");
  if (isNumberText(text)) return String(Number(text));
  return /^(true|false)$/i.test(text) ? text.toLowerCase() : text;
}

export function withDecimalPoint(cell: string): string {
  return cell.replace(/^([-+]?\d*),(\d+(e[-+]?\d+)?)$/i, "$1.$2");
}

/** The plain spellings of the values that a cell can stand for, since 0,5 may have been 0.5. */
export function spellingsOfCell(cell: string): string[] {
  return [plainSpelling(cell), plainSpelling(withDecimalPoint(cell))];
}

/** Excel's in any language, LibreOffice's, and the marks of a column that is too narrow. */
const ERROR_VALUE = /^(#[¿¡]?\p{Lu}[\p{Lu}\d/_. ]*[!?]|#N[/.]?[ABDV]|#{3,}|(Err|Fehler) ?: ?\d{3})$/u;
const DATE_IN_DIGITS =
  /^(\d{1,2}([-/.])\d{1,2}\2(\d\d|\d{4})|\d{4}([-/.])\d\d?\4\d\d?)([ T]\d\d?:.*)?$|^\d+[年月]\d+[月日]/;
const TIME = /^\d+:\d\d(:\d\d([.,]\d+)?)?( ?[AP]M)?$/i;
const DAY_FIRST = /^\d\d?[-./ ]+(\p{L}+)\.?([-./ ]+\d{2,4})?$/u;
const MONTH_FIRST = /^(\p{L}+)\.?[-/ ](\d\d|\d{4}|\d\d?, \d{4})$/u;
/** What is read as a day and a month. Such a date of our time is a number of five digits. */
const DAY_AND_MONTH = /^\d\d?[-/.]\d\d?([-/.]\d{1,4})?$/;
const SHORTENED = /^[-+]?\d(?:\.(\d+))?E([-+])(\d\d+)$/i;
const FORMATTED_NUMBER = /^[-+($€£]*\d[\d.,]* ?[%)€]?$/;
/** Excel's General format has room for 11 characters. A shorter rounding is the user's own. */
const MIN_ROUNDED_LENGTH = 10;

const MONTH_LOCALES = "en de fr es it pt nl sv da nb pl ru".split(" ");
let monthNames: Set<string> | undefined;

function isMonth(word: string): boolean {
  monthNames ??= new Set([
    "mrz",
    "sept",
    ...MONTH_LOCALES.flatMap((locale) => {
      const format = new Intl.DateTimeFormat(locale, { month: "long" });
      const names = Array.from({ length: 12 }, (_, month) =>
        format.format(new Date(2000, month, 15)).toLowerCase(),
      );
      return names.flatMap((name) => [name, name.slice(0, 3)]);
    }),
    ..."janv févr juil".split(" "),
  ]);
  return monthNames.has(word.toLowerCase());
}

function isDate(cell: string, before: string): boolean {
  const word = (DAY_FIRST.exec(cell) ?? MONTH_FIRST.exec(cell))?.[1];
  if (word) return isMonth(word);
  return (
    DATE_IN_DIGITS.test(cell) || TIME.test(cell) || (DAY_AND_MONTH.test(before) && /^[34]\d{4}$/.test(cell))
  );
}

function digitsOf(text: string): string {
  return text.replace(/e.*|\D/gi, "").replace(/^0+/, "");
}

function hasLostDigits(number: string, before: string): boolean {
  const [shortened, decimals = "", sign, exponent] = SHORTENED.exec(number) ?? [];
  if (sign === "+" && decimals.length < Number(exponent)) return true;
  // A spreadsheet keeps 15 digits, and writes zeros for the rest.
  const digits = /^\d{15}0+$/.test(number) ? 15 : digitsOf(number).length;
  if (!isNumberText(number) || !isNumberText(before) || digits < 1 || digits > 100) return false;
  const isRounding = Number(Number(before).toPrecision(digits)) === Number(number);
  return isRounding && (shortened !== undefined || number.length >= MIN_ROUNDED_LENGTH);
}

/** 5% comes back as 5.00%, and (5) as -5. Where a point parts thousands, 1.250 comes back as 1250. */
function isReformatted(cell: string, before: string): boolean {
  if (/^[-+]?\d{1,3}\.\d{3,}$/.test(before))
    return /^[-+]?\d+(\.\d{3}){2,}$|^[-+]?\d+$/.test(cell) && digitsOf(cell) === digitsOf(before);
  const amountOf = (text: string): number => Number(withDecimalPoint(text.replace(/[^\d.,]/g, "")));
  return (
    /[%($€£]/.test(before) &&
    [cell, before].every((text) => FORMATTED_NUMBER.test(text)) &&
    /[%$€£-]/.test(cell) &&
    amountOf(cell) === amountOf(before)
  );
}

function hasLostLetters(cell: string, before: string): boolean {
  return (
    cell.includes("\ufffd") ||
    cell === decodeText(new TextEncoder().encode(before)) ||
    cell === before.replace(/[^\0-\x7f]/g, "?")
  );
}

/** A clause, where a cell that differs from the value `before` is the spreadsheet's work and not the user's. */
export function damageOf(cell: string, before: string): string | undefined {
  const shown = `"${excerpt(cell)}"`;
  const remedy = "import the column as text, or type the value in the table";
  if (hasLostLetters(cell, before)) return `${shown} has lost letters; open and save the file as "CSV UTF-8"`;
  if (ERROR_VALUE.test(cell)) return `${shown} is a spreadsheet's error, not a value`;
  if (isDate(cell, before)) return `${shown} is a date or a time that a spreadsheet made; ${remedy}`;
  if (hasLostDigits(withDecimalPoint(cell), before))
    return `${shown} is a number that a spreadsheet shortened; write all of its digits`;
  if (isReformatted(cell, before))
    return `${shown} was "${excerpt(before)}" before a spreadsheet changed its form; ${remedy}`;
  return undefined;
}
