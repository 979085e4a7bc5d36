import { type Element, isTag } from "domhandler";
import { textContent } from "domutils";
import type { Bounds } from "../model/layer/bounds.ts";
import type { TileService } from "../model/town/imagery.ts";

/** One layer that a service's capabilities list. */
export interface OfferedLayer {
  name: string;
  title: string;
  attribution: string;
  /** Missing when the layer comes in no grid or projection that the map can use. */
  service?: TileService;
  /** Other ways to its tiles, to be tried in turn if that one gives no picture. */
  fallbacks?: TileService[];
}

export const WEB_MERCATOR: RegExp = /\b(3857|900913|102100|3785)$/;

export function localName({ name }: Element): string {
  return name.slice(name.indexOf(":") + 1);
}

/** The elements at a path such as `Contents/Layer`. Services differ in their namespaces' prefixes, so those are ignored. */
export function all(from: Element | undefined, path: string): Element[] {
  const step = (parents: Element[], name: string): Element[] =>
    parents.flatMap(({ children }) => children.filter(isTag).filter((child) => localName(child) === name));
  return path.split("/").reduce(step, from ? [from] : []);
}

export function texts(from: Element | undefined, path: string): string[] {
  return all(from, path).map((element) => textContent(element).trim());
}

export function text(from: Element | undefined, path: string): string {
  return texts(from, path)[0] ?? "";
}

/** A picture that is clear where it has no data is best, and JPEG is far smaller than PNG. */
export function bestFormat(formats: string[]): string | undefined {
  const preferred = [/jpeg-png|jpgpng/i, /^image\/jpe?g/i, /^image\/png$/i, /^image\/(png|webp|gif)/i];
  return preferred.map((kind) => formats.find((format) => kind.test(format))).find(Boolean);
}

export function boundsFrom(edges: (string | undefined)[]): Bounds | undefined {
  const [west = 0, south = 0, east = 0, north = 0] = edges.map(Number);
  const isSound = west < east && south < north && Math.max(-south, north) < 91 && Math.max(-west, east) < 181;
  return isSound ? [west, south, east, north] : undefined;
}
