import { businesses } from "./businesses.ts";
import { classifieds } from "./classifieds.ts";
import { community } from "./community.ts";
import { foodTrucks } from "./food-trucks.ts";
import { inspections } from "./inspections.ts";
import { notices } from "./notices.ts";
import { roadWorks } from "./road-works.ts";
import type { SampleSite } from "./site.ts";
import { zoningBoard } from "./zoning-board.ts";

export const SITES: SampleSite[] = [
  businesses,
  inspections,
  community,
  foodTrucks,
  classifieds,
  notices,
  zoningBoard,
  roadWorks,
];
