import type { Ruling } from "../../model/analysis/comparison.ts";
import type { Entry, Finding, Match, RegisterEntry } from "../../model/analysis/finding.ts";
import { placeIdOf } from "../../model/analysis/listing.ts";
import { OUTCOMES } from "../../model/analysis/outcomes.ts";
import { pinOf } from "../../model/layer/layer.ts";
import type { Subject } from "../subject.ts";
import { titleOf } from "../subject.ts";
import { signsOf } from "./evidence.ts";
import type { Row } from "./register.ts";
import type { Relation } from "./relate.ts";
import type { Ruled } from "./rulings.ts";

export function findingOf({ found, review, lapsed }: Ruled): Finding {
  const { subject, outcome, reason, match, nearMisses, copies } = found;
  const matchOf = (relation: Relation): Match => ({ ...registerEntryOf(relation.row), evidence: signsOf(relation) });
  return {
    ...entryOf(subject),
    outcome,
    reason,
    match: match ? matchOf(match) : null,
    nearMisses: nearMisses.map(matchOf),
    copies: copies.map(({ listing: { id, source, url, query } }) => ({ id, source, url, address: query })),
    review: review ?? null,
    lapsedReview: lapsed ?? null,
    isGone: false,
  };
}

/** A finding as it was confirmed. Release 0.1.0 kept only the outcome of what the register said. */
export function goneFindingOf(subject: Subject, review: Ruling, judged: unknown): Finding {
  const { outcome } = review;
  const found = { subject, outcome, reason: `It was confirmed as "${OUTCOMES[outcome]}".`, nearMisses: [], copies: [] };
  return { ...findingOf({ found, review }), ...(judged as Partial<Finding> | null), isGone: true };
}

export function registerEntryOf(row: Row): RegisterEntry {
  const names = new Set(row.names.map((name) => name.text));
  return { ...entryOf(row), name: [...names].join(" / "), standing: row.standing };
}

function entryOf(subject: Subject): Entry {
  const { id, source, record, query, geocoding, url, pageHash, fetchedAt } = subject.listing;
  return {
    id,
    name: titleOf(subject),
    address: query,
    unit: subject.unit?.text ?? "",
    licence: subject.licences.map(({ text }) => text).join("; "),
    placeId: placeIdOf(geocoding) ?? null,
    pin: pinOf(geocoding) ?? null,
    geoReason: geocoding.reason,
    ...{ source, record, url, pageHash, fetchedAt },
  };
}
