import { wordsOf } from "../../address/tokens.ts";
import { maxBy } from "../../lib/collections.ts";
import { locationsOf } from "../../model/layer/layer.ts";
import type { Geocoding, Location } from "../../model/town/geocoding.ts";
import { geocode } from "../geocode.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { queryOf, townWordsFrom } from "../read/tail.ts";
import { unmatched } from "../score/decide.ts";
import { SAME_PLACE_METRES } from "../score/penalties.ts";
import { joinProperties, type Property, repeats } from "../several/join-properties.ts";
import type { Mention } from "./mention.ts";

export interface Located {
  /** The text that was looked up. */
  query: string;
  geocoding: Geocoding;
}

export const PROPERTY_TYPES: Mention["type"][] = ["address", "lot", "stretch"];
/** From the most telling kinds of mention to the least. Only the first that a record has are heard. */
const MENTION_RANKS: Mention["type"][][] = [PROPERTY_TYPES, ["intersection"], ["place"], ["postcode"], ["phone"]];
const STATUS_RANKS: Geocoding["status"][] = ["matched", "ambiguous", "approximate", "unmatched"];
const MAX_RIVALS = 20;
const MAX_JOINT_LENGTH = 24;

/**
 * Where a text is, by what it mentions. Properties that it lists together are all its own. Those that it names apart may
 * be a hearing's hall or an applicant's home, and are rivals.
 */
export function fromMentions(gazetteer: Gazetteer, text: string, mentions: Mention[]): Located {
  const heard =
    MENTION_RANKS.map((kinds) => mentions.filter(({ type }) => kinds.includes(type))).find(({ length }) => length) ??
    [];
  const results = listsIn(gazetteer, text, heard).map((list) => locateList(gazetteer, text, list));
  const rank = ({ geocoding }: Located): number => STATUS_RANKS.indexOf(geocoding.status);
  const pinned = results.filter(({ geocoding }) => geocoding.status === "matched").slice(0, MAX_RIVALS);
  const distinct = pinned.filter(
    ({ geocoding }) => !pinned.some((other) => repeats(gazetteer, geocoding, other.geocoding, false)),
  );
  const best =
    maxBy(distinct, ({ geocoding }) => locationsOf(geocoding).length) ??
    results.toSorted((a, b) => rank(a) - rank(b))[0];
  if (!best) return { query: "", geocoding: unmatched("no-address") };
  const isAmong = (one: Location, known: Location[]): boolean =>
    known.some(
      ({ lon, lat, parcel }) =>
        (parcel && parcel === one.parcel) ||
        gazetteer.ruler.distance([lon, lat], [one.lon, one.lat]) <= SAME_PLACE_METRES,
    );
  const all = distinct.flatMap(({ geocoding }) => locationsOf(geocoding));
  if (all.every((one) => isAmong(one, locationsOf(best.geocoding)))) return best;
  const rivals: Location[] = [];
  for (const one of all) if (rivals.length < MAX_RIVALS && !isAmong(one, rivals)) rivals.push(one);
  const evidence = rivals.map(({ address }) => ({ note: `the text names ${address}`, penalty: 0 }));
  return {
    // A decision on this text must not reach the listings that name only one of its places.
    query: [...new Set(results.slice(0, MAX_RIVALS).map(({ query }) => query))].join("; "),
    geocoding: { status: "ambiguous", rivals, score: best.geocoding.score, reason: "several-addresses", evidence },
  };
}

/** Groups the mentions between which there is only a comma, a bracket or an "and". A new line may be another field. */
function listsIn({ vocabulary }: Gazetteer, text: string, mentions: Mention[]): Mention[][] {
  const lists: Mention[][] = [];
  for (const mention of mentions) {
    const list = lists.at(-1);
    const joint = text.slice(list?.at(-1)?.queryEnd, mention.start);
    const isSmall = (word: string): boolean => vocabulary.words.and.has(word) || vocabulary.words.lotFillers.has(word);
    const isJoined =
      joint.length <= MAX_JOINT_LENGTH &&
      !/\n|[:!?]|^\)?\.\s+[^a&]/.test(joint) &&
      /[^\s.]/.test(joint) &&
      wordsOf(joint).every(isSmall);
    if (list && isJoined && PROPERTY_TYPES.includes(mention.type)) list.push(mention);
    else lists.push([mention]);
  }
  return lists;
}

function locateList(gazetteer: Gazetteer, text: string, list: Mention[]): Located {
  const last = list.at(-1) as Mention;
  // The town that ends a list is every item's.
  const town = list.length > 1 ? townWordsFrom(queryOf(gazetteer, text.slice(last.end, last.queryEnd)), 0) : "";
  const properties = list.map((mention, at): Property => {
    const { query = "", geocoding = unmatched("no-address"), end, queryEnd, start } = mention;
    const joint = text.slice(list[at - 1]?.end ?? start, start);
    const isAside =
      at > 0 && !joint.includes(";") && !wordsOf(joint).some((word) => gazetteer.vocabulary.words.and.has(word));
    const written = town && queryEnd === end ? `${query}, ${town}` : query;
    return { written, isAside, geocoding: written === query ? geocoding : geocode(gazetteer, written) };
  });
  return {
    query: properties.map(({ written, isAside }, at) => (at === 0 ? "" : isAside ? ", " : "; ") + written).join(""),
    geocoding: joinProperties(gazetteer, properties as [Property]),
  };
}
