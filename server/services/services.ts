import { ARCGIS } from "./arcgis/layer.ts";
import { ARCGIS_PORTAL } from "./arcgis/portal.ts";
import { CALENDAR } from "./calendar.ts";
import { CKAN } from "./ckan.ts";
import { FEED } from "./feed.ts";
import { GOOGLE_SHEETS } from "./google-sheets.ts";
import { LEGISTAR } from "./legistar.ts";
import { OGC_FEATURES } from "./ogc-features.ts";
import { OPEN311 } from "./open311.ts";
import { OPENDATASOFT } from "./opendatasoft.ts";
import type { Service } from "./service.ts";
import { SOCRATA } from "./socrata.ts";
import { WFS } from "./wfs.ts";

/** The first that knows a link or a reply has it, so those with the loosest signs come last. */
export const SERVICES: Service[] = [
  ARCGIS,
  ARCGIS_PORTAL,
  WFS,
  OGC_FEATURES,
  OPENDATASOFT,
  LEGISTAR,
  OPEN311,
  GOOGLE_SHEETS,
  CKAN,
  SOCRATA,
  CALENDAR,
  FEED,
];

export function firstAmong<T>(ask: (service: Service) => T | undefined): { service: Service; found: T } | undefined {
  for (const service of SERVICES) {
    const found = ask(service);
    if (found) return { service, found };
  }
}
