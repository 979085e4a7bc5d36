import { maxBy, remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { tidy } from "../../page/visible-text.ts";
import { closedUp } from "../assemble.ts";
import { mean, perObject, perText, shareOf, sum, unique } from "../collections.ts";
import type { Match } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import { spacedText } from "../rules/text-nodes.ts";
import type { Rule, ValuePattern } from "../wrapper.ts";
import type { FieldTask } from "./candidates.ts";
import { type Contender, contendersFor, givesExamples, isRight, textsOfMatches } from "./contenders.ts";
import { type Judge, judgeBy } from "./fit.ts";
import { isAnyHeading } from "./hooks.ts";
import { Unlearnable } from "./lesson.ts";
import { lettersOf, sameText, squeeze } from "./similarity.ts";

export interface LearnedField {
  pattern: ValuePattern;
  judge: Judge;
  /** Other rules that give the examples, and score nearly as well. */
  rivals(): Rule[];
}

/** Whether another field has a better claim to a match. */
export type Claims = (match: Match, scope: Scope, fit: number) => boolean;

const COST = { ambiguity: 0.3, blank: 0.5, claimed: 1.3, shareForBackup: 0.15 };
/** A field is taught because it varies. Of the places of a value that the examples share, one that never does is the template's. */
const COST_OF_NEVER_VARYING = { once: 0.5, eachRecord: 0.3 };
/** A list's rule gains nothing by an item that fits less than this. */
const ITEM_BAR = 0.3;
/** Longer words that stand where an example has no value are no "n/a". */
const MAX_BLANK_LENGTH = 30;
const MAX_PLACES_COMPARED = 4;
const RIVALS = { maxLag: 0.7, finders: 30, cuts: 30 };
/** A rule that ranges over a whole page must be surer of each match. */
const PAGE_WIDE_BAR = 0.6;
const MIN_FIT_TO_FILL = 0.35;
/** A standby serves pages of another template, so it must not be one that finds something on any page. */
const STANDBY = { count: 2, maxCost: 0.45 };
const MAX_RULES = 6;

/**
 * Tries every rule on the examples once. The result chooses among those that pass by what they find in `others`: the
 * records that nobody labelled, or whole pages where the cases `pick`.
 */
export function prepareField(task: FieldTask): (others: Scope[], claims?: Claims) => LearnedField {
  const all = contendersFor(task).sort((a, b) => a.cost - b.cost);
  const places = byPlace(task, all).map((contenders) => ({ contenders, judge: judgeFor(task, contenders) }));
  return (others, claims = () => false) => {
    const options = places.map(({ contenders, judge }) => {
      const rate = raterFor(task, others, judge, claims);
      const chosen = (task.isList ? coverLists : coverValues)(task, contenders, rate);
      return { rate, chosen, judge, first: chosen[0] as Contender };
    });
    const { rate, chosen, judge } = maxBy(options, ({ rate, first }) => {
      const texts = first.matchesIn(others).flatMap((found) => textsOfMatches(found.slice(0, 1)));
      const { once, eachRecord } = COST_OF_NEVER_VARYING;
      return rate.score(first) - (unique(texts).length === 1 ? once + eachRecord * texts.length : 0);
    }) as (typeof options)[number];
    const rivals = (): Rule[] => rivalsOf(task, all, chosen, rate);
    return { pattern: patternOf(task, chosen, rate, judge), judge, rivals };
  };
}

/** A value that is the same in every example may stand in several places. Each then has its own rules and its own judge. */
function byPlace(task: FieldTask, contenders: Contender[]): Contender[][] {
  if (task.isList || !task.cases.some(({ neighbours }) => neighbours)) return [contenders];
  const whole = contenders.filter((contender) => givesExamples(task, contender));
  const places = groupBy(whole, ({ taught }) => taught.map(([first]) => first?.start).join());
  return places.size > 1 ? [...places.values()].slice(0, MAX_PLACES_COMPARED) : [contenders];
}

/** The best few ways to the text, and the best few ways to cut it. */
function rivalsOf(task: FieldTask, contenders: Contender[], chosen: Contender[], rate: Rater): Rule[] {
  const least = rate.score(chosen[0] as Contender) - RIVALS.maxLag;
  const close = contenders.filter((contender) => givesExamples(task, contender) && rate.score(contender) >= least);
  const firstOfEach = (keyOf: (rule: Rule) => string, count: number): Rule[] =>
    [...groupBy(close, ({ rule }) => keyOf(rule)).values()].slice(0, count).map(([{ rule }]) => rule);
  return unique([
    ...firstOfEach(({ path, regex }) => `${path} ${regex}`, RIVALS.finders),
    ...firstOfEach(({ text, split }) => `${text} ${split}`, RIVALS.cuts),
  ]);
}

interface Rater {
  score(contender: Contender): number;
  /** The fit of what it finds in each of the other records, or `undefined` where it finds nothing. */
  fits(contender: Contender): (number | undefined)[];
  /** What it finds in a case, less placeholders. */
  answer(contender: Contender, n: number): Match[];
  blanks(contender: Contender): string[];
}

/** The examples are described as the cheapest of the best rules sees them, which settles a value that stands twice. */
function judgeFor({ name, cases, taught, isList }: FieldTask, contenders: Contender[]): Judge {
  const hits = (found: Match[][]): { match: Match; scope: Scope }[] =>
    cases.flatMap(({ scope, values }, n) =>
      (found[n] ?? [])
        .slice(0, values.length)
        .filter((match) => values.some((value) => sameText(value, match.text)))
        .map((match) => ({ match, scope })),
    );
  const best = maxBy(unique(contenders.map((contender) => contender.taught)), (found) => hits(found).length);
  if (!best) throw new Unlearnable(`no rule finds the ${name} of any example`);
  const sightings = hits(best);
  for (const [n, { scope }] of cases.entries()) {
    if (sightings.some((sighting) => sighting.scope === scope)) continue;
    const own = contenders.find(
      (contender) =>
        contender.taught[n]?.[0] && isRight(contender.taught[n].slice(0, 1), cases[n]?.values.slice(0, 1) ?? []),
    );
    if (own) sightings.push({ match: own.taught[n]?.[0] as Match, scope });
  }
  return judgeBy(name, sightings, taught, isList);
}

function raterFor({ cases, isList }: FieldTask, others: Scope[], judge: Judge, claims: Claims): Rater {
  const isPageWide = cases.some(({ pick }) => pick);
  const values = cases.flatMap((taught) => taught.values);
  const isPlaceholder = (text: string): boolean =>
    !values.some((value) => sameText(value, text)) &&
    (!lettersOf(text) || (!isList && !/\d/.test(text) && text.length < MAX_BLANK_LENGTH));
  const blanksIn = perObject((taught: Match[][]) =>
    unique(
      taught.flatMap((found, n) =>
        isList ? textsOfMatches(found) : cases[n]?.values.length ? [] : textsOfMatches(found.slice(0, 1)),
      ),
    ).filter(isPlaceholder),
  );
  const fitsOf = perObject((matches: Match[][]) =>
    matches.map((found, n) => {
      const scope = others[n] as Scope;
      const taken = isList || isPageWide ? found.filter((match) => lettersOf(match.text)) : found.slice(0, 1);
      const bar = isPageWide ? PAGE_WIDE_BAR : isList ? ITEM_BAR : 0;
      const fits = judge
        .fits(taken, scope)
        .map((fit, at) => fit - (claims(taken[at] as Match, scope, fit) ? COST.claimed : 0) - bar);
      return fits.length ? sum(fits) : undefined;
    }),
  );
  const ambiguity = perObject((taught: Match[][]) =>
    isList ? 0 : shareOf(taught, (found) => unique(textsOfMatches(found)).length > 1),
  );
  const blanks = ({ taught }: Contender): string[] => blanksIn(taught);
  const fits = (contender: Contender): (number | undefined)[] => fitsOf(contender.matchesIn(others));
  return {
    fits,
    blanks,
    score: (contender) =>
      sum(fits(contender).map((fit) => fit ?? 0)) -
      contender.cost -
      COST.ambiguity * ambiguity(contender.taught) -
      COST.blank * blanks(contender).filter(lettersOf).length,
    answer: (contender, n) =>
      (contender.taught[n] ?? [])
        .slice(0, isList ? undefined : 1)
        .filter((match) => !blanks(contender).includes(tidy(match.text))),
  };
}

/** Each rule in turn must be right or silent on the examples that those before it left unanswered. */
function coverValues(task: FieldTask, contenders: Contender[], rate: Rater): Contender[] {
  const chosen: Contender[] = [];
  let open = task.cases.map((_, n) => n);
  const valuesOf = (n: number): string[] => task.cases[n]?.values ?? [];
  while (open.some((n) => valuesOf(n).length)) {
    const best = bestGain(contenders, (contender) => {
      const answered = open.filter((n) => rate.answer(contender, n).length);
      return answered.every((n) => isRight(rate.answer(contender, n), valuesOf(n))) ? answered.length : 0;
    });
    if (!best.length || chosen.length === MAX_RULES) throw failure(task, contenders, rate);
    const ranked = best
      .map((contender) => ({ contender, score: rate.score(contender) }))
      .sort((a, b) => b.score - a.score)
      .map(({ contender }) => contender);
    const first = ranked[0] as Contender;
    open = open.filter((n) => !rate.answer(first, n).length);
    const isOnly = !chosen.length && !open.some((n) => valuesOf(n).length) && !task.cases.some(({ pick }) => pick);
    chosen.push(first, ...(isOnly ? backups(task, ranked, rate) : []));
    // A featured record on a later page may have its title in a heading of another level.
    const anyHeading = isOnly && ranked.find(({ rule }) => isAnyHeading(rule));
    if (anyHeading && !chosen.includes(anyHeading) && rate.fits(anyHeading).every((fit) => (fit ?? 1) > 0))
      chosen.push(anyHeading);
  }
  return chosen;
}

/** Rules are added until they have every item, and none may bring in a stranger. */
function coverLists(task: FieldTask, contenders: Contender[], rate: Rater): Contender[] {
  const chosen: Contender[] = [];
  const wanted = task.cases.flatMap(({ values }, n) => values.map((value) => `${n} ${squeeze(value)}`));
  const keysOf = (contender: Contender): string[] =>
    task.cases.flatMap((_, n) => rate.answer(contender, n).map((match) => `${n} ${squeeze(match.text)}`));
  const hasRepeats = unique(wanted).length < wanted.length;
  for (let open = wanted; open.length; ) {
    const best = bestGain(contenders, (contender) => {
      const left = [...open];
      const keys = hasRepeats ? keysOf(contender) : unique(keysOf(contender));
      const gain = keys.filter((key) => left.includes(key) && left.splice(left.indexOf(key), 1)).length;
      return keys.every((key) => wanted.includes(key)) && (!hasRepeats || gain === keys.length) ? gain : 0;
    });
    const next = maxBy(best, rate.score);
    if (!next || chosen.length === MAX_RULES) throw failure(task, contenders, rate);
    chosen.push(next);
    open = [...open];
    for (const key of keysOf(next)) if (open.includes(key)) open.splice(open.indexOf(key), 1);
  }
  return chosen;
}

/** The contenders with the highest gain, if any gains at all. Those that find the same are judged once. */
function bestGain(contenders: Contender[], gainOf: (contender: Contender) => number): Contender[] {
  const gains = new Map<Match[][], number>();
  const byGain = groupBy(contenders, (contender) => remember(gains, contender.taught, () => gainOf(contender)));
  const most = Math.max(0, ...byGain.keys());
  return most ? (byGain.get(most) ?? []) : [];
}

/** Rules that also reproduce the examples, for the records where the first finds nothing. */
function backups(task: FieldTask, [first, ...rest]: Contender[], rate: Rater): Contender[] {
  if (!rate.fits(first as Contender).length)
    return task.cases.every(({ values }) => values.length) ? standbys(first as Contender, rest, rate) : [];
  const added: Contender[] = [];
  let fits = rate.fits(first as Contender);
  while (added.length < STANDBY.count && fits.includes(undefined)) {
    const gainOf = (contender: Contender): number =>
      sum(
        rate.fits(contender).map((fit, n) => (fit === undefined || fits[n] !== undefined ? 0 : fit - MIN_FIT_TO_FILL)),
      ) -
      contender.cost * COST.shareForBackup;
    const next = maxBy(rest, gainOf);
    if (!next || gainOf(next) <= 0) break;
    added.push(next);
    fits = fits.map((fit, n) => fit ?? rate.fits(next)[n]);
  }
  return added;
}

function standbys(first: Contender, rest: Contender[], rate: Rater): Contender[] {
  const wordsOf = ({ rule }: Contender): string[] =>
    [rule.path, rule.regex, rule.text].flatMap((source) => wordsIn(source ?? ""));
  const [chosen, used] = [[first], wordsOf(first)];
  for (const contender of rest) {
    if (chosen.length > STANDBY.count || -rate.score(contender) > STANDBY.maxCost) break;
    const words = wordsOf(contender);
    if (!words.length || words.some((word) => used.includes(word))) continue;
    chosen.push(contender);
    used.push(...words);
  }
  return chosen.slice(1);
}

const wordsIn = perText(
  (source): string[] =>
    source
      .replace(/contains|concat|normalize-space|following-sibling|class|self|text|span|div/g, "")
      .match(/[\p{L}_-]{3,}|h\d/gu) ?? [],
);

function patternOf(
  { name, cases, isList }: FieldTask,
  chosen: Contender[],
  rate: Rater,
  { label }: Judge,
): ValuePattern {
  const blanks = unique(chosen.flatMap(rate.blanks));
  const answers = cases.map((_, n) => chosen.flatMap((contender) => rate.answer(contender, n)));
  const isDistinct = answers.some(
    (found, n) => unique(found.map(({ start }) => start)).length > (cases[n]?.values.length ?? 0),
  );
  const spacing = cases.flatMap(({ scope, values }, n) =>
    (answers[n] ?? [])
      .filter((match) => !match.hiddenIn)
      .map((match) => +values.includes(tidy(spacedText(scope.page, match))) - +values.includes(tidy(match.text))),
  );
  const isClosed = cases.some(({ values }, n) =>
    answers[n]?.some(({ text }) => !values.includes(tidy(text)) && values.includes(closedUp(tidy(text)))),
  );
  return {
    name,
    ...(label && { label }),
    ...(isList && { take: isDistinct ? "distinct" : "all" }),
    ...(mean(spacing) > 0 && { spaced: true }),
    ...(isClosed && { closed: true }),
    ...(blanks.length > 0 && { blanks }),
    rules: chosen.map(({ rule }) => rule),
  };
}

/** Says where the rule that comes closest goes wrong. */
function failure({ name, cases }: FieldTask, contenders: Contender[], rate: Rater): Unlearnable {
  const isRightOn = (contender: Contender, n: number): boolean =>
    isRight(rate.answer(contender, n), cases[n]?.values ?? []);
  const closest = bestGain(
    contenders,
    (contender) => 1 + cases.filter((_, n) => isRightOn(contender, n)).length,
  )[0] as Contender;
  const n = Math.max(
    cases.findIndex((_, at) => !isRightOn(closest, at)),
    0,
  );
  const list = (texts: string[]): string => texts.map((text) => JSON.stringify(text)).join(", ") || "nothing";
  const found = list(textsOfMatches(rate.answer(closest, n)).slice(0, 5));
  const where = `example ${n + 1} (${cases[n]?.scope.page.url})`;
  return new Unlearnable(
    `${where} has ${list(cases[n]?.values ?? [])} for ${name}, but the rule that best fits the examples finds ${found} there`,
  );
}
