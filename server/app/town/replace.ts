import { bbox } from "@turf/bbox";
import { wordsOf } from "../../address/tokens.ts";
import type { Answer } from "../../contract/town.ts";
import { keyOfId } from "../../geocode/lots/lot-id.ts";
import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { NeedsPersonError } from "../../model/errors.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import { union } from "../../model/layer/bounds.ts";
import { endingOf, freeName, isNamesake } from "../../model/town/kept.ts";
import {
  fileOf,
  hasPosition,
  mayGiveDoors,
  type ReferenceEntry,
  type ReferenceLayer,
} from "../../model/town/reference.ts";

/** A town does not lose more than this of its doors or streets between two copies of a file. */
const MAX_SHARE_LOST = 0.25;
/** Nobody has looked at a copy that comes from a link, and a publisher's own export may have broken off. */
const MAX_SHARE_LOST_IN_REFRESH = 0.05;
/** About 2 km. */
const NEAR_DEGREES = 0.02;
/** About a metre. */
const SPOTS_PER_DEGREE = 100_000;

interface Likeness {
  file: string;
  /** The share of the stored file's rows that the new one has. */
  shared: number;
  doubt?: string;
}

/**
 * The new layers, named for the stored file that each is to replace, or for none. A newer copy replaces the namesake
 * that it is a copy of. Anything else with a used name waits for an answer.
 */
export function nameAmong(stored: ReferenceLayer[], added: ReferenceLayer[], answer: Answer): ReferenceLayer[] {
  const storedFiles = groupBy(stored, fileOf);
  const addedFiles = groupBy(added, fileOf);
  const claimed = new Set(addedFiles.keys());
  const doubts: string[] = [];
  const maxShareLost = answer.isRefresh ? MAX_SHARE_LOST_IN_REFRESH : MAX_SHARE_LOST;
  const named = [...addedFiles].flatMap(([file, layers]) => {
    const likenesses = [...storedFiles]
      .filter(([other]) => other === file || (!answer.isRefresh && isNamesake(other, file) && !claimed.has(other)))
      .map(([other, before]) => likenessOf(other, before, layers, maxShareLost));
    const likest = maxBy(likenesses, ({ doubt, shared }) => shared + Number(!doubt));
    if (likest?.doubt && !answer.replace && !answer.keepBoth) doubts.push(likest.doubt);
    const isTaken = (name: string): boolean => storedFiles.has(name) || (name !== file && claimed.has(name));
    const name = likest?.doubt && answer.keepBoth ? freeName(file, isTaken, endingOf(file)) : (likest?.file ?? file);
    claimed.add(name);
    return layers.map((layer) => ({
      ...layer,
      name: name + layer.name.slice(file.length),
      ...(layer.file && { file: name }),
    }));
  });
  if (doubts.length === 0) return named;
  if (answer.isRefresh) throw new NeedsPersonError(`${doubts.join(" ")} The stored copy stays in use.`);
  throw new NeedsPersonError(
    `${doubts.join(" ")} Nothing was changed. Add --replace to put it in the stored one's place, or --keep-both.`,
  );
}

function likenessOf(file: string, before: ReferenceLayer[], after: ReferenceLayer[], maxShareLost: number): Likeness {
  const entries = after.flatMap((layer) => layer.entries);
  const keys = new Set(entries.flatMap(keysOf));
  const judged = before.map((layer) => {
    const count = layer.entries.length;
    const kept = Math.min(
      layer.entries.filter((entry) => keysOf(entry).some((key) => keys.has(key))).length,
      entries.length,
    );
    return { count, kept, doubt: doubtAbout(layer, after, kept, maxShareLost) };
  });
  const total = (part: "count" | "kept"): number => judged.reduce((sum, one) => sum + one[part], 0);
  return { file, shared: total("kept") / total("count"), doubt: judged.find(({ doubt }) => doubt)?.doubt };
}

function doubtAbout(
  before: ReferenceLayer,
  after: ReferenceLayer[],
  kept: number,
  maxShareLost: number,
): string | undefined {
  const file = `The new ${fileOf(after[0] as ReferenceLayer)}`;
  const count = before.entries.length;
  const lost = count - kept;
  const [lostRows, allRows] = [lost, count].map((number) => number.toLocaleString("en"));
  if (lost > count * maxShareLost && (lost > 1 || kept === 0))
    return `${file} lacks ${lostRows} of the ${allRows} rows of the stored ${before.name}.`;
  if (
    !after.some(
      ({ role, said }) => role === before.role || said?.role || (before.role === "doors" && mayGiveDoors(role)),
    )
  )
    return `${file} holds ${after[0]?.role}, and the stored ${before.name} holds ${before.role}.`;
  const [a, b] = [boundsOf([before]), boundsOf(after)];
  const gap = Math.max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]);
  return Number.isFinite(gap) && gap > NEAR_DEGREES ? `${file} lies away from the stored ${before.name}.` : undefined;
}

/** A row is still there if its words are, or its spot is: a new copy may respell or move it, but seldom both. */
function keysOf(entry: ReferenceEntry): string[] {
  const { geometry, attributes } = entry;
  const { number, street, streets, name, postcode, parcel = attributes.otherId } = attributes;
  const [west, south] = bbox(geometry).map((degrees) => Math.round(degrees * SPOTS_PER_DEGREE));
  const label = number || street ? `${number ?? ""} ${street ?? ""}` : (streets ?? name ?? postcode ?? "");
  const spot = hasPosition(entry) ? [`@${west},${south}`] : [];
  const words = label || !parcel ? [wordsOf(label).join(" ")] : [];
  return [...spot, ...words, ...(parcel ? [`#${keyOfId(parcel)}`] : [])];
}

function boundsOf(layers: ReferenceLayer[]): Bounds {
  const geometriesOf = ({ entries }: ReferenceLayer): ReferenceEntry["geometry"][] =>
    entries.map((one) => one.geometry);
  return union(layers.map((layer) => bbox({ type: "GeometryCollection", geometries: geometriesOf(layer) }) as Bounds));
}
