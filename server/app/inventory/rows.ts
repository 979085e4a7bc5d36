import type { RowStory } from "../../contract/inventory.ts";
import type { Link } from "../../model/analysis/listing.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import type { MergedView, StoryListing } from "../../model/layer/merged.ts";
import { textsOf } from "../../model/record.ts";
import { addLinks } from "../../store/analysis/links.ts";
import type { Sql } from "../../store/db/database.ts";
import { rowsById, type ToldRow } from "../../store/merged/rows.ts";
import { readFindings } from "../../store/merged/views.ts";
import type { Viewer } from "../layers/open-layer.ts";
import { openMerged } from "./open-merged.ts";

/** Each side of a split names this many of its listings at most. The others follow those that they are tied to. */
const MAX_NAMED = 30;

/** An outsider is told only which sources list it now, and where they disagree. */
export async function storyOfRow(viewer: Viewer, layer: string, id: string, asOf?: Date): Promise<RowStory> {
  const view = await viewOf(viewer, layer, asOf);
  const { record, facts, story } = await rowOf(viewer.db, view, layer, id, Boolean(viewer.onlyLayers));
  const stands = ({ state, source }: StoryListing): boolean =>
    state === "listed" || (state === "closed" && facts.sources.split("; ").includes(source));
  const doubts = asOf ? [] : await readFindings(viewer.db, view.viewId, "doubts");
  return {
    ...{ id, name: textsOf(record.name)[0] ?? "", status: facts.status, ties: story.ties, conflicts: story.conflicts },
    listings: story.listings
      .filter((listing) => !viewer.onlyLayers || stands(listing))
      .sort((a, b) => Number(stands(b)) - Number(stands(a)) || b.since.localeCompare(a.since))
      .map(({ place: _, isFromStart: __, ...listing }) => ({
        ...listing,
        lastSeen: listing.lastSeen ?? (view.observed[listing.source] as string),
      })),
    doubts: doubts.filter(({ rows }) => rows.some((row) => row.id === id)),
  };
}

/** Says that some rows are one business, wherever they are, or that none of them is another. Gives the first's row. */
export async function linkRows(db: Sql, layer: string, ids: string[], same: boolean, actor: string): Promise<RowStory> {
  const view = await viewOf({ db }, layer);
  const sides: StoryListing[][] = [];
  for (const id of new Set(ids)) sides.push((await rowOf(db, view, layer, id)).story.listings);
  if (sides.length < 2) throw new UsageError("Name two different rows at least.");
  const links = sides.flatMap((one, at) => sides.slice(at + 1).flatMap((other) => between(one, other, same, actor)));
  await addLinks(db, links);
  const now = await viewOf({ db }, layer);
  const [kept] = same ? await rowsById(db, now, ids) : [];
  return storyOfRow({ db }, layer, kept?.id ?? (ids[0] as string));
}

/** Takes some listings out of a row, to be a business of their own. Each is named by its own id or its feature's. */
export async function splitRow(db: Sql, layer: string, id: string, named: string[], actor: string): Promise<RowStory> {
  const { listings } = (await rowOf(db, await viewOf({ db }, layer), layer, id)).story;
  const unknown = named.find((one) => !listings.some((listing) => one === listing.id || one === listing.feature));
  if (unknown !== undefined) throw new NotFoundError(`That row has no listing with the id ${unknown}.`);
  const out = listings.filter((listing) => named.includes(listing.id) || named.includes(listing.feature));
  const rest = listings.filter((listing) => !out.includes(listing));
  if (!rest.length) throw new UsageError("Those are all of the row's listings. Leave at least one in it.");
  // The person saw each side as one, even if only the other side tied it together.
  const ties = [out, rest].flatMap(([first, ...others]) =>
    others.flatMap((other) => between([first as StoryListing], [other], true, actor)),
  );
  await addLinks(db, [...ties, ...between(out, rest, false, actor)]);
  return storyOfRow({ db }, layer, id);
}

export async function viewOf(viewer: Viewer, layer: string, asOf?: Date): Promise<MergedView> {
  return (await openMerged(viewer, layer, asOf)).merged as MergedView;
}

async function rowOf(sql: Sql, view: MergedView, layer: string, id: string, mustBeOpen = false): Promise<ToldRow> {
  const [row] = await rowsById(sql, view, [id]);
  if (row && !(mustBeOpen && row.facts.status === "closed")) return row;
  throw new NotFoundError(
    `The merged view of ${layer} has no row with the id ${id}. It may have been joined to another.`,
  );
}

/** A listing that stands is named by its feature, so that a place's page and the statistics follow the link too. */
function between(
  ones: StoryListing[],
  others: StoryListing[],
  same: boolean,
  decidedBy: string,
): Omit<Link, "decidedAt">[] {
  const namesOf = (listings: StoryListing[]): string[] =>
    listings.slice(-MAX_NAMED).map(({ id, feature, state }) => (state === "listed" ? feature : id));
  return namesOf(ones).flatMap((one) =>
    namesOf(others).map((other): Omit<Link, "decidedAt"> => ({ features: [one, other], same, decidedBy })),
  );
}
