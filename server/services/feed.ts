import type { Element } from "domhandler";
import { textContent } from "domutils";
import type { Geometry } from "geojson";
import { DateTime } from "luxon";
import type { RawFeature } from "../formats/read/feature-set.ts";
import { allNamed, childrenOf, fieldsOf, localName, plainValueOf, textOfChild } from "./elements.ts";
import { geometryIn } from "./gml.ts";
import { plainTextOf } from "./html-text.ts";
import { pointAt, type Rows, type Service } from "./service.ts";

const POSITION = /^(point|line|polygon|box|where|Point|lat|long)$/;
/** RSS's names, where Atom has another for the same thing. */
const NAMES: Record<string, string> = { guid: "id", pubDate: "published", encoded: "content" };

/** RSS and Atom. Every element of an entry is kept, since town websites put the place in ones of their own. */
export const FEED: Service = {
  name: "RSS or Atom",
  rowsIn({ xml }): Rows | undefined {
    if (!xml || !/^(rss|feed|RDF)$/.test(localName(xml))) return undefined;
    const features = allNamed(xml, /^(item|entry)$/).map(featureOf);
    const isOwn = (name: string): boolean =>
      new Set(features.map(({ properties }) => properties?.[name] ?? 0)).add(0).size > features.length;
    const columns = new Set(features.flatMap(({ properties }) => Object.keys(properties ?? {})));
    return {
      set: { features },
      title: textOfChild(allNamed(xml, /^channel$/)[0] ?? xml, "title"),
      key: [["id", "link"].find(isOwn) ?? "title"],
      address: [...columns].filter((name) => /^(location|address|venue)$/i.test(name)).slice(0, 1),
      prose: ["title", "description", "summary", "content"],
    };
  },
};

function featureOf(entry: Element): RawFeature {
  const isPosition = (part: Element): boolean => part.name.includes(":") && POSITION.test(localName(part));
  const isAside = (part: Element): boolean =>
    localName(part) === "link" && !/^(alternate)?$/.test(part.attribs.rel ?? "");
  const fields = Object.entries(
    fieldsOf(
      childrenOf(entry).filter((part) => !isPosition(part) && !isAside(part)),
      readValue,
    ),
  );
  return {
    geometry: positionOf(entry),
    properties: Object.fromEntries(fields.map(([name, value]) => [NAMES[name] ?? name, value])),
  };
}

function readValue(part: Element): unknown {
  const { href, url, label, term, type } = part.attribs;
  if (type === "xhtml") return textContent(part);
  const value = plainValueOf(part);
  if (typeof value !== "string") return textOfChild(part, "name") ?? value;
  if (!value.trim()) return href ?? url ?? label ?? term;
  const date = localName(part) === "pubDate" && DateTime.fromRFC2822(value.trim(), { setZone: true });
  return (
    (date ? date.toISO({ suppressMilliseconds: true }) : undefined) ?? (type === "text" ? value : plainTextOf(value))
  );
}

/** GeoRSS puts the latitude first. */
function positionOf(entry: Element): Geometry | null {
  const first = (name: RegExp): Element | undefined => allNamed(entry, name).find((part) => part.name.includes(":"));
  const [where, simple, lat, long] = [/^where$/, /^(point|line|polygon|box)$/, /^lat$/, /^long$/].map(first);
  if (where) return geometryIn(where, true);
  if (!simple) return lat && long ? pointAt(textContent(long), textContent(lat)) : null;
  const numbers = textContent(simple)
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const line = numbers.flatMap((latitude, at) => (at % 2 ? [] : [[numbers[at + 1] ?? Number.NaN, latitude]]));
  if (line.length === 1) return pointAt(numbers[1], numbers[0]);
  return localName(simple) === "polygon"
    ? { type: "Polygon", coordinates: [line] }
    : { type: "LineString", coordinates: line };
}
