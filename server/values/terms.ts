import { maxBy, minBy } from "../lib/collections.ts";
import { groupBy } from "../lib/group-by.ts";
import type { Term } from "../model/source/run.ts";

export interface Amount {
  value: number;
  currency?: string;
  per?: Term;
}

/**
 * What a price may be for: the nouns that follow "per" or a slash, the words that say it alone, and how many of it make
 * a year. The first in the text has it, so that "$32/sq ft/yr" is no year's rent.
 */
const TERMS: Record<Term, { nouns: string; words: string; inYear: number }> = {
  "unit of area": { nouns: "sq ?\\.?(ft|m)?|square|sf|ft2?|m2", words: "psf", inYear: 0 },
  person: { nouns: "person|head|bed|room", words: "pp|pppw|pppm|ppcm", inYear: 0 },
  hour: { nouns: "hour|hr|hora|heure|stunde", words: "hourly", inYear: 2080 },
  night: {
    nouns: "night|nt|day|noite|dia|noche|nuit|jour|nacht|tag|notte",
    words: "nightly|daily|diaria|pn",
    inYear: 365,
  },
  fortnight: { nouns: "fortnight", words: "fortnightly|bi-?weekly|pf", inYear: 26 },
  "four weeks": { nouns: "(4|four)[- ]?weeks?", words: "(4|four)[- ]weekly", inYear: 13 },
  week: { nouns: "week|wk|w|semana|semaine|woche|settimana", words: "weekly|semanal|p\\.?w", inYear: 52 },
  month: {
    nouns: "(calendar )?month|mon?|mn?th|m|mes|mois|monat|mese|maand",
    words: "monthly|mensal|mensual|monatlich|mtl|p\\.?c?\\.?m",
    inYear: 12,
  },
  quarter: { nouns: "quarter|qtr", words: "quarterly", inYear: 4 },
  year: { nouns: "year|yr|annum|ano|an|jahr|anno|jaar", words: "yearly|annual(ly)?|anual|p\\.?a", inYear: 1 },
};

/** Thirty nights at a nightly rate are not a month's rent. */
const LEASES: Term[] = ["week", "fortnight", "four weeks", "month", "quarter", "year"];
const PER = "/ ?|\\b(per|an?|each|every|por|par|pro|al|ao|im) ";
const PATTERNS = Object.entries(TERMS).map(([term, { nouns, words }]) => ({
  term: term as Term,
  // "$600 week" is a rate, and "12 month lease" and "900 sq ft" are not.
  pattern: new RegExp(
    `((${PER})(${nouns})|(?<![a-z])(${words}))(?![a-z]|[- ](lease|term|contract|minimum))|(^|[$£€][\\d,.]+ ?)(${nouns})\\.?$`,
  ),
}));

/** The one currency and the one period that figures are given in. */
export interface Basis {
  currency?: string;
  per?: Term;
  /** The period of the amounts that state none. */
  unstated?: Term;
}

/** The period that words such as `$600/week` and `£950 pcm` state. */
export function termIn(text: string): Term | undefined {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  return minBy(PATTERNS, ({ pattern }) => pattern.exec(plain)?.index ?? Infinity)?.term;
}

/** Those that most of the amounts have. */
export function basisOf(amounts: Amount[]): Basis {
  const currency = commonest(amounts.flatMap((amount) => amount.currency ?? []));
  const ours = amounts.filter((amount) => (amount.currency ?? currency) === currency);
  const unstated = termOfUnstated(ours);
  return { currency, unstated, per: commonest(ours.flatMap(({ per }) => per ?? unstated ?? [])) };
}

/** An amount's value on the basis, or why it has none. */
export function onBasis(amount: Amount, basis: Basis): { value: number; converted?: true } | { otherTerms: string } {
  if (amount.currency && amount.currency !== basis.currency) return { otherTerms: `in ${amount.currency}` };
  const per = amount.per ?? basis.unstated;
  if (!per || !basis.per || per === basis.per) return { value: amount.value };
  if (!areAlike(per, basis.per)) return { otherTerms: `per ${per}` };
  return { value: Number(((amount.value * TERMS[per].inYear) / TERMS[basis.per].inYear).toFixed(2)), converted: true };
}

/**
 * It is the period that most others state, or else a month: a bare $2,400 beside "$600 a week" is a month's, and a bare
 * $650 a week's. One weekly rent among many monthly ones does not make the cheap ones weekly.
 */
function termOfUnstated(amounts: Amount[]): Term | undefined {
  const bare = amounts.flatMap(({ value, per }) => (per ? [] : value));
  const stated = amounts.flatMap(({ value, per }) => (per ? { per, yearly: value * TERMS[per].inYear } : []));
  if (bare.length === 0 || stated.length === 0) return undefined;
  const usual = middleOf(bare);
  const misfit = (term: Term): number => {
    const peers = stated.filter(({ per }) => areAlike(per, term));
    const yearly = middleOf((peers.length ? peers : stated).map((one) => one.yearly));
    return Math.abs(Math.log(yearly / TERMS[term].inYear / usual));
  };
  return minBy<Term>([commonest(stated.map(({ per }) => per)) ?? "month", "month"], misfit) ?? "month";
}

function areAlike(one: Term, other: Term): boolean {
  return one === other || (LEASES.includes(one) && LEASES.includes(other));
}

function commonest<T>(values: T[]): T | undefined {
  return maxBy(groupBy(values, (value) => value).values(), (same) => same.length)?.[0];
}

function middleOf(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] as number;
}
