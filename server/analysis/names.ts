import { isWithinSlips } from "../address/slips.ts";
import { wordsOf } from "../address/tokens.ts";

export interface Name {
  text: string;
  /** Without punctuation, articles or a company's form. */
  words: string[];
  /** The words run together, so that `Sun Rise` is `Sunrise`. */
  letters: string;
  /** It ends in `LLC` or the like, so the sign over the door may say something else. */
  isCompany: boolean;
}

export interface Named {
  names: Name[];
  /** Those of its names that are over the door, and no company's. */
  signs: Name[];
}

/** From the closest to the farthest. `close` is misspelt or cut short; `partial` begins with the same word. */
const LIKENESSES = ["same", "close", "partial", "different"] as const;

export type Likeness = (typeof LIKENESSES)[number];

const setOf = (words: string): Set<string> => new Set(words.split(" "));
const COMPANY_FORMS = setOf(
  "llc inc incorporated corp corporation co company ltd limited lp llp pc pllc plc ltda eireli epp sa sl srl sarl sas gmbh kg ag",
);
const FILLERS = setOf("the and & of de da do dos das del la le les el et und der die");
const SHORT_FORMS = new Map(
  Object.entries({
    ...{ saint: "st", street: "st", mount: "mt", avenue: "ave", brothers: "bros", doctor: "dr" },
    ...{ centre: "center", ctr: "center", svc: "service", svcs: "services", mkt: "market", intl: "international" },
    ...{
      square: "sq",
      road: "rd",
      boulevard: "blvd",
      heights: "hts",
      fort: "ft",
      natl: "national",
      univ: "university",
    },
    ...{ assoc: "associates", mgmt: "management", grp: "group", dept: "department", ins: "insurance", shoppe: "shop" },
  }),
);
/** `Holt Holdings LLC d/b/a Mill Café` is two names. */
const TRADING_AS = /[\s,(]+(?:d[./]?b[./]?a|t\/a|a\.k\.a|trading as|doing business as)\b[.:]?\s*/i;
const MAX_NAME_LENGTH = 200;
const MIN_STEM_LENGTH = 3;
const MIN_LENGTH_FOR_SLIP = 4;
const MIN_LENGTH_FOR_TWO_SLIPS = 8;

export function readNames(text: string): Name[] {
  return text
    .slice(0, MAX_NAME_LENGTH)
    .split(TRADING_AS)
    .flatMap((part) => {
      const all = wordsOf(part).filter((word) => !FILLERS.has(word));
      const end = Math.max(all.findLastIndex((word) => !COMPANY_FORMS.has(word)) + 1, 1);
      const words = all.slice(0, end).map((word) => SHORT_FORMS.get(word) ?? word);
      return words.length ? { text: part, words, letters: words.join(""), isCompany: end < all.length } : [];
    });
}

/** The closest that any name of one comes to any of the other. Nothing if either has none. */
export function matchNames(ones: Name[], others: Name[]): Likeness | undefined {
  let best: number = LIKENESSES.length;
  for (const one of ones) for (const other of others) best = Math.min(best, LIKENESSES.indexOf(likenessOf(one, other)));
  return LIKENESSES[best];
}

export function isSameName(likeness: Likeness | undefined): boolean {
  return likeness === "same" || likeness === "close";
}

/** The signs over two doors, where both have one: one company may run two businesses. */
export function namesToCompare(one: Named, other: Named): [Name[], Name[]] {
  return one.signs.length && other.signs.length ? [one.signs, other.signs] : [one.names, other.names];
}

/** Too little alone, but enough at one door: each word has the other's stem, as in `Owl Pizza` and `Wol Pizzeria`. */
export function areAkin(ones: Name[], others: Name[]): boolean {
  const sharesStem = (word: string, other = ""): boolean =>
    word === other ||
    (!/\d/.test(word + other) &&
      word.length >= MIN_STEM_LENGTH &&
      (isWithinSlips(word, other, 1) || word.slice(0, MIN_STEM_LENGTH + 1) === other.slice(0, MIN_STEM_LENGTH + 1)));
  const isAkin = ({ words }: Name, other: Name): boolean =>
    words.length > 1 &&
    words.length === other.words.length &&
    words.every((word, at) => sharesStem(word, other.words[at]));
  return ones.some((one) => others.some((other) => isAkin(one, other)));
}

function likenessOf(one: Name, other: Name): Likeness {
  if (one.letters === other.letters) return "same";
  const [short, long] = one.words.length <= other.words.length ? [one.words, other.words] : [other.words, one.words];
  const isWithin = short.every((word) => long.some((other) => isSameWord(word, other)));
  if (isWithin && short.length === long.length) return long.every((word) => short.includes(word)) ? "same" : "close";
  // One word is too little: "Pizza" is within every pizzeria's name.
  // A branch's number adds nothing to a name.
  if (isWithin && (short.length > 1 || /^#?\d+$/.test(long.slice(1).join("")))) return "close";
  if (short.length !== long.length && isSlipApart(one.letters, other.letters, 1)) return "close";
  return isWithin || isSameWord(short[0] ?? "", long[0] ?? "") ? "partial" : "different";
}

function isSameWord(one: string, other: string): boolean {
  const slips = Math.min(one.length, other.length) >= MIN_LENGTH_FOR_TWO_SLIPS ? 2 : 1;
  return one === other || isSlipApart(one, other, slips);
}

/** `Studio 54` is no misspelling of `Studio 55`. */
function isSlipApart(one: string, other: string, slips: number): boolean {
  const isLong = Math.max(one.length, other.length) >= MIN_LENGTH_FOR_SLIP;
  return isLong && isWithinSlips(one, other, slips) && !/\d/.test(one + other);
}
