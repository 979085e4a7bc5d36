import { maxBy } from "../lib/collections.ts";
import { groupBy } from "../lib/group-by.ts";
import type { Page } from "../page/page.ts";
import { viewOf } from "../page/view.ts";
import type { Span } from "../page/visible-text.ts";
import { gather, matchField, scopesOf } from "./assemble.ts";
import { spread } from "./collections.ts";
import { type LearnOptions, learnWrapper } from "./learn.ts";
import type { ExamplePage, Rivals } from "./learning/lesson.ts";
import type { Match } from "./rules/match.ts";
import { pageScope, type Scope } from "./rules/scope.ts";
import { spanInOriginal } from "./view-offsets.ts";
import { isNested, type Rule, type ValuePattern, type Wrapper } from "./wrapper.ts";

/** A record, by its place in its page's text, on which rules that all give the examples disagree. */
export interface Doubt extends Span {
  /** The index of its page. */
  page: number;
  field: string;
  /** What the wrapper finds there, and then what each other rule does. */
  choices: (Span & { text: string })[][];
}

const MAX_RECORDS_TRIED = 150;
const MAX_OTHER_CHOICES = 2;
/** Another value is worth a question if it is this like the examples, and at most this much less so than the wrapper's. */
const WORTH_ASKING = { minFit: 0.5, maxLag: 0.3 };

/** Learns as `learnWrapper` does, and finds on `pages`, for each field, the record whose value is least sure. */
export function learnWithDoubts(
  examples: ExamplePage[],
  pages: Page[],
  options: LearnOptions = {},
): { wrapper: Wrapper; doubts: Doubt[] } {
  const rivalsOf = new WeakMap<Rule[], Rivals>();
  const wrapper = learnWrapper(examples, { ...options, onRivals: (rules, rivals) => rivalsOf.set(rules, rivals) });
  const { record, tidy = [] } = wrapper;
  if (!record || record.each?.extent === "sequence") return { wrapper, doubts: [] };
  const views = new Map(pages.map((page) => viewOf(page, tidy)).map((view) => [view.page, view]));
  const all = [...views.keys()].map(pageScope).flatMap((scope) => (record.each ? scopesOf(record.each, scope) : scope));
  const scopes = spread(all, MAX_RECORDS_TRIED).filter(
    (scope) => gather(record.fields, scope).parts.size >= record.minFields,
  );
  const doubts = record.fields.flatMap((field): Doubt[] => {
    const rivals = isNested(field) || field.take === "joined" ? undefined : rivalsOf.get(field.rules);
    const dispute = rivals && hottestDispute(field as ValuePattern, rivals, scopes);
    const view = dispute && views.get(dispute.scope.page);
    if (!dispute || !view) return [];
    const choices = dispute.choices.map((matches) =>
      matches.map((match) => ({ text: match.text, ...spanInOriginal(view, match) })),
    );
    return [{ page: pages.indexOf(view.original), field: field.name, ...spanInOriginal(view, dispute.scope), choices }];
  });
  return { wrapper, doubts };
}

function hottestDispute(
  field: ValuePattern,
  { rules, fitOf }: Rivals,
  scopes: Scope[],
): { scope: Scope; choices: Match[][] } | undefined {
  const rivals = rules().map((rule) => ({ ...field, rules: [rule] }));
  const textOf = (matches: Match[]): string => matches.map(({ text }) => text).join("\n");
  const disputes = scopes.flatMap((scope) => {
    const own = matchField(field, scope);
    const ownFit = own.length ? fitOf(own, scope) : 0;
    const answers = groupBy(
      rivals.map((rival) => matchField(rival, scope)),
      textOf,
    );
    // A rule that finds only some of a list's items has nothing to say for itself.
    const isPart = (matches: Match[]): boolean => matches.every(({ text }) => own.some((item) => item.text === text));
    const others = [...answers.values()]
      .map(([matches]) => ({ matches, fit: isPart(matches) ? -Infinity : fitOf(matches, scope) }))
      .filter((other) => other.fit >= Math.max(WORTH_ASKING.minFit, ownFit - WORTH_ASKING.maxLag))
      .sort((a, b) => b.fit - a.fit)
      .slice(0, MAX_OTHER_CHOICES);
    return others[0]
      ? [{ scope, choices: [own, ...others.map(({ matches }) => matches)], lead: others[0].fit - ownFit }]
      : [];
  });
  return maxBy(disputes, ({ lead }) => lead);
}
