import { z } from "zod";
import { UsageError } from "../../../model/errors.ts";
import { type LayerColumn, orderedTwinOf } from "../../../model/layer/layer-columns.ts";
import { type Condition, OPERATORS, type Operator } from "../../../model/layer/layer-filter.ts";
import { momentIn } from "../../../model/town/town-time.ts";
import { foldText } from "../../../store/layers/word-pattern.ts";
import { readAmount } from "../../../values/read-amount.ts";
import { isDayNumber, readPeriod, readTimes } from "../../../values/read-period.ts";

const MAX_SOUGHT_LENGTH = 200;
const OPERATOR = new RegExp(OPERATORS.join("|"));
const isoTime = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** How the layer writes numbers and dates, and where the town's days begin. */
interface Notation {
  locale: string;
  zone: string;
}

/** Reads `price>=1000` or `category=Health`. */
export function readConditions(text: string, columns: LayerColumn[], notation: Notation): Condition[] {
  // A field's own name may have one of the signs in it.
  const from = Math.max(0, ...columns.map(({ key }) => (text.startsWith(key) ? key.length : 0)));
  const found = OPERATOR.exec(text.slice(from));
  if (!found) {
    throw new UsageError(
      `"${text}" is not a condition. Give a column, one of ${OPERATORS.join(" ")}, and a value, as in price>=1000.`,
    );
  }
  const at = from + found.index;
  const column = findColumn(text.slice(0, at), columns);
  return conditionsOn(column, found[0] as Operator, text.slice(at + found[0].length).trim(), columns, notation);
}

/** A column by its name, in any letter case where that leaves no doubt. */
export function findColumn(name: string, columns: LayerColumn[]): LayerColumn {
  const alike = columns.filter(({ key }) => foldText(key) === foldText(name.trim()));
  const column = alike.find(({ key }) => key === name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (column) return column;
  const keys = columns.map(({ key }) => key).join(", ");
  throw new UsageError(`The layer has no column "${name.trim()}". Its columns are: ${keys}.`);
}

function conditionsOn(
  named: LayerColumn,
  operator: Operator,
  text: string,
  columns: LayerColumn[],
  { locale, zone }: Notation,
): Condition[] {
  if (operator === "~") {
    if (text.length > MAX_SOUGHT_LENGTH) throw new UsageError(`Search for ${MAX_SOUGHT_LENGTH} characters at most.`);
    return [{ column: named, operator, value: text }];
  }
  const isRange = operator !== "=" && operator !== "!=";
  const column = isRange ? orderedTwinOf(named, columns) : named;
  if (column.reads === "time" && text) return [{ column, operator, value: timeOfDayIn(text, column, locale) }];
  if (column.type === "text" && isRange) {
    throw new UsageError(`"${column.key}" holds text, not numbers or dates, so it has no range. Use =, != or ~.`);
  }
  if (column.type === "text" || (!text && !isRange)) return [{ column, operator, value: text || null }];
  if (column.type === "number") return [{ column, operator, value: numberIn(text, column, locale) }];

  const time = timeIn(text, column, locale);
  if (column.type === "date") return [{ column, operator, value: time.slice(0, 10) }];
  // A record's own times are the town's already, and are stored with no zone.
  const edge = (sign: Operator): Condition => {
    const side = sign === ">" || sign === "<=" ? "end" : "start";
    const value = column.type === "timestamp" ? momentIn(zone, time, side) : momentIn("UTC", time, side).slice(0, -1);
    return { column, operator: sign, value };
  };
  if (time.includes("T")) return [column.type === "timestamp" ? edge(operator) : { column, operator, value: time }];
  // A bare date stands for the whole of its day.
  if (operator === "!=") throw new UsageError(`"${column.key}" holds times. To leave out a day, use < or >.`);
  return operator === "=" ? [edge(">="), edge("<=")] : [edge(operator)];
}

/** As a program writes it, or else as the layer's own pages do. */
function numberIn(text: string, { key }: LayerColumn, locale: string): number {
  const value = text && Number.isFinite(Number(text)) ? Number(text) : readAmount(text, { name: key, locale })?.value;
  if (typeof value === "number") return value;
  throw new UsageError(`"${key}" holds numbers, and "${text}" is not one. Write it as 1500 or 1500.5.`);
}

function timeIn(text: string, { key }: LayerColumn, locale: string): string {
  if (isoTime.safeParse(text).success && !text.startsWith("0000")) return text;
  const period = isDayNumber(text) ? undefined : readPeriod(text, { name: key, locale });
  if (period && !period.end) return period.start;
  throw new UsageError(`"${key}" holds dates, and "${text}" is not one. Write it as 2026-03-31.`);
}

function timeOfDayIn(text: string, { key }: LayerColumn, locale: string): string {
  const time = /^\d\d:\d\d(:\d\d)?$/.test(text)
    ? `${text}:00`.slice(0, 8)
    : readTimes(text, { name: key, locale })?.start;
  if (time) return time;
  throw new UsageError(`"${key}" holds times of day, and "${text}" is not one. Write it as 17:30.`);
}
