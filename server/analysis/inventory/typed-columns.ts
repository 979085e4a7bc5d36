import { groupBy } from "../../lib/group-by.ts";
import { type LinedField, MEANINGS } from "../../model/layer/merged.ts";
import { type LayerField, type Notations, type Reading, readingOf } from "../../model/source/run.ts";
import { fitsColumn, readingKey, readValue } from "../../values/read-value.ts";
import { textToType } from "../../values/type-field.ts";
import type { Composing } from "./merged-row.ts";

/** In which 1234.5 and 2027-03-07 are read as they are written. */
const PLAIN_LOCALE = "en-US";

/**
 * The merged view's fields, with their types. Where sources write a column's numbers or dates in different ways, each
 * value is read as its own source's, and carries a plain text of what it means.
 */
export function typedColumns(
  lined: LinedField[],
  notations: Map<string, Notations>,
): { fields: LayerField[] } & Pick<Composing, "plainerText"> {
  const rank = (column: string): number => (MEANINGS.includes(column) ? MEANINGS.indexOf(column) : MEANINGS.length);
  const typed = new Map<string, { readings: Map<string, Reading>; isMixed: boolean }>();
  const fields = [...groupBy(lined, ({ column }) => column)]
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([name, own]): LayerField => {
      const all = own.map(({ source, field }) => readingOf(notations.get(source) as Notations, field));
      const first = all.find(({ type }) => type);
      if (!first?.type || name === "address") return { name };
      const { type } = first;
      const fitting = own.flatMap(({ source }, at): [string, Reading][] =>
        fitsColumn(all[at] as Reading, type) ? [[source, all[at] as Reading]] : [],
      );
      const isMixed = all.some((reading) => readingKey(reading) !== readingKey({ ...first, name }));
      typed.set(name, { readings: new Map(fitting), isMixed });
      const hasRanges = all.some((reading) => reading.hasRanges) || undefined;
      return isMixed ? { name, type, locale: PLAIN_LOCALE, hasRanges } : { ...first, name, hasRanges };
    });
  return {
    fields,
    plainerText({ source, own, record }, column): string | undefined {
      const { readings, isMixed } = typed.get(column) ?? {};
      const reading = readings?.get(source);
      const text = reading && textToType(own, reading.name);
      if (!isMixed) return text === record[column] ? undefined : text;
      const meaning = reading && text ? readValue(text, reading) : undefined;
      if (typeof meaning?.value !== "number") return [meaning?.value, meaning?.end].filter(Boolean).join(" to ");
      return meaning.value.toLocaleString(PLAIN_LOCALE, { useGrouping: false, maximumFractionDigits: 20 });
    },
  };
}
