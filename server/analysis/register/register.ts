import { remember } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import type { Standing } from "../../model/analysis/finding.ts";
import { NameIndex } from "../name-index.ts";
import type { Subject } from "../subject.ts";
import { circleFinder } from "./circle.ts";

export interface Row extends Subject {
  standing: Standing;
}

/** In a tower with more rows than this, a listing is compared only with those that share its unit or its name. */
const CROWD = 30;
/** Of the rows in a circle, a listing is compared with the nearest so many, and with any that has its number. */
const MAX_IN_CIRCLE = 100;

/** A register's rows, by each thing that a listing may share with them. */
export class Register {
  readonly hasNumbers: boolean;
  /** The rows that a blurred pin may stand for, the nearest first. */
  readonly inCircle: (subject: Subject) => Row[];
  readonly #byNumber = new Map<string, Row[]>();
  readonly #byPremises = new Map<string, Row[]>();
  readonly #crowds = new Map<Row[], { byUnit: Map<string | undefined, Row[]>; byName: NameIndex<Row> }>();
  readonly #byName: NameIndex<Row>[];

  constructor(rows: Row[]) {
    for (const row of rows) {
      for (const key of row.licences.flatMap(({ keys }) => keys)) append(this.#byNumber, key, row);
      for (const place of placesOf(row)) append(this.#byPremises, place, row);
    }
    this.inCircle = circleFinder(rows);
    this.hasNumbers = this.#byNumber.size > 0;
    // The few rows with no pin have an index of their own, in which even a common word finds them.
    const byPin = groupBy(rows, (row) => row.listing.geocoding.status === "matched");
    this.#byName = [...byPin.values()].map((some) => new NameIndex(some));
  }

  /** The rows that have the listing's number, or may be at its address. */
  beside(subject: Subject): Row[] {
    const numbered = subject.licences.flatMap(({ keys }) => keys.flatMap((key) => this.#byNumber.get(key) ?? []));
    const here = placesOf(subject).flatMap((place) => this.#thinned(this.#byPremises.get(place) ?? [], subject));
    return [...new Set([...numbered.slice(0, CROWD), ...here, ...this.inCircle(subject).slice(0, MAX_IN_CIRCLE)])];
  }

  /** The rows, anywhere, whose names may be like the listing's. */
  namesakes({ names }: Subject): Row[] {
    return this.#byName.flatMap((index) => index.like(names));
  }

  #thinned(rows: Row[], { unit, names }: Subject): Row[] {
    if (rows.length <= CROWD) return rows;
    const { byUnit, byName } = remember(this.#crowds, rows, () => ({
      byUnit: groupBy(rows, (row) => row.unit?.key),
      byName: new NameIndex(rows),
    }));
    const some = [byUnit.get(unit?.key), byUnit.get(undefined), rows].flatMap((group) => group?.slice(0, CROWD) ?? []);
    return [...some, ...byName.like(names)];
  }
}

export function placesOf({ premises, mayBeAt }: Subject): string[] {
  return premises ? [premises, ...mayBeAt] : mayBeAt;
}
