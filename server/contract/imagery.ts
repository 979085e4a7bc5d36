import type { NamedImagery } from "../model/town/imagery.ts";
import type { KeptCopy } from "../model/town/kept.ts";

export interface ImageryView {
  /** Maps open with the first, unless it has a fault. */
  imagery: NamedImagery[];
  /** Those that are under way, or have failed. */
  imports: ImageryImport[];
  kept: (KeptCopy & Pick<NamedImagery, "kind" | "origin">)[];
}

export interface ImageryImport extends Stored {
  id: string;
  status: "waiting" | "running" | "done" | "failed" | "cancelled";
  /** From 0 to 1. */
  progress: number;
  error?: string;
  /** Whether the error is the files' fault. */
  isUsage?: boolean;
  /** Whether it failed only for being no newer copy of its namesake. Its tiles wait until it is answered or cancelled. */
  isQuestion?: boolean;
}

export interface Stored {
  name: string;
  /** Whether it took the place of a namesake. */
  replaced?: boolean;
}

export interface ServiceLayers {
  layers: { name: string; title: string; attribution: string; usable: boolean }[];
  /** The layer that the address itself names. */
  named?: string;
}

export interface AddedService {
  name: string;
  warning?: string;
  /** Whether it took the place of a namesake. */
  replaced?: boolean;
}
