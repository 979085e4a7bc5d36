import type { Decline, RunProgress, ShownRun } from "../model/source/run.ts";
import type { Difference, ReplacedDefinition, SourceSettings } from "../model/source/source.ts";

export interface SourceHealth {
  name: string;
  layer: string;
  state:
    | "running"
    | "held"
    | "failed"
    | "discarded"
    | "incomplete"
    | "shrinking"
    | "paused"
    | "overdue"
    | "good"
    | "new";
  /** It is a file, not a site. */
  imported: boolean;
  /** It is a site, read by a wrapper or an ontology. */
  taught: boolean;
  /** Visitors or a token can read its layer. */
  shared: boolean;
  paused: boolean;
  overdue: boolean;
  schedule: string | null;
  timezone: string;
  nextRunAt: Date | null;
  /** The run that its state comes from. */
  lastRun: ShownRun | null;
  lastGoodRun: ShownRun | null;
  decline: Decline | null;
  /** Since the last good run saw the site. */
  ageSeconds: number | null;
  /** What it has on the map now. */
  features: number;
  pinned: number;
  /** The record counts of recent good runs, oldest first. */
  trend: number[];
}

export interface RunView extends ShownRun {
  progress: RunProgress;
}

/** A definition that can be put back. */
export interface EarlierDefinition extends Pick<ReplacedDefinition, "id" | "replacedAt" | "replacedBy"> {
  /** What putting it back would change. */
  differences: Difference[];
}

export interface SourceInFull {
  /** With its wrapper or ontology, under the keys of a source file. */
  definition: SourceSettings;
  fields: string[];
  /** Changes whenever the definition does. */
  revision: string;
}
