import type { Abutters } from "../model/town/abutters.ts";

export interface AbutterList extends Abutters {
  /** The day on which it was made, on the town's clocks: `2026-12-31`. */
  date: string;
}
