import type { Finding, Match } from "../../model/analysis/finding.ts";
import { OUTCOMES } from "../../model/analysis/outcomes.ts";

type Cell = string | number | null | undefined;

/** `origin` is where the server answers, for the links to its saved pages. */
const COLUMNS: Record<string, (finding: Finding, origin: string) => Cell> = {
  id: ({ id }) => id,
  outcome: ({ outcome }) => OUTCOMES[outcome],
  reason: ({ reason }) => reason,
  name: ({ name }) => name,
  address: ({ address }) => address,
  unit: ({ unit }) => unit,
  licence_shown: ({ licence }) => licence,
  register_row: ({ match }) => match && describe(match),
  near_misses: ({ nearMisses }) => nearMisses.map(describe).join("\n"),
  source: ({ source }) => source,
  url: ({ url }) => url,
  fetched_at: ({ fetchedAt }) => fetchedAt,
  saved_page: savedPageOf,
  verdict: ({ review }) => review?.verdict ?? "open",
  reviewer: ({ review }) => review?.reviewer,
  reviewed_at: ({ review }) => review?.reviewedAt,
  reviewed_as: ({ review }) => review && OUTCOMES[review.outcome],
  note: ({ review }) => review?.note,
  longitude: ({ pin }) => pin?.[0],
  latitude: ({ pin }) => pin?.[1],
  listing: ({ isGone }) => (isGone ? "gone" : "listed"),
  confirmed_page: ({ review }, origin) => review?.listing && savedPageOf(review.listing, origin),
  also_listed: ({ copies }) => copies.map(({ address, url }) => `${address} (${url})`).join("\n"),
  reopened: ({ lapsedReview: was }) =>
    was && `dismissed by ${was.reviewer} as "${OUTCOMES[was.outcome]}". ${was.note}`.trim(),
};

export const WORKLIST_COLUMNS = Object.keys(COLUMNS);

export function worklistRow(finding: Finding, origin: string): (string | number | null)[] {
  return Object.values(COLUMNS).map((cellOf) => cellOf(finding, origin) ?? null);
}

function savedPageOf({ source, pageHash }: Pick<Finding, "source" | "pageHash">, origin: string): Cell {
  return pageHash && `${origin}/api/sources/${encodeURIComponent(source)}/pages/${pageHash}`;
}

function describe({ licence, name, address, evidence }: Match): string {
  return `${[licence, name, address].filter(Boolean).join(", ")} (${evidence.map(({ note }) => note).join(", ")})`;
}
