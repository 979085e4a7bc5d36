import KDBush from "kdbush";
import { minBy } from "../../lib/collections.ts";
import type { ReferenceEntry, ReferenceLayer } from "../../model/town/reference.ts";
import { middleOf } from "./areas.ts";
import type { Point, Ruler } from "./geometry.ts";
import type { Localities } from "./localities.ts";

type Attributes = Record<string, string>;

/** A town's own list has a few doors over its border. More than this share, or this number, make it a county's. */
const MIN_SHARE_ELSEWHERE = 0.02;
const MIN_DOORS_ELSEWHERE = 200;
/** Searched in turn for the door that says which town a point is in. */
const RADII_METRES = [100, 1000];

/** The towns under which the reference files its doors and segments. Where there is only one, none is ever named. */
export class Towns {
  /** Whether an address needs its town to be told from others, as in a county. */
  readonly areSeveral: boolean;
  readonly #count: number;
  readonly #entries: ReferenceEntry[] = [];
  readonly #localities: Localities;
  readonly #ruler: Ruler;
  #index?: { tree: KDBush; points: Point[] };

  constructor(layers: ReferenceLayer[], localities: Localities, ruler: Ruler) {
    this.#localities = localities;
    this.#ruler = ruler;
    const counts = new Map<string, number>();
    for (const { role, entries } of layers) {
      for (const entry of role === "doors" || role === "centrelines" ? entries : []) {
        const { town, postalTown, leftTown, rightTown } = entry.attributes;
        const names = [town ?? postalTown ?? leftTown, rightTown].filter((name) => name !== undefined);
        for (const name of names.map((one) => localities.townNamed(one))) counts.set(name, (counts.get(name) ?? 0) + 1);
        if (names.length) this.#entries.push(entry);
      }
    }
    const sizes = [...counts.values()].sort((a, b) => b - a);
    const elsewhere = sizes.slice(1).reduce((sum, size) => sum + size, 0);
    this.#count = counts.size;
    this.areSeveral = elsewhere > Math.min(MIN_DOORS_ELSEWHERE, this.#entries.length * MIN_SHARE_ELSEWHERE);
  }

  /** The town that a door or a segment gives, or else that of the nearest one that gives any. */
  of(point: Point, attributes?: Attributes): string | undefined {
    if (this.#count < 2) return undefined;
    const written = townIn(attributes) ?? townIn(this.#nearest(point)?.attributes);
    return written === undefined ? undefined : this.#localities.townNamed(written);
  }

  #nearest(point: Point): ReferenceEntry | undefined {
    this.#index ??= indexOf(this.#entries);
    const { tree, points } = this.#index;
    for (const radius of RADII_METRES) {
      const near = tree.range(...this.#ruler.bufferPoint(point, radius));
      const nearest = minBy(near, (at) => this.#ruler.distance(point, points[at] as Point));
      if (nearest !== undefined) return this.#entries[nearest];
    }
    return undefined;
  }
}

function townIn({ town, postalTown, leftTown, rightTown }: Attributes = {}): string | undefined {
  return town ?? postalTown ?? leftTown ?? rightTown;
}

function indexOf(entries: ReferenceEntry[]): { tree: KDBush; points: Point[] } {
  const points = entries.map(({ geometry }) => middleOf(geometry));
  const tree = new KDBush(points.length);
  for (const [lon, lat] of points) tree.add(lon, lat);
  return { tree: tree.finish(), points };
}
