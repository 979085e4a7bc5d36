import type { Context } from "../../ingest/context.ts";
import { overlap } from "../../model/layer/bounds.ts";
import type { Settings } from "../../model/settings.ts";
import { firstZoomOf, type NamedImagery, type StoredImagery } from "../../model/town/imagery.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listImagery } from "../../store/town/imagery.ts";
import { referenceBounds } from "../../store/town/reference.ts";

export const USGS: NamedImagery = {
  name: "USGS",
  kind: "preset",
  origin: "basemap.nationalmap.gov",
  url: "https://basemap.nationalmap.gov/arcgis/rest/services/USGSImageryOnly/MapServer/tile/{z}/{y}/{x}",
  tileSize: 256,
  maxZoom: 16,
  attribution: "U.S. Geological Survey, National Geospatial Program",
};

const SAMPLE_NAME = "Drawn imagery";
const SETTING_NAME = "Server imagery";
export const RESERVED_NAMES: string[] = [USGS.name, SAMPLE_NAME, SETTING_NAME];
export const MAX_NAME_LENGTH = 60;
/** About where a whole town is in view. */
const TOWN_ZOOM = 12;

/** All the imagery that a map can choose. The first is the one that it opens with, unless all have a fault. */
export async function imageryCatalogue({ db, settings }: Context): Promise<NamedImagery[]> {
  const sample = await readSetting(db, "imagery");
  const isInUs = !sample && (await readSetting(db, "town"))?.country === "US";
  const all = (await listImagery(db)).map(served);
  if (sample) all.push({ ...sample, name: SAMPLE_NAME, kind: "sample", origin: "drawn by geoglean" });
  all.push(...fromSettings(settings));
  if ((await readSetting(db, "usgsOffered")) ?? isInUs) all.push(USGS);
  const first = await readSetting(db, "defaultImagery");
  const town = await referenceBounds(db);
  const rank = ({ name, missesTown, fault }: NamedImagery): number =>
    fault ? 3 : name === first ? 0 : missesTown ? 2 : 1;
  return all
    .map((one) => ({ ...one, missesTown: town && one.bounds && !overlap(town, one.bounds) }))
    .sort((a, b) => rank(a) - rank(b));
}

/** A service's tiles also come through this server, so its key stays here and it need not allow other origins. */
function served(stored: StoredImagery): NamedImagery {
  const { name, id, kind, maxZoom, bounds, attribution } = stored;
  const url = `/imagery/${encodeURIComponent(name)}/{z}/{x}/{y}?revision=${id}`;
  const tileSize = kind === "orthophoto" ? 512 : 256;
  const fault = stored.kind === "orthophoto" ? undefined : stored.fault;
  return { name, kind, origin: originOf(stored), url, tileSize, maxZoom, bounds, attribution, fault };
}

export function originOf(stored: StoredImagery): string {
  if (stored.kind !== "orthophoto") {
    const from = firstZoomOf(stored) > TOWN_ZOOM && `only from zoom ${firstZoomOf(stored)}`;
    return [new URL(stored.template).host, stored.layer, from].filter(Boolean).join(", ");
  }
  const { fileCount, pixelMetres, tileBytes } = stored;
  const size = Math.max(tileBytes / 1e6, 0.1).toLocaleString("en", { maximumFractionDigits: 1 });
  return `${fileCount} GeoTIFF${fileCount === 1 ? "" : "s"}, ${Number(pixelMetres.toPrecision(2))} m a pixel, ${size} MB of tiles`;
}

function fromSettings(settings: Settings): NamedImagery[] {
  const {
    GEOGLEAN_IMAGERY_URL: url,
    GEOGLEAN_IMAGERY_MAX_ZOOM: maxZoom,
    GEOGLEAN_IMAGERY_CREDIT: attribution,
  } = settings;
  if (!url) return [];
  return [
    { name: SETTING_NAME, kind: "setting", origin: "GEOGLEAN_IMAGERY_URL", url, tileSize: 256, maxZoom, attribution },
  ];
}
