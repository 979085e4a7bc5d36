import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { remember } from "../../../lib/collections.ts";
import { type FieldRole, roleOf } from "../../../model/layer/field-roles.ts";
import type { Layer } from "../../../model/layer/layer.ts";
import { columnsOf, type LayerColumn } from "../../../model/layer/layer-columns.ts";
import type { Selection } from "../../../model/layer/layer-filter.ts";
import type { Near, NearestFeature } from "../../../model/layer/near.ts";
import { defaultNearDistance, readNearDistance, unitOf } from "../../../model/town/distance.ts";
import type { Sql } from "../../../store/db/database.ts";
import { indexOf, type LayerIndex } from "../../../store/layers/layer-index.ts";
import { findNearest, type Nearest, type Places } from "../../../store/layers/nearest.ts";
import { countryOf } from "../../analysis/layers.ts";

type Answer = Nearest & { key: string };

const KEPT_DISTANCES = 4;
const NAMING_ROLES: FieldRole[] = ["name", "tradeName", "title"];

/** By the layer, then by which of the other's rows are wanted. A map asks again for every tile. */
const answers = new WeakMap<LayerIndex, WeakMap<Uint8Array, LRUCache<number, Answer>>>();

/** Which of a layer's features are within a distance of some of another's, from shape to shape where they have one. */
export async function nearOf(sql: Sql, layer: Layer, other: Selection, within?: string): Promise<Near> {
  const country = await countryOf(sql);
  const { metres } = readNearDistance(within ?? defaultNearDistance(country));
  const [index, theirs] = await Promise.all([indexOf(sql, layer), indexOf(sql, other.layer)]);
  const naming = namingColumn(other.layer);
  const [isWanted, names, own, targets] = await Promise.all([
    theirs.passing(other.filter),
    naming ? theirs.cells(naming) : [],
    placesOf(index),
    placesOf(theirs),
  ]);
  const kept = remember(
    remember(answers, index, () => new WeakMap()),
    isWanted,
    () => new LRUCache<number, Answer>({ max: KEPT_DISTANCES }),
  );
  const answer = remember<number, Answer>(kept, metres, () => ({
    key: randomUUID(),
    ...findNearest(own, targets, isWanted, metres, index === theirs),
  }));
  return {
    key: `${answer.key} ${naming?.key}`,
    unit: unitOf(country),
    nearestTo(id): NearestFeature | undefined {
      const row = index.rowOf(id) ?? -1;
      const nearest = answer.rows[row] ?? -1;
      if (nearest < 0) return undefined;
      const name = names[nearest] ?? null;
      return {
        id: theirs.ids[nearest] as string,
        name: name === null ? null : [name].flat().join("; "),
        metres: answer.metres[row] as number,
      };
    },
  };
}

async function placesOf(index: LayerIndex): Promise<Places> {
  return { rowCount: index.ids.length, spots: await index.spots(), ...(await index.shapes("shape")) };
}

function namingColumn(layer: Layer): LayerColumn | undefined {
  const texts = columnsOf(layer).filter(({ field, reads }) => field !== undefined && !reads);
  const isNaming = ({ key }: LayerColumn): boolean => NAMING_ROLES.some((role) => role === roleOf(key));
  return (
    texts.find(isNaming) ?? texts.find(({ key }) => /name|title/i.test(key) && roleOf(key) !== "legalName") ?? texts[0]
  );
}
