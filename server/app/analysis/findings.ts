import { findingOf, goneFindingOf } from "../../analysis/register/findings.ts";
import { groundsOf, keyOf, withRulings } from "../../analysis/register/rulings.ts";
import { subjectOf } from "../../analysis/subject.ts";
import type { Context } from "../../ingest/context.ts";
import type { Pairing, Ruling } from "../../model/analysis/comparison.ts";
import type { Finding } from "../../model/analysis/finding.ts";
import type { Listing } from "../../model/analysis/listing.ts";
import { OUTCOME_NAMES, OUTCOMES, type Outcome } from "../../model/analysis/outcomes.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import { addRuling, listRulings, type NewRuling } from "../../store/analysis/comparisons.ts";
import { compareLayers } from "./compare-layers.ts";
import { countryOf } from "./layers.ts";

/** Enough of a finding to count it and to choose it. Few are ever written out. */
export interface ListedFinding {
  /** Its own first, and then its copies. */
  listings: [Listing, ...Listing[]];
  outcome: Outcome;
  verdict: Ruling["verdict"];
  /** What a review of it would be known by, and would rest on. */
  marks(): Pick<Ruling, "subject" | "grounds">;
  whole(): Finding;
}

/** A comparison's findings, the leads first. A confirmed one is among them even after its listing has gone. */
export async function listFindings(context: Context, pairing: Pairing): Promise<ListedFinding[]> {
  const { cases, listingFields } = await compareLayers(context, pairing);
  const stored = await listRulings(context.db, pairing);
  const judgedOf = new Map(stored.map(({ judged, ...review }) => [review, judged]));
  const { all, orphans } = withRulings(cases, [...judgedOf.keys()]);
  const country = await countryOf(context.db);
  const current = all.map(
    (reviewed): ListedFinding => ({
      listings: [reviewed.found.subject.listing, ...reviewed.found.copies.map(({ listing }) => listing)],
      outcome: reviewed.found.outcome,
      verdict: reviewed.review?.verdict ?? "open",
      marks: () => ({ subject: keyOf(reviewed.found.subject), grounds: groundsOf(reviewed.found) }),
      whole: () => findingOf(reviewed),
    }),
  );
  const gone = orphans.flatMap((review): ListedFinding[] => {
    const { listing } = review;
    if (!listing) return [];
    const whole = (): Finding =>
      goneFindingOf(subjectOf(listing, country, listingFields), review, judgedOf.get(review));
    return [{ listings: [listing], outcome: review.outcome, verdict: "confirmed", marks: () => review, whole }];
  });
  return [...current, ...gone].sort((a, b) => OUTCOME_NAMES.indexOf(a.outcome) - OUTCOME_NAMES.indexOf(b.outcome));
}

/** Records a person's word on a finding. With `outcome`, it is refused unless that is still what they saw. */
export async function ruleOnFinding(
  context: Context,
  pairing: Pairing,
  {
    feature,
    outcome: seen,
    ...said
  }: Pick<Ruling, "verdict" | "note" | "reviewer"> & { feature: string; outcome?: Outcome },
): Promise<Finding> {
  const find = async (): Promise<ListedFinding | undefined> =>
    (await listFindings(context, pairing)).find(({ listings }) => listings.some(({ id }) => id === feature));
  const found = await find();
  if (!found) throw new NotFoundError(`${pairing.listings} has no feature "${feature}". Give a finding's id.`);
  const {
    outcome,
    listings: [listing],
  } = found;
  if (seen && seen !== outcome)
    throw new UsageError(`This finding has become "${OUTCOMES[outcome]}" since it was shown. Look at it again.`);
  const before = found.whole();
  const { reason, match, nearMisses } = before;
  const { subject, grounds } = found.marks();
  const review: NewRuling = { ...said, featureId: listing.id, outcome, subject, grounds };
  const evidence = said.verdict === "confirmed" && { listing, judged: { reason, match, nearMisses } };
  await addRuling(context.db, pairing, { ...review, ...evidence });
  return (await find())?.whole() ?? { ...before, review: null };
}
