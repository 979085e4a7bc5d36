import { Random } from "./random.ts";
import { addressOf } from "./sites/site.ts";
import { DOORS } from "./town/doors.ts";
import { toLonLat } from "./town/plan.ts";

export const PERMITS = { name: "issued-permits", path: "/gis/rest/services/Building_Permits/FeatureServer/0" };

const [COUNT, PAGE_SIZE, DAY_MS] = [130, 50, 86_400_000];
const WORKS = { NEW: "New building", ADD: "Addition", ROOF: "Roof", SOL: "Solar panels", DEMO: "Demolition" };
const FIELDS = [
  { name: "OBJECTID", type: "esriFieldTypeOID" },
  { name: "permit", type: "esriFieldTypeString" },
  { name: "address", type: "esriFieldTypeString" },
  {
    name: "work",
    type: "esriFieldTypeString",
    domain: { type: "codedValue", codedValues: Object.entries(WORKS).map(([code, name]) => ({ code, name })) },
  },
  { name: "cost", type: "esriFieldTypeInteger" },
  { name: "issued", type: "esriFieldTypeDate" },
];

const FEATURES = Array.from({ length: COUNT }, (_, at) => {
  const random = new Random(`permit ${at}`);
  const door = random.pick(DOORS);
  const attributes = {
    OBJECTID: at + 1,
    permit: `BP-${1000 + at}`,
    address: addressOf(door),
    work: random.pick(Object.keys(WORKS)),
    cost: random.whole(4, 240) * 500,
    issued: Date.UTC(2026, 0, 5) + 2 * at * DAY_MS,
  };
  const [x, y] = toLonLat(door.point);
  return { attributes, geometry: { x, y } };
});

/** The building department's ArcGIS layer: as much of one as a data link asks for. It has no query language. */
export function permitReply({ pathname, searchParams }: URL): object | undefined {
  if (pathname === PERMITS.path) {
    const paging = { maxRecordCount: PAGE_SIZE, advancedQueryCapabilities: { supportsPagination: true } };
    return {
      name: "Building permits",
      type: "Feature Layer",
      geometryType: "esriGeometryPoint",
      fields: FIELDS,
      ...paging,
    };
  }
  if (pathname !== `${PERMITS.path}/query`) return undefined;
  if (searchParams.get("where") !== "1=1")
    return { error: { code: 400, message: "The sample town's service takes no conditions." } };
  if (searchParams.has("returnCountOnly")) return { count: COUNT };
  const offset = Number(searchParams.get("resultOffset"));
  const features = FEATURES.slice(offset, offset + PAGE_SIZE);
  return { spatialReference: { wkid: 4326 }, features, exceededTransferLimit: offset + PAGE_SIZE < COUNT };
}
