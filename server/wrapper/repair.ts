import { isDeepStrictEqual } from "node:util";
import { maxBy } from "../lib/collections.ts";
import type { DataRecord } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import { applyWrapper } from "./apply.ts";
import { spread, sum } from "./collections.ts";
import { relearn, withoutStrays } from "./relearn.ts";
import { type Agreement, measureAgreement, pairsIn } from "./repairing/agreement.ts";
import { proposeByKnown } from "./repairing/by-known.ts";
import { type Proposal, proposeByProfile } from "./repairing/by-profile.ts";
import { faultIn, isStray } from "./repairing/check.ts";
import { agreement, type Known, studyKnown, textOf } from "./repairing/known.ts";
import type { Wrapper } from "./wrapper.ts";

export type Repair =
  /** If the old wrapper reads the new pages as well as any, it is the one given. */
  | { status: "repaired"; wrapper: Wrapper; agreement: Agreement }
  /** `reason` is a whole sentence. */
  | { status: "refused"; reason: string };

interface Mended {
  wrapper: Wrapper;
  records: DataRecord[];
}

const MAX_PAGES_STUDIED = 12;
const MAX_ROUNDS = 4;
const FULL_AGREEMENT = 0.97;

/**
 * Learns a wrapper afresh for redesigned pages, from the records that the old one gave before. With none of those,
 * its own examples serve. A wrong repair is worse than none, so any doubt is a refusal.
 */
export function repairWrapper(old: Wrapper, allPages: Page[], knownRecords: DataRecord[]): Repair {
  const pages = spread(allPages, MAX_PAGES_STUDIED);
  const known = studyKnown(old, knownRecords.length ? knownRecords : old.examples.flatMap(({ records }) => records));
  if (!known.profiles.length) return refusal("the known records have none of its fields");
  const isList = readsLists(old);

  function mend(proposal: Proposal, mayHaveChanged: boolean): Mended | string {
    if ("reason" in proposal) return proposal.reason;
    const learned = relearn(proposal.examples, MAX_ROUNDS);
    if (!learned) return "no rule fits the records that were recognised on the new pages";
    const wrapper = isList
      ? withoutStrays(learned, proposal.examples, (record) => isStray(record, known))
      : learned.wrapper;
    const found = pages.map((page) => applyWrapper(wrapper, page));
    const fault = faultIn({ pages, found, known, isList, mayHaveChanged });
    return fault ? `a new one was learned, but ${fault}` : { wrapper, records: found.flat() };
  }

  const attempts = [mend(proposeByProfile(pages, known, isList), true)];
  const [first] = attempts;
  if (typeof first !== "object" || agreementWith(known, first) < FULL_AGREEMENT * comparable(known, first)) {
    attempts.push(mend(proposeByKnown(pages, known, isList), false));
  }
  const mended = attempts.filter((attempt) => typeof attempt === "object");
  const best = maxBy(mended, (attempt) => agreementWith(known, attempt));
  if (!best) return refusal(first as string);
  const before = pages.flatMap((page) => applyWrapper(old, page));
  const wrapper = isDeepStrictEqual(before, best.records) ? old : best.wrapper;
  return { status: "repaired", wrapper, agreement: measureAgreement(best.records, before, known) };
}

function refusal(cause: string): Repair {
  return { status: "refused", reason: `The pattern was not repaired: ${cause}.` };
}

function readsLists({ record, json, examples }: Wrapper): boolean {
  if (record) return record.each !== undefined;
  return (
    examples.some(({ records }) => records.length > 1) || (examples.length === 1 && /\[[*?]/.test(json?.path ?? ""))
  );
}

/** How many values of the known records a wrapper gives again. */
function agreementWith(known: Known, { records }: Mended): number {
  const scores = pairsIn(records, known).flatMap(({ before, after }) =>
    Object.keys(before).map((name) => agreement(textOf(before, name), textOf(after, name))),
  );
  return sum(scores);
}

function comparable(known: Known, { records }: Mended): number {
  return sum(pairsIn(records, known).map(({ before }) => Object.keys(before).length));
}
