import type { ComparisonColumns, Pairing, Ruling } from "../model/analysis/comparison.ts";
import type { RegisterEntry } from "../model/analysis/finding.ts";
import type { Outcome } from "../model/analysis/outcomes.ts";

export interface PageOf<Item> {
  total: number;
  items: Item[];
}

export type UnlocatedRow = RegisterEntry & { why: string };

export interface ComparedLayers extends Pairing {
  /** Every meaning's field, whether named or worked out. */
  columns: ComparisonColumns;
  fields: Record<keyof Pairing, string[]>;
  registerDate: string;
  /** The town's, in which a licence's last day ends. */
  timezone: string;
}

export interface ComparisonSummary extends ComparedLayers {
  outcomes: Record<Outcome, Record<Ruling["verdict"], number>>;
  registerRows: number;
  /** The register's rows that have no pin. Each may be the licence of a listing that seems to have none. */
  unlocatedRows: number;
  /** The values of the register's status column. */
  statuses: string[];
  warnings: string[];
}
