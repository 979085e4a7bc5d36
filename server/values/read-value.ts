import { roleOf } from "../model/layer/field-roles.ts";
import type { LayerField, Reading } from "../model/source/run.ts";
import { readAmount } from "./read-amount.ts";
import { readPeriod, readTimes } from "./read-period.ts";
import { onBasis } from "./terms.ts";

/** What a text means in its column: a number, or an ISO date or time, with the end of a range. */
export interface Meaning {
  value: number | string;
  end?: string;
}

type Type = NonNullable<LayerField["type"]>;

const FAMILIES = { number: "amount", money: "amount", date: "date", datetime: "date", time: "time" } as const;

/** The one reading of a field's values, for filters, sorting, exports, views and statistics. */
export function readValue(text: string, reading: Reading): Meaning | undefined {
  if (!reading.type) return undefined;
  if (FAMILIES[reading.type] !== "amount") {
    const period = (reading.type === "time" ? readTimes : readPeriod)(text, reading);
    return period && { value: period.start, end: period.end };
  }
  const amount = readAmount(text, reading);
  const { per, unstated } = reading;
  const priced = amount && onBasis(amount, { currency: amount.currency, per, unstated });
  return priced && "value" in priced ? { value: priced.value } : undefined;
}

/** One source may have dates where another has times of day too. Numbers and dates cannot share a column. */
export function fitsColumn({ type }: Reading, column: Type): boolean {
  return type !== undefined && FAMILIES[type] === FAMILIES[column];
}

/** A value as a column of this type holds it. A GIS takes a time only with its seconds. */
export function asColumnValue(value: number | string, column: Type): number | string {
  if (typeof value === "number" || column === "time") return value;
  return column === "date" ? value.slice(0, 10) : `${value}T00:00:00`.slice(0, 19);
}

/** Equal for fields whose texts all mean the same. */
export function readingKey({ name, type, locale, per, unstated, zone, latestYear }: Reading): string {
  const family = type && FAMILIES[type];
  return [family, locale, family === "amount" ? roleOf(name) : "", per, unstated, zone, latestYear].join(" ").trim();
}
