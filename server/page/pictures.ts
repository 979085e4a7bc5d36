import type { Element } from "domhandler";

/** Where a page keeps a picture's address until a script loads it. */
const LAZY_SOURCES = ["data-src", "data-lazy-src", "data-lazy", "data-original"];
const STAND_IN = /^(data:|about:|#|$)|(placeholder|blank|spacer|lazy|loading|loader|pixel|transparent|1x1)[^/]*$/i;

export function isPictureSource(attribute: string): boolean {
  return attribute === "src" || LAZY_SOURCES.includes(attribute);
}

export function lazySourceOf({ attribs }: Element): string | undefined {
  return LAZY_SOURCES.map((name) => attribs[name]).find(Boolean);
}

/** The addresses that only hold a place: by their name, or because several different pictures wait behind them. */
export function standInsAmong(pictures: Element[]): (source: string) => boolean {
  const behind = new Map<string, Set<string>>();
  for (const picture of pictures) {
    const [{ src = "" }, lazy] = [picture.attribs, lazySourceOf(picture)];
    if (lazy) behind.set(src, (behind.get(src) ?? new Set<string>()).add(lazy));
  }
  return (source) => behind.has(source) && (STAND_IN.test(source) || (behind.get(source)?.size ?? 0) > 1);
}
