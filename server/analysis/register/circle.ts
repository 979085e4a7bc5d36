import CheapRuler from "cheap-ruler";
import KDBush from "kdbush";
import { locationsOf } from "../../model/layer/layer.ts";
import type { Location } from "../../model/town/geocoding.ts";
import type { Subject } from "../subject.ts";

/** How far off its pin may be. It is 0 unless its source blurs its points. */
export function blurOf({ listing }: Subject): number {
  return locationsOf(listing.geocoding)[0]?.blurMetres ?? 0;
}

/** The least distance between the pins of two that have any. */
export function metresBetween(one: Subject, other: Subject): number | undefined {
  const theirs = locationsOf(other.listing.geocoding);
  const gaps = locationsOf(one.listing.geocoding).flatMap((here) => theirs.map((there) => metresApart(here, there)));
  return gaps.length ? Math.min(...gaps) : undefined;
}

/** Gives a function that finds the rows which a listing may be at, because either's pin is blurred, the nearest first. */
export function circleFinder<Row extends Subject>(rows: Row[]): (subject: Subject) => Row[] {
  const pins = rows.flatMap((row) => locationsOf(row.listing.geocoding).map((location) => ({ row, location })));
  const mostBlur = rows.reduce((most, row) => Math.max(most, blurOf(row)), 0);
  let index: KDBush | undefined;
  return (subject) => {
    const [here] = locationsOf(subject.listing.geocoding);
    const blur = blurOf(subject);
    if (!here || !(blur + mostBlur)) return [];
    index ??= indexOf(pins.map(({ location }) => location));
    const box = new CheapRuler(here.lat, "meters").bufferPoint([here.lon, here.lat], blur + mostBlur);
    const inside = index.range(...box).flatMap((at) => {
      const { row, location } = pins[at] as (typeof pins)[number];
      const [metres, reach] = [metresApart(here, location), blur + blurOf(row)];
      return reach && metres <= reach ? { row, metres } : [];
    });
    return [...new Set(inside.sort((a, b) => a.metres - b.metres).map(({ row }) => row))];
  };
}

function indexOf(locations: Location[]): KDBush {
  const index = new KDBush(locations.length);
  for (const { lon, lat } of locations) index.add(lon, lat);
  return index.finish();
}

function metresApart(here: Location, there: Location): number {
  return new CheapRuler(here.lat, "meters").distance([here.lon, here.lat], [there.lon, there.lat]);
}
