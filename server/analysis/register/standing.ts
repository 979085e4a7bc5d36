import { wordsOf } from "../../address/tokens.ts";
import { remember } from "../../lib/collections.ts";
import type { ComparisonColumns } from "../../model/analysis/comparison.ts";
import type { Standing } from "../../model/analysis/finding.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { dateLocaleOf } from "../../values/column-locale.ts";
import { readLicenceDay, readStatus } from "../status-words.ts";

/** ISO dates. */
export interface Calendar {
  today: string;
  /** When the register was last imported or crawled. It knows of no renewal since. */
  registerDate: string;
  locale: string;
}

const NO_END = /^(never|none|n\/?a|permanent|indefinite|-+)$|\b(9999|2999)\b/i;

/** Gives the standing of each of a register's rows. The whole column of dates shows whether the day comes first. */
export function standingReader(
  records: DataRecord[],
  columns: ComparisonColumns,
  calendar: Calendar,
): (record: DataRecord) => Standing {
  const cell = (record: DataRecord, column = ""): string => textsOf(record[column])[0] ?? "";
  const locale = dateLocaleOf(
    records.map((record) => cell(record, columns.expires)),
    calendar.locale,
  );
  const known = new Map<string, Standing>();
  return (record) => {
    const [status, expires] = [cell(record, columns.status), cell(record, columns.expires)];
    return remember(known, `${status}\n${expires}`, () => {
      const [stated, dated] = [byStatus(status, columns.inForce), byDate(expires, locale, calendar)];
      const worst = ["lapsed", "unclear"].flatMap((state) => [dated, stated].filter((one) => one?.state === state))[0];
      return worst ?? dated ?? stated ?? { state: "in-force", note: "is in the register, with no end date" };
    });
  };
}

function byStatus(status: string, inForce: string[] | undefined): Standing | undefined {
  const spelt = (text: string): string => wordsOf(text).join(" ");
  const words = spelt(status);
  if (!words) return undefined;
  const note = `has the status "${status}"`;
  if (inForce?.length) return { state: inForce.map(spelt).includes(words) ? "in-force" : "lapsed", note };
  const state = readStatus(status);
  return state ? { state, note } : { state: "unclear", note: `${note}, which may or may not mean that it is in force` };
}

function byDate(text: string, locale: string, { today, registerDate }: Calendar): Standing | undefined {
  if (!text || NO_END.test(text)) return undefined;
  const date = readLicenceDay(text, locale);
  if (!date) return { state: "unclear", note: `ends on "${text}", which cannot be read as one date` };
  if (date >= today) return { state: "in-force", note: `runs until ${date}` };
  if (date < registerDate) return { state: "lapsed", note: `expired on ${date}` };
  return { state: "unclear", note: `ran until ${date}, and this register of ${registerDate} cannot show a renewal` };
}
