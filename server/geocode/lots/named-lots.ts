import { bareLotId, findLots, type LotMention } from "../../address/lot-mentions.ts";
import { hasDigit, keyAt } from "../../address/tokens.ts";
import type { Query } from "../read/tail.ts";
import { partsOfId } from "./lot-id.ts";
import { looksWhole } from "./lot-ids.ts";

/** Where a text names lots by a word such as `Parcel`, in a town that has lots. */
export function namedLots({ gazetteer: { lots, vocabulary }, text, tokens }: Query): LotMention[] {
  if (lots.all.length === 0) return [];
  return findLots({ text, tokens, vocabulary }).filter(
    ({ from, to, ids }) => to - from === tokens.length || ids.some((id) => looksWhole(id) || lots.ids.find(id).length),
  );
}

/** A text that is an id with no word before it: one that a lot has, or one of the same form. */
export function bareLot({ gazetteer: { lots, vocabulary }, text, tokens }: Query): LotMention[] {
  const [first, second] = [keyAt(tokens, 0), keyAt(tokens, 1)];
  // Nearly every address starts with a word, or has one after its number.
  const isAddress =
    (first.length > 2 && !hasDigit(first)) || (tokens[1]?.gap === " " && second.length > 1 && !hasDigit(second));
  const bare = isAddress || lots.all.length === 0 ? undefined : bareLotId({ text, tokens, vocabulary });
  const [id = ""] = bare?.ids ?? [];
  if (!bare || !looksWhole(id)) return [];
  const parts = partsOfId(id).length;
  const isInForm = parts > 1 && parts === partsOfId(lots.example).length && bare.to === tokens.length;
  const isPostcode = vocabulary.countries.some(({ postcode }) => postcode.test(id.replace("-", " ")));
  // "12-14, Mill Rd" is an address still.
  const hasStreet = tokens.slice(bare.to).some(({ key }) => vocabulary.sureTypes.has(key));
  return !hasStreet && (lots.ids.find(id).length > 0 || (isInForm && !isPostcode)) ? [bare] : [];
}
