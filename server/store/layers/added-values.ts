import { type Layer, type LayerFeature, pinOf } from "../../model/layer/layer.ts";
import { columnsOf, type LayerColumn } from "../../model/layer/layer-columns.ts";
import { METRES_PER } from "../../model/town/distance.ts";
import type { Sql } from "../db/database.ts";
import { areaCells } from "../town/areas.ts";
import type { Cell } from "./sort-rows.ts";

type Getter = (id: string, pin?: [number, number]) => Cell;

/** Gives a function for a feature's value in a column that is worked out from where it is. */
export async function addedGetter(sql: Sql, added: NonNullable<LayerColumn["added"]>): Promise<Getter> {
  if ("areaSet" in added) {
    const cellAt = await areaCells(sql, added.areaSet);
    return (_, pin) => cellAt(pin);
  }
  const { near, gives } = added;
  return (id) => {
    const value = near.nearestTo(id)?.[gives] ?? null;
    return typeof value === "number" ? Math.round((value / METRES_PER[near.unit]) * 10) / 10 : value;
  };
}

/** Gives a function that puts on features their areas, and what they are near. */
export async function valueAdder(sql: Sql, layer: Layer): Promise<(features: LayerFeature[]) => LayerFeature[]> {
  const getters: [key: string, get: Getter][] = [];
  for (const { key, added } of columnsOf(layer)) if (added) getters.push([key, await addedGetter(sql, added)]);
  return (features) => {
    for (const feature of getters.length ? features : []) {
      const pin = pinOf(feature.geocoding);
      feature.added = {};
      for (const [key, get] of getters) feature.added[key] = get(feature.id, pin);
    }
    return features;
  };
}
