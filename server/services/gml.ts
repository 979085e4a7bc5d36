import type { Element } from "domhandler";
import { textContent } from "domutils";
import type { Geometry, Position } from "geojson";
import { ancestorsOf } from "../page/dom.ts";
import { allNamed, localName } from "./elements.ts";

const POSITIONS = /^(pos|posList|coordinates)$/;

/** The geometry in an element, with its axes as they are written, unless `swap`. No schema is needed, or fetched. */
export function geometryIn(holder: Element, swap: boolean): Geometry | null {
  const along = (element: Element): Position[] =>
    allNamed(element, POSITIONS).flatMap((list) => positionsOf(list, swap));
  const polygons = allNamed(holder, /^(Polygon|PolygonPatch)$/).map((one) =>
    allNamed(one, /^(Linear)?Ring$/).map(along),
  );
  if (polygons.length) return { type: "MultiPolygon", coordinates: polygons };
  const lines = allNamed(holder, /^LineString(Segment)?$/).map(along);
  if (lines.length) return { type: "MultiLineString", coordinates: lines };
  const [first, ...others] = along(holder);
  if (!first) return null;
  return others.length
    ? { type: "MultiPoint", coordinates: [first, ...others] }
    : { type: "Point", coordinates: first };
}

export function holdsGeometry(element: Element): boolean {
  return allNamed(element, POSITIONS).some((list) => list.parent !== element);
}

/** The system that a geometry names. Named in full, a system of degrees has its latitude first. */
export function systemIn(holder: Element): { crs?: string; isLatitudeFirst: boolean } {
  const [list] = allNamed(holder, POSITIONS);
  const named =
    (list ? [list, ...ancestorsOf(list)] : []).find(({ attribs }) => attribs.srsName)?.attribs.srsName ?? "";
  const code = /EPSG\D.*?(\d{4,5})$/i.exec(named)?.[1];
  const isInFull = /^urn:|\/def\/crs\//i.test(named);
  return {
    crs: code && code !== "4326" ? `EPSG:${code}` : undefined,
    isLatitudeFirst: isInFull && /^4\d{3}$/.test(code ?? ""),
  };
}

function positionsOf(list: Element, swap: boolean): Position[] {
  const text = textContent(list).trim();
  const numbers = text.split(/[\s,]+/).map(Number);
  const declared = [list, ...ancestorsOf(list)].find(({ attribs }) => attribs.srsDimension)?.attribs.srsDimension;
  const sizes: Record<string, number | undefined> = {
    pos: numbers.length,
    coordinates: text.split(/\s/)[0]?.split(",").length,
  };
  const size = Math.max(sizes[localName(list)] ?? Number(declared ?? 2), 2);
  return Array.from({ length: Math.floor(numbers.length / size) }, (_, n) => {
    const position = numbers.slice(n * size, n * size + 2);
    return swap ? position.reverse() : position;
  });
}
