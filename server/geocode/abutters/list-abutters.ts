import { UsageError } from "../../model/errors.ts";
import {
  type Abutter,
  type Abutters,
  defaultAbutterDistance,
  type LotOutline,
  MAX_ABUTTER_METRES,
  MAX_ABUTTERS,
} from "../../model/town/abutters.ts";
import { readDistance } from "../../model/town/distance.ts";
import { fileOf } from "../../model/town/reference.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { doorsOfLot } from "../lots/locate-lot.ts";
import type { Lot } from "../lots/lot-index.ts";
import { Outline } from "./outline.ts";
import { type OwnerRow, ownerRowsOf, ownersIn } from "./owners.ts";
import { type Asked, subjectOf } from "./subject.ts";

export interface AbutterOptions {
  /** As in `300ft`. */
  within?: string;
  /** The ids of lots that a person puts on the list, or takes off it. */
  add?: string[];
  drop?: string[];
  /** Unless set, the list says nothing of who owns anything. */
  withOwners?: boolean;
}

/** So far past the distance, lots are offered to be added: the width of a road and a house. */
const NEARBY_METRES = 50;
const MAX_ADDRESSES_NAMED = 4;
const BY_NUMBER = new Intl.Collator("en", { numeric: true });

/** The lots within a distance of a subject's boundary, with their owners. */
export function listAbutters(gazetteer: Gazetteer, asked: Asked, options: AbutterOptions = {}): Abutters {
  const { lots, town, ownerLayers } = gazetteer;
  const { within = defaultAbutterDistance(town.country), withOwners = false } = options;
  const { metres, label } = readDistance(within);
  if (metres > MAX_ABUTTER_METRES)
    throw new UsageError(`Abutters are listed within ${MAX_ABUTTER_METRES} m at most, and ${label} is more.`);
  if (lots.all.length === 0)
    throw new UsageError("No parcels are loaded. Add the town's parcel file with `geoglean reference add`.");
  const subject = subjectOf(gazetteer, asked);
  const outline = new Outline(subject.geometry);
  const around = new Set(outline.reach(metres + NEARBY_METRES).flatMap((box) => lots.around(box)));
  const measured = new Map([...around].map((lot) => [lot, outline.metresTo(lot, metres + NEARBY_METRES)]));
  const [added, dropped] = [lotsNamed(gazetteer, options.add, around), lotsNamed(gazetteer, options.drop, around)];
  for (const lot of added) measured.set(lot, outline.metresTo(lot));
  for (const lot of subject.lots) measured.delete(lot);

  const all = [...measured].filter(([, away]) => away < Infinity).sort(([a], [b]) => BY_NUMBER.compare(a.id, b.id));
  const isListed = ([lot, away]: [Lot, number]): boolean => (away <= metres || added.has(lot)) && !dropped.has(lot);
  const [listed, others] = [all.filter(isListed), all.filter((one) => !isListed(one))];
  if (listed.length > MAX_ABUTTERS)
    throw new UsageError(
      `${listed.length.toLocaleString("en")} lots lie within ${label}, and a list holds ${MAX_ABUTTERS.toLocaleString("en")} at most. Give a shorter distance.`,
    );
  const abutters = listed.map(([lot, away]): Abutter => {
    const rows = ownerRowsOf(gazetteer, lot);
    const owners = withOwners ? ownersIn(rows, town.country) : [];
    const address = addressOf(gazetteer, lot, rows);
    return {
      ...outlineOf(lot),
      metres: Math.round(away * 10) / 10,
      address,
      owners,
      ...(away > metres && { isAdded: true }),
    };
  });
  const idsOf = (test: (abutter: Abutter) => boolean): string[] =>
    withOwners ? abutters.filter(test).map(({ parcel }) => parcel) : [];
  return {
    subject: { label: subject.label, parcels: subject.lots.map(({ id }) => id), geometry: subject.geometry },
    within: label,
    withinMetres: metres,
    parcelFiles: [...new Set([...subject.lots, ...around].map(({ file }) => file))],
    ownerFiles: withOwners ? [...new Set(ownerLayers.map(fileOf))] : [],
    abutters,
    dropped: others.filter(([, away]) => away <= metres).map(([lot]) => outlineOf(lot)),
    nearby: others.filter(([, away]) => away > metres).map(([lot]) => outlineOf(lot)),
    withoutOwner: idsOf(({ owners }) => owners.length === 0),
    withoutAddress: idsOf(({ owners }) => owners.some(({ mailingAddress }) => mailingAddress.length === 0)),
    warnings: [
      ...(withOwners ? [] : ["Owners are shown only to those who are signed in."]),
      ...(withOwners && ownerLayers.length === 0
        ? ["No owners are on file. Add the assessor's table to the town's files."]
        : []),
      ...(reachesLimit(gazetteer, outline, metres)
        ? [`The town's limit is within ${label}. Lots beyond it are listed only if the parcel file has them.`]
        : []),
    ],
  };
}

function lotsNamed({ lots }: Gazetteer, ids: string[] | undefined, around: Set<Lot>): Set<Lot> {
  return new Set(
    ids?.flatMap((id) => {
      const found = lots.ids.find(id);
      const meant = found.length > 1 ? found.filter((lot) => around.has(lot)) : found;
      if (meant.length === 1) return meant;
      throw new UsageError(found.length ? `Several lots have the id ${id}.` : `No lot has the id ${id}.`);
    }),
  );
}

function outlineOf({ id, geometry }: Lot): LotOutline {
  return { parcel: id, geometry };
}

/** As the parcel file or the assessor has it, or else the doors that stand in the lot. */
function addressOf(gazetteer: Gazetteer, lot: Lot, rows: OwnerRow[]): string {
  const { number, street } = [lot, ...rows].find(({ attributes }) => attributes.street)?.attributes ?? {};
  if (street) return (gazetteer.vocabulary.numberFirst ? [number, street] : [street, number]).filter(Boolean).join(" ");
  const doors = doorsOfLot(gazetteer, lot).map(({ address }) => address);
  const more = doors.length > MAX_ADDRESSES_NAMED ? [`${doors.length - MAX_ADDRESSES_NAMED} more`] : [];
  return [...doors.slice(0, MAX_ADDRESSES_NAMED), ...more].join("; ");
}

function reachesLimit({ localities }: Gazetteer, outline: Outline, metres: number): boolean {
  const { outlines } = localities.limit;
  return outlines.length > 0 && outline.metresToLines(outlines, metres) <= metres;
}
