import type { Geometry, Position } from "geojson";
import sharp from "sharp";
import { sansFontFile } from "../../lib/fonts.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import { joinBounds } from "../../model/layer/layer.ts";
import type { District } from "../../model/layer/layer-filter.ts";
import type { Sql } from "../../store/db/database.ts";
import { listDistricts } from "../../store/town/districts.ts";
import { readSketch } from "../../store/town/sketch.ts";
import { type NumberedPin, SKETCH } from "./message.ts";

/** It is drawn for a screen of twice the usual density. */
const DENSITY = 2;
const MARGIN = 1.2;
/** About four blocks. */
const LEAST_HEIGHT_DEGREES = 0.005;
const PIN_RADIUS = 11;

/** A PNG of numbered pins among the town's own streets, with the reader's areas outlined. It asks no outside host. */
export async function sketchMap(sql: Sql, pins: NumberedPin[], districts: District[]): Promise<Buffer> {
  const outlined = (await listDistricts(sql)).filter(({ fileId, name }) =>
    districts.some((one) => one.fileId === fileId && one.name === name),
  );
  const boxes = [...pins.map(({ pin }) => [...pin, ...pin] as Bounds), ...outlined.map(({ bounds }) => bounds)];
  const [west, south, east, north] = framing(boxes.reduce(joinBounds, null) as Bounds);
  const place = ([lon = 0, lat = 0]: Position): number[] =>
    [((lon - west) / (east - west)) * SKETCH.width, ((north - lat) / (north - south)) * SKETCH.height].map(
      (pixels) => Math.round(pixels * 10) / 10,
    );
  const sketch = await readSketch(sql, [west, south, east, north], districts, (north - south) / SKETCH.height / 2);
  const pathOf = (geometries: Geometry[]): string =>
    geometries
      .flatMap(linesOf)
      .map((line) => `M${line.map(place).join("L")}`)
      .join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SKETCH.width} ${SKETCH.height}"
      width="${SKETCH.width * DENSITY}" height="${SKETCH.height * DENSITY}" stroke-linejoin="round">
    <rect width="100%" height="100%" fill="#f1f3f5"/>
    <path d="${pathOf(sketch.districts)}" fill="#e6fcf5" fill-rule="evenodd"/>
    <path d="${pathOf(sketch.streets)}" fill="none" stroke="#adb5bd"/>
    <path d="${pathOf(sketch.districts)}" fill="none" stroke="#087f5b" stroke-width="2"/></svg>`;
  const marks = [];
  for (const { number, pin, colour } of pins.toReversed()) {
    const [left = 0, top = 0] = place(pin).map((pixels) => Math.round((pixels - PIN_RADIUS) * DENSITY));
    marks.push({ input: await numberedMark(number, colour), left, top });
  }
  return sharp(Buffer.from(svg)).composite(marks).png({ palette: true }).toBuffer();
}

/** The box of the picture's shape around these bounds. */
function framing([west, south, east, north]: Bounds): Bounds {
  const [lon, lat] = [(west + east) / 2, (south + north) / 2];
  const widthPerHeight = SKETCH.width / SKETCH.height / Math.cos((lat * Math.PI) / 180);
  const height = Math.max(MARGIN * (north - south), (MARGIN * (east - west)) / widthPerHeight, LEAST_HEIGHT_DEGREES);
  return [lon - (height * widthPerHeight) / 2, lat - height / 2, lon + (height * widthPerHeight) / 2, lat + height / 2];
}

function linesOf(geometry: Geometry | null): Position[][] {
  if (geometry?.type === "LineString") return [geometry.coordinates];
  if (geometry?.type === "MultiLineString" || geometry?.type === "Polygon") return geometry.coordinates;
  return geometry?.type === "MultiPolygon" ? geometry.coordinates.flat() : [];
}

/** A server may have no font of its own, so the number is set in ours. */
function numberedMark(number: number, colour: string): Promise<Buffer> {
  const radius = PIN_RADIUS * DENSITY;
  const disc = `<svg xmlns="http://www.w3.org/2000/svg" width="${2 * radius}" height="${2 * radius}">
    <circle cx="${radius}" cy="${radius}" r="${radius - DENSITY}" fill="${colour}" stroke="white" stroke-width="${1.5 * DENSITY}"/></svg>`;
  const text = {
    text: `<span foreground="white">${number}</span>`,
    font: `DejaVu Sans Condensed Bold ${radius}px`,
    fontfile: sansFontFile("-Bold"),
    rgba: true,
  };
  return sharp(Buffer.from(disc))
    .composite([{ input: { text } }])
    .png()
    .toBuffer();
}
