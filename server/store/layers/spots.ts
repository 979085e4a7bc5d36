import type { Pins } from "../../formats/tiles/group-pins.ts";

/** Everywhere that a layer has a pin: each pinned row's own, in their order, and then those of further properties. */
export class Spots implements Pins {
  readonly lons: Float64Array;
  readonly lats: Float64Array;
  readonly #pinned: number;
  /** A row's are together, in their order. */
  readonly #otherRows: number[];

  constructor({ lons, lats }: Pins, others: [row: number, lon: number, lat: number][]) {
    const joined = (own: Float64Array, axis: 1 | 2): Float64Array =>
      others.length ? Float64Array.from([...own, ...others.map((other) => other[axis])]) : own;
    this.lons = joined(lons, 1);
    this.lats = joined(lats, 2);
    this.#pinned = lons.length;
    this.#otherRows = others.map(([row]) => row);
  }

  /** 1 for each spot whose row passes. */
  passing(rows: Uint8Array): Uint8Array {
    if (!this.#otherRows.length) return rows;
    return new Uint8Array(this.lons.length).map((_, spot) => rows[this.rowOf(spot)] as number);
  }

  /** Each once. */
  rowsAt(spots: number[]): number[] {
    return this.#otherRows.length ? [...new Set(spots.map((spot) => this.rowOf(spot)))] : spots;
  }

  /** Which of its row's further properties a spot is, from 1. */
  numberOf(spot: number): number {
    return spot - this.#pinned - this.#otherRows.indexOf(this.rowOf(spot)) + 1;
  }

  /** The other way round, with 0 for the row's own pin. */
  spotOf(row: number, number: number): number | undefined {
    const at = this.#otherRows.indexOf(row) + number - 1;
    if (!number) return row < this.#pinned ? row : undefined;
    return this.#otherRows[at] === row ? this.#pinned + at : undefined;
  }

  rowOf(spot: number): number {
    return spot < this.#pinned ? spot : (this.#otherRows[spot - this.#pinned] as number);
  }
}
