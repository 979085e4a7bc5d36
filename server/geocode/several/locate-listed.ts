import type { LotMention } from "../../address/lot-mentions.ts";
import { keyAt, type TokenRange, textOf } from "../../address/tokens.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { locateLot } from "../lots/locate-lot.ts";
import { bareLot, namedLots } from "../lots/named-lots.ts";
import { type Query, type Tail, townWordsFrom } from "../read/tail.ts";
import { namesAnyTown, readTailOfPhrase } from "../read/tail-of-phrase.ts";
import { weighWordsAround } from "../read/words-around.ts";
import { VETO } from "../score/penalties.ts";
import { locateStretch } from "../stretches/locate-stretch.ts";
import { findStretches } from "../stretches/read-stretches.ts";
import type { StretchReading } from "../stretches/stretch-reading.ts";
import { joinProperties, type Property } from "./join-properties.ts";
import { type ListedAddress, listedAddresses, mayListAddresses } from "./listed-addresses.ts";

/** One of the things that a text names. */
type Piece = LotMention | StretchReading | ListedAddress;

/** Locates a text that names a lot, a stretch or several addresses. Gives nothing for one that is to be read as one address. */
export function locateListed(query: Query, locateAddress: (text: string) => Geocoding): Geocoding | undefined {
  const pieces = piecesOf(query);
  if (pieces.length === 0) return undefined;
  const { gazetteer, text, tokens } = query;
  const last = pieces.at(-1) as Piece;
  const lastTail = tailOf(query, last, tokens.length);
  const lastTown = townWordsFrom(query, endOf(last));
  const properties = pieces.flatMap((piece, at): Property[] => {
    const own = tailOf(query, piece, pieces.find(({ from }) => from > piece.from)?.from ?? tokens.length);
    // The town that ends a list is every item's.
    const isShared = !namesAnyTown(own) && namesAnyTown(lastTail);
    const tail = isShared ? { ...lastTail, unit: undefined, postcode: undefined } : own;
    const isAside = at > 0 && !isListedApart(query, piece.from);
    const doubts = weighWordsAround(query, piece).filter(({ penalty }) => penalty >= VETO);
    if ("ids" in piece)
      return piece.ids.map((id) => ({ written: id, isAside, geocoding: locateLot(gazetteer, id, tail, doubts) }));
    if ("text" in piece)
      return [
        {
          written: piece.text,
          isAside,
          geocoding: locateAddress(isShared ? `${piece.text}, ${lastTown}` : piece.text),
        },
      ];
    const geocoding = locateStretch(gazetteer, piece, tail);
    return geocoding ? [{ written: textOf(text, tokens, piece.from, piece.to), geocoding }] : [];
  });
  const [first, ...rest] = properties;
  if (!first) return undefined;
  // A lot's id says nothing of its town, so the address beside it does.
  const isElsewhere = properties.length === 2 && rest[0]?.isAside && pieces.some((piece) => "ids" in piece);
  const outside = isElsewhere && properties.find(({ geocoding }) => geocoding.reason === "outside-town");
  return outside ? outside.geocoding : joinProperties(gazetteer, [first, ...rest]);
}

/** In the order of the text. None where it is one plain address, which nearly every text is. */
export function piecesOf(query: Query): Piece[] {
  const { tokens } = query;
  const named = namedLots(query);
  const [lots, stretches] = [named.length ? named : bareLot(query), findStretches(query)];
  if (lots.length + stretches.length === 0) {
    const addresses = mayListAddresses(query) ? listedAddresses(query, { from: 0, to: tokens.length }) : [];
    return addresses.length > 1 ? addresses : [];
  }
  const isClear = ({ from, to }: TokenRange): boolean => !lots.some((lot) => lot.from < to && from < lot.to);
  const phrases = [...lots, ...stretches.filter(isClear)].sort((a, b) => a.from - b.from);
  const between = [0, ...phrases.map(({ to }) => to)].map((from, at) => ({
    from,
    to: phrases[at]?.from ?? tokens.length,
  }));
  return [...phrases, ...between.flatMap((range) => listedAddresses(query, range))].sort((a, b) => a.from - b.from);
}

function tailOf(query: Query, piece: Piece, limit: number): Tail {
  return readTailOfPhrase(query, { from: piece.from, to: endOf(piece) }, limit);
}

function endOf(piece: Piece): number {
  return "tailAt" in piece ? piece.tailAt : piece.to;
}

function isListedApart({ tokens, gazetteer }: Query, at: number): boolean {
  const isAnd = (index: number): boolean => gazetteer.vocabulary.words.and.has(keyAt(tokens, index));
  return [at, at - 1, at - 2].some((index) => isAnd(index) || tokens[index]?.gap.includes(";"));
}
