import { type Element, isTag } from "domhandler";
import { findAll, textContent } from "domutils";
import type { Geometry, Position } from "geojson";
import { groupBy } from "../../lib/group-by.ts";
import { UsageError } from "../../model/errors.ts";
import { unescapeText } from "../xml.ts";
import { type FeatureSet, freeName, type RawFeature } from "./feature-set.ts";
import { rootOf } from "./read-xml-rows.ts";

/** The parts of a placemark that hold a value, and the column for each. */
const PARTS: Record<string, string> = {
  name: "Name",
  description: "Description",
  address: "address",
  phoneNumber: "phone",
  snippet: "snippet",
  Snippet: "snippet",
};
const TIMES = ["when", "begin", "end"];

/** A layer for each folder of placemarks, with all their data, typed by a schema or not. */
export function readKml(name: string, xml: string): FeatureSet[] {
  const root = rootOf(name, xml);
  if (!root || tagOf(root) !== "kml") throw new UsageError(`${name} is not KML. Export it again.`);
  const placemarks = within(root, "Placemark");
  const links = within(root, "NetworkLink").length;
  if (links && !placemarks.length)
    throw new UsageError(`${name} only links to a map on the web. Export it again, with its data in it.`);
  const notes = links ? [`Maps that ${name} only links to are left out: ${links}.`] : [];
  const folders = [...groupBy(placemarks, ({ parent }) => parent as Element)].map(([folder, members]) => ({
    title: textContent(childrenOf(folder).filter((child) => tagOf(child) === "name")).trim() || "Layer",
    features: members.map(featureOf),
  }));
  // A placemark leaves out what it has no value for, yet the folders are parts of one table.
  const columns = new Set(
    folders.flatMap(({ features }) => features.flatMap((one) => Object.keys(one.properties ?? {}))),
  );
  const titles: string[] = [];
  return folders.map(({ title, features }) => {
    titles.push(freeName(title, titles));
    return { layer: titles.at(-1), features, columns: [...columns], notes };
  });
}

function featureOf(placemark: Element): RawFeature {
  const values = new Map<string, string>();
  const add = (column: string, element: Element | Element[]): void => {
    const text = unescapeText(textContent(element)).trim();
    if (values.get(column) !== text)
      values.set(values.has(column) ? freeName(column, [...values.keys()]) : column, text);
  };
  for (const element of within(placemark, "Data", "SimpleData")) {
    const column = unescapeText(element.attribs.name ?? "data");
    add(column, tagOf(element) === "Data" ? within(element, "value") : element);
  }
  for (const child of childrenOf(placemark)) {
    const tag = tagOf(child);
    if (Object.hasOwn(PARTS, tag)) add(PARTS[tag] as string, child);
    if (/^Time(Stamp|Span)$/.test(tag)) for (const time of within(child, ...TIMES)) add(tagOf(time), time);
    // Data may also be elements of the writer's own.
    const own = tag === "ExtendedData" ? childrenOf(child).filter((one) => !/^(Schema)?Data$/.test(tagOf(one))) : [];
    for (const element of own) add(tagOf(element), element);
  }
  const { id } = placemark.attribs;
  return { geometry: geometryOf(placemark), properties: Object.fromEntries(values), ...(id && { id }) };
}

/** Where shapes are mixed, as an area is with the point for its label, the largest kind stands. */
function geometryOf(placemark: Element): Geometry | null {
  const areas = within(placemark, "Polygon").map((area) => within(area, "LinearRing").map(positionsIn));
  const lines = within(placemark, "LineString", "LinearRing").map(positionsIn);
  const points = within(placemark, "Point").flatMap(positionsIn);
  const kinds = Object.entries({ Polygon: areas, LineString: lines, Point: points });
  const [type, parts = []] = kinds.find(([, shapes]) => shapes.length) ?? [];
  if (!type) return null;
  return (
    parts.length > 1 ? { type: `Multi${type}`, coordinates: parts } : { type, coordinates: parts[0] }
  ) as Geometry;
}

function positionsIn(shape: Element): Position[] {
  const tuples = textContent(within(shape, "coordinates")).split(/\s+/).join(" ").replace(/ ?, ?/g, ",").split(" ");
  return tuples.filter(Boolean).map((tuple) => tuple.split(",", 2).map(Number));
}

function within(element: Element, ...tags: string[]): Element[] {
  return findAll((inner) => tags.includes(tagOf(inner)), element.children);
}

function childrenOf(element: Element): Element[] {
  return element.children.filter(isTag);
}

function tagOf({ name }: Element): string {
  return name.slice(name.indexOf(":") + 1);
}
