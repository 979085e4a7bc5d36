/** About so many edges share a band. */
const EDGES_PER_BAND = 8;
const MAX_BANDS = 1024;

/** The rings of a polygon, or of several, with their edges in bands, so that a point is tested against only a few. */
export class Rings {
  readonly box: [minX: number, minY: number, maxX: number, maxY: number] = [Infinity, Infinity, -Infinity, -Infinity];
  /** Each edge as four numbers. */
  readonly #bands: number[][];

  /** Each ring has its x and y by turns, and ends where it starts. */
  constructor(rings: number[][]) {
    const { box } = this;
    for (const ring of rings) {
      for (const [at, value] of ring.entries()) {
        box[at % 2] = Math.min(box[at % 2] as number, value);
        box[2 + (at % 2)] = Math.max(box[2 + (at % 2)] as number, value);
      }
    }
    const edges = rings.reduce((sum, ring) => sum + ring.length / 2, 0);
    this.#bands = Array.from({ length: Math.min(Math.ceil(edges / EDGES_PER_BAND) || 1, MAX_BANDS) }, () => []);
    for (const ring of rings) {
      for (let at = 0; at + 3 < ring.length; at += 2) {
        const edge = ring.slice(at, at + 4) as [number, number, number, number];
        const last = this.#bandAt(Math.max(edge[1], edge[3]));
        for (let band = this.#bandAt(Math.min(edge[1], edge[3])); band <= last; band++)
          this.#bands[band]?.push(...edge);
      }
    }
  }

  sideOf(x: number, y: number): "inside" | "edge" | "outside" {
    const { box } = this;
    if (!(x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3])) return "outside";
    const edges = this.#bands[this.#bandAt(y)] as number[];
    let isInside = false;
    for (let at = 0; at < edges.length; at += 4) {
      const [ax, ay] = [(edges[at] as number) - x, (edges[at + 1] as number) - y];
      const [bx, by] = [(edges[at + 2] as number) - x, (edges[at + 3] as number) - y];
      const turn = ax * by - ay * bx;
      if (turn === 0 && ax * bx <= 0 && ay * by <= 0) return "edge";
      if (ay > 0 !== by > 0 && turn > 0 === by > ay) isInside = !isInside;
    }
    return isInside ? "inside" : "outside";
  }

  #bandAt(y: number): number {
    const share = (y - this.box[1]) / (this.box[3] - this.box[1]) || 0;
    return Math.min(Math.floor(share * this.#bands.length), this.#bands.length - 1);
  }
}
