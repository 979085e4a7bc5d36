import { findAddresses, withoutOverlaps } from "../../address/find-addresses.ts";
import { remember } from "../../lib/collections.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { findPhones } from "../../values/phones.ts";
import { geocode } from "../geocode.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { queryOf } from "../read/tail.ts";
import { withAddressTail } from "./address-tail.ts";
import { findKnown } from "./known-in-prose.ts";
import { findLotsAndStretches } from "./lots-and-stretches.ts";
import type { Mention } from "./mention.ts";

/**
 * Finds addresses, crossings, postcodes and phones in prose. With a gazetteer it also finds the town's named places,
 * lots and stretches, and addresses that only its street names give away, and geocodes every mention.
 */
export function geoparse(text: string, options: { country?: string; gazetteer?: Gazetteer } = {}): Mention[] {
  const { gazetteer } = options;
  const country = options.country ?? gazetteer?.town.country;
  const phones = findPhones(text, `en-${country ?? "US"}`).map(
    ({ text, start, end }): Mention => ({ type: "phone", text, start, end }),
  );
  const plain = findAddresses(text, { country });
  if (!gazetteer) return withoutOverlaps<Mention>([...phones, ...plain], text.length);
  const query = queryOf(gazetteer, text);
  const located = new Map<string, Geocoding>();
  const phrases = findLotsAndStretches(query);
  const stops = new Set(phrases.map(({ start }) => start));
  const locate = (mention: Mention): Mention => {
    const isAlone = mention.type === "phone" || mention.type === "postcode";
    const full = isAlone ? { query: mention.text, queryEnd: mention.end } : withAddressTail(query, mention, stops);
    return { ...mention, ...full, geocoding: remember(located, full.query, () => geocode(gazetteer, full.query)) };
  };
  const [found, known] = [plain.map(locate), findKnown(query).map(locate)];
  const isPinned = ({ geocoding }: Mention): boolean => geocoding?.status === "matched";
  // Where two readings overlap, the one that the reference bears out wins, and else the one that the words alone give.
  const ends = new Map(found.map(({ start, end }) => [start, end]));
  // "12 Oak" is not the address in "12 Oak Hill Road", even where the town has only an Oak Street.
  const borneOut = known.filter(
    (mention) => mention.type !== "place" && isPinned(mention) && mention.end > (ends.get(mention.start) ?? 0),
  );
  const shaped = phrases.map(locate);
  // The ends of a stretch that is in doubt are still no crossing to pin.
  const doors = found.filter((mention) => mention.type === "address" && isPinned(mention));
  return withoutOverlaps(
    [
      ...shaped.filter(isPinned),
      ...phones.map(locate),
      ...doors,
      ...shaped,
      ...found.filter(isPinned),
      ...borneOut,
      ...found,
      ...known,
    ],
    text.length,
  );
}
