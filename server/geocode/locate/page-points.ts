import { type AnyNode, type Element, isTag } from "domhandler";
import { findAll, textContent } from "domutils";
import { findAddresses } from "../../address/find-addresses.ts";
import { firstIndexWhere } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import type { Point } from "../index/geometry.ts";

/** Coordinates that a page gives, with the text that they belong to. */
export interface PagePoint {
  points: Point[];
  text: string;
}

const HAS_DEGREES = /\d\.\d{3}/;
const DEGREES = String.raw`(-?\d{1,3}\.\d{3,})`;
const named = (names: string): RegExp =>
  new RegExp(String.raw`(?<![a-z])(?:${names})["']?\s{0,3}(?:content)?[:=]\s{0,3}["']?${DEGREES}`, "i");
const LATITUDE = named("lat|latitude|mlat");
const LONGITUDE = named("lng|lon|long|longitude|mlon");
/** Map links, `geo:` links and `geo.position` put the latitude first. */
const PAIR = new RegExp(String.raw`(?:[@=:/"]|^)\s?${DEGREES}\s?(?:[,;/]|%2C)[ +]?${DEGREES}(?!\d)`, "i");
const EMBEDDED_MAP = new RegExp(`!2d${DEGREES}!3d${DEGREES}`);
const axis = (name: string): RegExp =>
  new RegExp(`"(?:point|coord|geo|gps|map)?[ _.]?${name}[ _]?(?:coord[a-z]*)?":"${DEGREES}"`, "i");
const [X, Y] = [axis("x"), axis("y")];

/** A record's fields for latitude and longitude, its map link, or its `x` and `y`. */
export function pointInRecord(record: DataRecord): Point | undefined {
  const json = JSON.stringify(record);
  if (!HAS_DEGREES.test(json)) return undefined;
  const [x, y] = [X.exec(json)?.[1], Y.exec(json)?.[1]];
  return readPoint(json) ?? (x && y ? [Number(x), Number(y)] : undefined);
}

/** The point in a map link, a pair of numbers, or fields named for latitude and longitude. */
export function readPoint(text: string): Point | undefined {
  const [lat, lon] = [LATITUDE.exec(text)?.[1], LONGITUDE.exec(text)?.[1]];
  if (lat && lon) return [Number(lon), Number(lat)];
  const [embedded, pair] = [EMBEDDED_MAP.exec(text), PAIR.exec(text)];
  if (embedded) return [Number(embedded[1]), Number(embedded[2])];
  return pair ? [Number(pair[2]), Number(pair[1])] : undefined;
}

const read = new WeakMap<Page, PagePoint[]>();

export function pointsOf(page: Page, country: string): PagePoint[] {
  let points = read.get(page);
  if (!points) {
    const elements = HAS_DEGREES.test(page.source) ? findAll(() => true, page.dom.children) : [];
    points = [...elements.flatMap(inJsonLd), ...inAttributes(page, elements, country)];
    read.set(page, points);
  }
  return points;
}

function inJsonLd(element: Element): PagePoint[] {
  if (!/ld\+json/i.test(element.attribs.type ?? "")) return [];
  const points: PagePoint[] = [];
  try {
    JSON.parse(textContent(element), (_, item) => {
      const point = item?.geo && item.address ? readPoint(JSON.stringify(item.geo)) : undefined;
      if (point) points.push({ points: [point], text: JSON.stringify(item.address) });
      return item;
    });
  } catch {
    // Broken JSON-LD is common, and the address does without it.
  }
  return points;
}

/** A point belongs to the widest element around it that holds no more than one address. */
function inAttributes(page: Page, elements: Element[], country: string): PagePoint[] {
  const marked = elements.flatMap((element) => {
    const point = readPoint(markupOf(element));
    return point ? { element, point } : [];
  });
  if (marked.length === 0) return [];
  const { text, spans } = page.visible;
  const addresses = findAddresses(text, { country }).filter(({ type }) => type !== "postcode");
  const holdsSeveral = (node: AnyNode): boolean => {
    const { start, end } = spans.get(node) ?? { start: 0, end: node.parent ? 0 : text.length };
    return (addresses[firstIndexWhere(addresses, (address) => address.start >= start) + 1]?.start ?? end) < end;
  };
  const scopes = groupBy(marked, ({ element }) => {
    let scope: AnyNode = element;
    while (scope.parent && !holdsSeveral(scope.parent)) scope = scope.parent;
    return scope;
  });
  return [...scopes].map(([scope, within]) => {
    const span = spans.get(scope) ?? { start: 0, end: scope.parent ? 0 : text.length };
    return {
      points: within.map(({ point }) => point),
      text: holdsSeveral(scope) ? "" : text.slice(span.start, span.end),
    };
  });
}

/** An element's attributes, and those of the `<meta>` tags in it, which give latitude and longitude one apiece. */
function markupOf(element: Element): string {
  const metas = element.children.filter(isTag).filter(({ name }) => name === "meta");
  const pairs = metas.map(({ attribs }) => [attribs.itemprop ?? attribs.property ?? attribs.name, attribs.content]);
  const own =
    element.name === "meta"
      ? []
      : Object.entries(element.attribs).filter(([name]) => !/^(d|points|style|transform)$/.test(name));
  return [...own, ...pairs].map(([name, value]) => `${name}="${value}"`).join(" ");
}
