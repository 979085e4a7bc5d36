import { wordsOf } from "../../address/tokens.ts";
import { remember } from "../../lib/collections.ts";
import type { ComparisonColumns } from "../../model/analysis/comparison.ts";
import type { Standing } from "../../model/analysis/finding.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { dateLocaleOf } from "../../values/column-locale.ts";
import { readPeriod } from "../../values/read-period.ts";

/** ISO dates. */
export interface Calendar {
  today: string;
  /** When the register was last imported or crawled. It knows of no renewal since. */
  registerDate: string;
  locale: string;
}

const IN_FORCE =
  /^(active|valid|current|issued|approved|renewed|open|licen[cs]ed|granted|in force|(in )?good standing|yes|y|true|ativ[ao]|activ[ao]|vigente|valid[ao]|regular|actif|gultig)$/;
const LAPSED =
  /^(no|n|false)$|\b(expired|revoked|suspended|cancell?ed|closed|inactive|lapsed|void(ed)?|surrendered|denied|rejected|withdrawn|terminated|out of business|not (active|valid|renewed)|(vencid|cancelad|baixad|inativ|inactiv|suspens|cassad)[ao]|abgelaufen)\b/;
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
  if (LAPSED.test(words)) return { state: "lapsed", note };
  if (IN_FORCE.test(words)) return { state: "in-force", note };
  return { state: "unclear", note: `${note}, which may or may not mean that it is in force` };
}

function byDate(text: string, locale: string, { today, registerDate }: Calendar): Standing | undefined {
  if (!text || NO_END.test(text)) return undefined;
  const date = dateOf(text, locale);
  if (!date) return { state: "unclear", note: `ends on "${text}", which cannot be read as one date` };
  if (date >= today) return { state: "in-force", note: `runs until ${date}` };
  if (date < registerDate) return { state: "lapsed", note: `expired on ${date}` };
  return { state: "unclear", note: `ran until ${date}, and this register of ${registerDate} cannot show a renewal` };
}

function dateOf(text: string, locale: string): string | undefined {
  // Unlike a date in general, a licence's end is in this century. One that is given as a range is its end.
  const period = readPeriod(text, { name: "", locale, zone: "UTC", latestYear: 2099 });
  return (period?.end ?? period?.start)?.slice(0, 10);
}
