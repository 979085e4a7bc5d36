import { listedNumbers } from "../../address/house-number.ts";
import { hasPosition, type ReferenceEntry, type ReferenceLayer } from "../../model/town/reference.ts";
import { middleOf } from "./areas.ts";

/** The layers that say where things are. Lots and assessors' rows that have addresses are doors among them. */
export function withDoorsOfLots(layers: ReferenceLayer[]): ReferenceLayer[] {
  return layers.flatMap((layer) => {
    if (layer.role !== "parcels" && layer.role !== "owners") return layer;
    const entries = layer.entries.flatMap(doorsOf);
    return entries.length ? { ...layer, role: "doors", entries } : [];
  });
}

function doorsOf(entry: ReferenceEntry): ReferenceEntry[] {
  const { attributes } = entry;
  if (!attributes.number || !attributes.street || !hasPosition(entry)) return [];
  const geometry = { type: "Point" as const, coordinates: middleOf(entry.geometry) };
  const numbers = listedNumbers(attributes.number);
  return numbers.map((number) => ({
    geometry,
    attributes: numbers.length > 1 ? { ...attributes, number } : attributes,
  }));
}
