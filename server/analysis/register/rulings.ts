import { digest } from "../../lib/digest.ts";
import type { Ruling } from "../../model/analysis/comparison.ts";
import type { Subject } from "../subject.ts";
import type { Case } from "./cases.ts";

/** A case, with what a person last said of it. */
export interface Ruled {
  found: Case;
  review?: Ruling;
  /** A dismissal that no longer holds, because the finding is not the one that was dismissed. */
  lapsed?: Ruling;
}

/**
 * Gives each case its review: its own or, for a repost or a copy, that of the other listing. `orphans` are the
 * confirmations that stand though their listings have gone.
 */
export function withRulings(cases: Case[], oldestFirst: Ruling[]): { all: Ruled[]; orphans: Ruling[] } {
  const latest = new Map(oldestFirst.flatMap((review, at) => marksOf(review).map((mark) => [mark, at])));
  const unclaimed = new Set(latest.keys());
  const all = cases.map((found): Ruled => {
    const marks = latest.size
      ? [found.subject, ...found.copies].flatMap((one) => [one.listing.id, keyOf(one) ?? ""])
      : [];
    for (const mark of marks) unclaimed.delete(mark);
    const review = oldestFirst[marks.reduce((last, mark) => Math.max(last, latest.get(mark) ?? -1), -1)];
    if (!review || review.verdict === "open") return { found };
    return review.verdict === "dismissed" && !isSameFinding(review, found)
      ? { found, lapsed: review }
      : { found, review };
  });
  const orphans = oldestFirst.filter(
    (review, at) =>
      review.verdict === "confirmed" && marksOf(review).every((mark) => unclaimed.has(mark) && latest.get(mark) === at),
  );
  return { all, orphans };
}

/** An address alone is not enough: the next listing there may be another flat. */
export function keyOf({ premises, unit, names: [name], isHome }: Subject): string | null {
  const isTelling = isHome ? unit && !unit.isFloor : name || unit;
  return premises && isTelling ? digest(premises, unit?.key, isHome ? "" : name?.letters) : null;
}

/** What an outcome rests on: the building, the numbers that the listing shows, and the register's row. */
export function groundsOf({ subject, match }: Case): string {
  const numbersOf = (one?: Subject): unknown => one?.licences.map(({ keys }) => keys[0]);
  return digest(subject.premises, numbersOf(subject), numbersOf(match?.row));
}

function isSameFinding({ outcome, grounds }: Ruling, found: Case): boolean {
  return outcome === found.outcome && (grounds === null || grounds === groundsOf(found));
}

function marksOf({ featureId, subject }: Ruling): string[] {
  return subject ? [featureId, subject] : [featureId];
}
