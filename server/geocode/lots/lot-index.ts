import { area } from "@turf/area";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import Flatbush from "flatbush";
import type { MultiPolygon, Polygon } from "geojson";
import polylabel from "polylabel";
import { maxBy, remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { fileOf, hasPosition, type ReferenceEntry, type ReferenceLayer } from "../../model/town/reference.ts";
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
  /** A door is asked about by the same point each time. */
  readonly #holding = new WeakMap<Point, Lot[]>();
  #ids?: LotIds<Lot>;

  /** Where two files have one id, the file whose name sorts last stands, as this year's does after last year's. */
  constructor(layers: ReferenceLayer[]) {
    const byId = new Map<string | undefined, Lot>();
    const parcels = layers.filter(({ role }) => role === "parcels");
    for (const layer of parcels.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
      const file = fileOf(layer);
      const drawn = layer.entries.filter(hasPosition);
      for (const [key, rows] of groupBy(drawn, ({ attributes: { parcel, town } }) =>
        town ? `${parcel}\n${town}` : parcel,
      )) {
        const [{ attributes }] = rows;
        byId.set(key, { id: attributes.parcel ?? "", geometry: outlineOf(rows), attributes, file });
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

  /** An id that shows their form. */
  get example(): string {
    return this.all[this.all.length >> 1]?.id ?? "";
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
    return remember(this.#holding, point, () =>
      this.around([point[0], point[1], point[0], point[1]]).filter(({ geometry }) =>
        booleanPointInPolygon(point, geometry),
      ),
    );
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
function outlineOf(rows: [ReferenceEntry, ...ReferenceEntry[]]): Lot["geometry"] {
  if (rows.length === 1) return rows[0].geometry as Lot["geometry"];
  const polygons = rows.flatMap(({ geometry }) => polygonsOf(geometry));
  const distinct = new Map(polygons.map((polygon) => [`${polygon[0]?.length} ${boxOf(polygon[0] ?? [])}`, polygon]));
  return { type: "MultiPolygon", coordinates: [...distinct.values()] };
}
