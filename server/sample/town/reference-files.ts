import type { Geometry } from "geojson";
import { BLOCKS, DOORS } from "./doors.ts";
import { LOTS, ownerOf } from "./lots.ts";
import {
  beside,
  contains,
  LIMIT,
  line,
  NEIGHBOURHOODS,
  PARKS,
  POSTCODE,
  type Rectangle,
  ring,
  toLonLat,
  WARDS,
} from "./plan.ts";

// A town's address file always lags its buildings. Listings at these doors are interpolated.
const ONE_MISSING_IN = 17;

/** The town's reference, as files that a real town might publish. */
export function referenceFiles(): Record<string, string> {
  const doors = DOORS.filter((_, index) => index % ONE_MISSING_IN).map(({ number, street, point }) =>
    [number, street.name, POSTCODE, ...toLonLat(point)].join(","),
  );
  const centrelines = BLOCKS.map(({ street, from, to, hundred }) =>
    feature(
      { STREET: street.name, L_FROM: hundred + 1, L_TO: hundred + 99, R_FROM: hundred || 2, R_TO: hundred + 98 },
      { type: "LineString", coordinates: line(beside(street, from), beside(street, to)).map(toLonLat) },
    ),
  );
  const parcels = LOTS.map(({ map, lot, outline }) => feature({ MAP_LOT: `${map}-${lot}` }, polygon(outline)));
  const owners = LOTS.flatMap((lot) => {
    const owner = ownerOf(lot);
    return owner ? [[lot.map, lot.lot, ...Object.values(owner)].join(",")] : [];
  });
  const wards = Object.entries(WARDS).map(([WARD, outline]) =>
    feature({ WARD, DOORS: DOORS.filter(({ point }) => contains(outline, point)).length }, polygon(outline)),
  );
  return {
    "address-points.csv": ["NUMBER,STREET,ZIP,LONGITUDE,LATITUDE", ...doors, ""].join("\n"),
    "street-centrelines.geojson": collection(centrelines),
    "neighbourhoods.geojson": collection(areas(NEIGHBOURHOODS)),
    "parcels.geojson": collection(parcels),
    "assessor.csv": ["MAP,LOT,OWNER,MAIL_ADDRESS,MAIL_CITY,MAIL_STATE,MAIL_ZIP", ...owners, ""].join("\n"),
    "parks.geojson": collection(areas(PARKS)),
    "town-limit.geojson": collection([feature({}, polygon(LIMIT))]),
    "wards.geojson": collection(wards),
  };
}

function areas(named: Record<string, Rectangle>): object[] {
  return Object.entries(named).map(([name, rectangle]) => feature({ NAME: name }, polygon(rectangle)));
}

function polygon(rectangle: Rectangle): Geometry {
  return { type: "Polygon", coordinates: [ring(rectangle).map(toLonLat)] };
}

function feature(properties: object, geometry: Geometry): object {
  return { type: "Feature", properties, geometry };
}

function collection(features: object[]): string {
  return JSON.stringify({ type: "FeatureCollection", features });
}
