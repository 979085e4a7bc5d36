import { area } from "@turf/area";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import Flatbush from "flatbush";
import type { MultiPolygon, Polygon } from "geojson";
import polylabel from "polylabel";
import { maxBy } from "../../lib/collections.ts";
import { fileOf, type ReferenceLayer } from "../../model/town/reference.ts";
import { type Box, boxOf, emptyBox, growBox, type Point, polygonsOf } from "../index/geometry.ts";
import { LotIds } from "./lot-ids.ts";

/** A parcel: all the rows of one file that have one id. */
export interface Lot {
  /** As the town writes it. */
  id: string;
  geometry: Polygon | MultiPolygon;
  /** Those of its first row. */
  attributes: Record<string, string>;
  file: string;
}

/** About 10 cm. */
const MIDDLE_PRECISION_DEGREES = 1e-6;

/** The town's lots, by where they lie and by their ids. */
export class LotIndex {
  readonly all: Lot[];
  readonly #tree?: Flatbush;
  #ids?: LotIds<Lot>;

  /** Where two files have one id, the file whose name sorts last stands, as this year's does after last year's. */
  constructor(layers: ReferenceLayer[]) {
    const byId = new Map<string, Lot>();
    const parcels = layers.filter(({ role }) => role === "parcels");
    for (const layer of parcels.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
      const file = fileOf(layer);
      for (const { geometry, attributes } of layer.entries) {
        const polygons = polygonsOf(geometry);
        if (polygons.length === 0) continue;
        const id = attributes.parcel ?? "";
        const key = attributes.town ? `${id}\n${attributes.town}` : id;
        const known = byId.get(key);
        if (known?.file === file) addPolygons(known, polygons);
        else byId.set(key, { id, geometry: geometry as Lot["geometry"], attributes, file });
      }
    }
    this.all = [...byId.values()];
    if (this.all.length === 0) return;
    this.#tree = new Flatbush(this.all.length);
    for (const lot of this.all) this.#tree.add(...boxOfLot(lot));
    this.#tree.finish();
  }

  /** Worked out when an id is first asked for. */
  get ids(): LotIds<Lot> {
    this.#ids ??= new LotIds(this.all);
    return this.#ids;
  }

  get box(): Box | undefined {
    return this.#tree && [this.#tree.minX, this.#tree.minY, this.#tree.maxX, this.#tree.maxY];
  }

  /** The lots whose boxes meet a box. */
  around(box: Box): Lot[] {
    return this.#tree?.search(...box).map((at) => this.all[at] as Lot) ?? [];
  }

  /** The lots that hold a point: several where flats or air rights are drawn over the land. */
  at(point: Point): Lot[] {
    const [lon, lat] = point;
    return this.around([lon, lat, lon, lat]).filter(({ geometry }) => booleanPointInPolygon(point, geometry));
  }
}

export function boxOfLot({ geometry }: Lot): Box {
  const box = emptyBox();
  for (const [outline = []] of polygonsOf(geometry)) for (const corner of outline) growBox(box, corner);
  return box;
}

/** The point of a lot that lies farthest from its edges. */
export function middleOfLot({ geometry }: Lot): Point {
  const largest = maxBy(polygonsOf(geometry), (coordinates) => area({ type: "Polygon", coordinates })) ?? [];
  const [lon, lat] = polylabel(largest, MIDDLE_PRECISION_DEGREES);
  return [lon, lat];
}

/** A file may repeat a lot's outline for each of its owners or flats. */
function addPolygons(lot: Lot, added: Point[][][]): void {
  const known = polygonsOf(lot.geometry);
  const outlineOf = ([outline = []]: Point[][]): string => `${outline.length} ${boxOf(outline)}`;
  const outlines = new Set(known.map(outlineOf));
  const fresh = added.filter((polygon) => !outlines.has(outlineOf(polygon)));
  if (fresh.length) lot.geometry = { type: "MultiPolygon", coordinates: [...known, ...fresh] };
}
