import CheapRuler from "cheap-ruler";
import Flatbush from "flatbush";
import { latOf, worldX, worldY } from "../../formats/tiles/vector-tile.ts";
import type { WorldShape } from "../../formats/tiles/world-shape.ts";
import { Rings } from "../../lib/rings.ts";
import type { Spots } from "./spots.ts";

/** Where a layer's rows are: each at its shape if it has one, and otherwise at its pins. */
export interface Places {
  rowCount: number;
  spots: Spots;
  shapes: WorldShape[];
  isShaped?: Uint8Array;
}

/** For each row, the other layer's nearest row within the distance, or -1. */
export interface Nearest {
  rows: Int32Array;
  metres: Float64Array;
}

type Edge = [ax: number, ay: number, bx: number, by: number];
/** Metres to a unit of Web Mercator, across and down. They differ, since the earth is no sphere. */
type Scale = [x: number, y: number];

/** The scale is taken afresh for each step of about 400 m to the north or south. */
const SCALE_STEPS = 100_000;

/** Measures from each row to the wanted rows of another layer, or to the other rows of its own. */
export function findNearest(
  own: Places,
  other: Places,
  isWanted: Uint8Array,
  limitMetres: number,
  isSame: boolean,
): Nearest {
  const nearest = {
    rows: new Int32Array(own.rowCount).fill(-1),
    metres: new Float64Array(own.rowCount).fill(limitMetres),
  };
  const targets = new Targets(other, isWanted, nearest, isSame);
  eachPin(own, (row, x, y) => targets.measurePoint(row, x, y));
  for (const shape of own.shapes) targets.measureShape(shape);
  return nearest;
}

class Targets {
  readonly #edges: Edge[] = [];
  readonly #edgeRows: number[] = [];
  readonly #edgeTree?: Flatbush;
  readonly #areas: { row: number; rings: Rings }[];
  readonly #areaTree?: Flatbush;
  readonly #nearest: Nearest;
  readonly #isSame: boolean;
  readonly #scales = new Map<number, Scale>();

