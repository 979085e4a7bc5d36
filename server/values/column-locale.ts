import { parseLocale } from "./locale.ts";
import { typeValue } from "./type-value.ts";

const NUMERIC_DATE = /^(\d\d?)[-/.](\d\d?)[-/.](?:\d\d|\d{4})(?!\d)/;
// As likely a list, such as of wards, as a number.
const TWO_DIGITS = /^\d,\d$/;

/**
 * The locale in which to read a column's dates: one `15/03/2024` shows that its `03/04/2024` is in April. With both
 * orders in one column it is plain `en`, which reads only the dates that cannot be mistaken.
 */
export function dateLocaleOf(texts: string[], usual: string): string {
  const parts = texts.map((text) => NUMERIC_DATE.exec(text));
  const [dayFirst, monthFirst] = [1, 2].map((at) => parts.some((match) => Number(match?.[at]) > 12));
  if (dayFirst && monthFirst) return "en";
  if (!dayFirst && !monthFirst) return usual;
  const readsDayFirst = typeValue("02/01/2000", usual)?.value === "2000-01-02";
  const readsMonthFirst = typeValue("01/02/2000", usual)?.value === "2000-01-02";
  if (dayFirst) return readsDayFirst ? usual : "en-GB";
  return readsMonthFirst ? usual : "en-US";
}

/**
 * The locale in which to read a column's amounts. Another notation must make sense of more of them than it loses or
 * changes, so that one mistyped `12,50` does not turn every `1,250` into 1.25.
 */
export function numberLocaleOf(texts: string[], usual: string): string {
  // A price may have its period after it.
  const bare = texts.map((text) => text.replace(/(?<=[\d\p{Sc}])(\s*\/.*|\s+\p{L}{2,}.*)$/u, ""));
  const marked = bare.filter((text) => /\d[.,]\d/.test(text) && !TWO_DIGITS.test(text));
  const asUsual = marked.map((text) => typeValue(text, usual));
  const gainOf = (locale: string): number =>
    marked.reduce((gain, text, at) => {
      const [before, typed] = [asUsual[at], typeValue(text, locale)];
      if (before) return before.value === typed?.value ? gain : gain - 1;
      return typed?.type === "number" || typed?.type === "money" ? gain + 1 : gain;
    }, 0);
  // 1,234.5, 1.234,5 and 1 234,5. The country is kept where it can be, since it says whose dollar `$` is.
  const { region = "US" } = parseLocale(usual);
  const locales = [usual, ...[region, "US"].flatMap((country) => ["en", "de", "fr"].map((tag) => `${tag}-${country}`))];
  const gains = locales.map(gainOf);
  return locales[gains.indexOf(Math.max(...gains))] ?? usual;
}

/** The other notation that some of a table's columns prove and none belies. Its `2.600`, which proves nothing, follows. */
export function tableLocaleOf(columns: string[][], usual: string): string | undefined {
  const other = columns.map((texts) => numberLocaleOf(texts, usual)).find((locale) => locale !== usual);
  return other && columns.every((texts) => numberLocaleOf(texts, other) === other) ? other : undefined;
}
