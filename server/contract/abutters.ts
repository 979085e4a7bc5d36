import type { DatedAbutters } from "../model/town/abutter-notice.ts";

export type AbutterList = DatedAbutters;