  constructor(places: Places, isWanted: Uint8Array, nearest: Nearest, isSame: boolean) {
    this.#nearest = nearest;
    this.#isSame = isSame;
    const add = (row: number, edge: Edge): void => {
      this.#edges.push(edge);
      this.#edgeRows.push(row);
    };
    const shapes = places.shapes.filter(({ row }) => isWanted[row]);
    eachPin(places, (row, x, y) => isWanted[row] && add(row, [x, y, x, y]));
    for (const shape of shapes) for (const edge of edgesOf(shape)) add(shape.row, edge);
    this.#areas = shapes
      .filter(({ isPolygon }) => isPolygon)
      .map((shape) => ({ row: shape.row, rings: ringsOf(shape) }));
    this.#edgeTree = treeOf(
      this.#edges.map(([ax, ay, bx, by]) => [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)]),
    );
    this.#areaTree = treeOf(this.#areas.map(({ rings }) => rings.box));
  }

  measurePoint(row: number, x: number, y: number): void {
    const scale = this.#scaleAt(y);
    for (const at of this.#areaTree?.search(x, y, x, y) ?? []) {
      const area = this.#areas[at] as { row: number; rings: Rings };
      if (area.rings.sideOf(x, y) !== "outside") this.#offer(row, area.row, 0);
    }
    // The nearest box gives a first distance, and only what lies within that needs a closer look.
    const reach = (this.#nearest.metres[row] as number) / scale[1];
    const isOther = this.#isSame ? (at: number): boolean => this.#edgeRows[at] !== row : undefined;
    const [first] = this.#edgeTree?.neighbors(x, y, 1, reach, isOther) ?? [];
    if (first === undefined) return;
    const point: Edge = [x, y, x, y];
    this.#offer(row, this.#edgeRows[first] as number, metresBetween(point, this.#edges[first] as Edge, scale));
    this.#measureEdge(row, point, scale);
  }

  measureShape(shape: WorldShape): void {
    const { row, left, top, right, bottom, paths, isPolygon } = shape;
    const scale = this.#scaleAt((top + bottom) / 2);
    for (const { xy, isHole } of paths) if (!isHole) this.measurePoint(row, xy[0] as number, xy[1] as number);
    const reach = (this.#nearest.metres[row] as number) / scale[1];
    if (!this.#edgeTree?.search(left - reach, top - reach, right + reach, bottom + reach).length) return;
    for (const edge of edgesOf(shape)) this.#measureEdge(row, edge, scale);
    const within = isPolygon ? this.#edgeTree.search(left, top, right, bottom) : [];
    const rings = within.length ? ringsOf(shape) : undefined;
    for (const at of within) {
      const [x, y] = this.#edges[at] as Edge;
      if (rings?.sideOf(x, y) !== "outside") this.#offer(row, this.#edgeRows[at] as number, 0);
    }
  }

  #measureEdge(row: number, edge: Edge, scale: Scale): void {
    const [ax, ay, bx, by] = edge;
    const reach = (this.#nearest.metres[row] as number) / scale[1];
    const near = this.#edgeTree?.search(
      Math.min(ax, bx) - reach,
      Math.min(ay, by) - reach,
      Math.max(ax, bx) + reach,
      Math.max(ay, by) + reach,
    );
    for (const at of near ?? [])
      this.#offer(row, this.#edgeRows[at] as number, metresBetween(edge, this.#edges[at] as Edge, scale));
  }

  #offer(row: number, other: number, metres: number): void {
    const { rows, metres: least } = this.#nearest;
    if ((this.#isSame && other === row) || metres > (least[row] as number)) return;
    if (metres === least[row] && rows[row] !== -1) return;
    rows[row] = other;
    least[row] = metres;
  }

  #scaleAt(y: number): Scale {
    const step = Math.round(y * SCALE_STEPS);
    let scale = this.#scales.get(step);
    if (!scale) {
      const latitude = latOf(step / SCALE_STEPS);
      const { kx, ky } = new CheapRuler(latitude, "meters");
      scale = [kx * 360, ky * 360 * Math.cos((latitude * Math.PI) / 180)];
      this.#scales.set(step, scale);
    }
    return scale;
  }
}

function eachPin({ spots, isShaped }: Places, visit: (row: number, x: number, y: number) => void): void {
  for (const [spot, lon] of spots.lons.entries()) {
    const row = spots.rowOf(spot);
    if (!isShaped?.[row]) visit(row, worldX(lon), worldY(spots.lats[spot] as number));
  }
}

function edgesOf({ paths }: WorldShape): Edge[] {
  return paths.flatMap(({ xy }) =>
    Array.from({ length: xy.length / 2 - 1 }, (_, at) => xy.slice(2 * at, 2 * at + 4) as Edge),
  );
}

function ringsOf({ paths }: WorldShape): Rings {
  return new Rings(paths.map(({ xy }) => xy));
}

function treeOf(boxes: Edge[]): Flatbush | undefined {
  if (boxes.length === 0) return undefined;
  const tree = new Flatbush(boxes.length);
  for (const box of boxes) tree.add(...box);
  tree.finish();
  return tree;
}

function metresBetween(one: Edge, other: Edge, scale: Scale): number {
  const [ax, ay, bx, by] = one;
  const [cx, cy, dx, dy] = other;
  if (ax === bx && ay === by) return metresToEdge(ax, ay, other, scale);
  const turn = ([px, py, qx, qy]: Edge, x: number, y: number): number => (qx - px) * (y - py) - (qy - py) * (x - px);
  if (turn(one, cx, cy) * turn(one, dx, dy) < 0 && turn(other, ax, ay) * turn(other, bx, by) < 0) return 0;
  return Math.min(
    metresToEdge(ax, ay, other, scale),
    metresToEdge(bx, by, other, scale),
    metresToEdge(cx, cy, one, scale),
    metresToEdge(dx, dy, one, scale),
  );
}

function metresToEdge(x: number, y: number, edge: Edge, scale: Scale): number {
  const east = (edge[0] - x) * scale[0];
  const south = (edge[1] - y) * scale[1];
  const across = (edge[2] - edge[0]) * scale[0];
  const down = (edge[3] - edge[1]) * scale[1];
  const share = Math.min(Math.max(-(east * across + south * down) / (across ** 2 + down ** 2) || 0, 0), 1);
  return Math.sqrt((east + across * share) ** 2 + (south + down * share) ** 2);
}
