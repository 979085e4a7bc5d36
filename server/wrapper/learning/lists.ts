import { unique } from "../collections.ts";
import type { Match } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import type { Rule } from "../wrapper.ts";
import { escapeRegex } from "./cuts/parts.ts";
import { holderOf, type Occurrence, occurrencesIn } from "./occurrences.ts";

/** A list's items where they stand in one stretch of text, and what stands between them. */
export interface Stretch {
  whole: Occurrence;
  gaps: string[];
}

const COST = { oneItem: 0.35, splitItem: 0.15 };
const GAP = /^[^\p{L}\p{N}]{0,5}(?:(?<= )(?:and|or|und|oder|et|ou|e|y|en) )?$/u;
const MAX_GAP_LENGTH = 10;
const MAX_STARTS = 4;
const LINE_BREAK = String.raw`\n`;
/** A comma or a slash inside brackets belongs to its item. */
const OUTSIDE_BRACKETS = String.raw`(?![^(\n]*\))`;
/** What is tried where no example has a second item. */
const USUAL_GAPS = ["\n", ", ", "; ", " | ", " · ", " • ", " / "];

export function stretchesIn(scope: Scope, values: string[]): Stretch[] {
  const [firsts = [], ...rest] = values.map((value) => occurrencesIn(scope, value).filter(({ hidden }) => !hidden));
  const { text } = scope.page.visible;
  return firsts.slice(0, MAX_STARTS).flatMap((first) => {
    const gaps: string[] = [];
    let { end } = first;
    for (const places of rest) {
      const next = places.find(({ start }) => isGap(text, end, start));
      if (!next) return [];
      gaps.push(text.slice(end, next.start));
      end = next.end;
    }
    const span = { start: first.start, end };
    const whole = { ...span, text: text.slice(first.start, end), node: holderOf(scope.page, span), doubt: 0 };
    return [{ whole: rest.length ? whole : first, gaps }];
  });
}

/** A pattern for what parts the items of these stretches, unless only markup does. It is in none of the items. */
export function separatorOf(stretches: Stretch[], items: string[]): string | undefined {
  const seen = unique(stretches.flatMap(({ gaps }) => gaps));
  if (seen.some((gap) => !gap.trim() && !gap.includes("\n"))) return undefined;
  const isInNoItem = (pattern: string): boolean => !items.some((item) => new RegExp(pattern, "u").test(item));
  const patterns = unique((seen.length ? seen : USUAL_GAPS).sort((a, b) => b.length - a.length).map(gapPattern));
  const kept = patterns.filter(isInNoItem).join("|");
  return kept === LINE_BREAK ? kept : kept ? `(?:${kept})${OUTSIDE_BRACKETS}` : undefined;
}

/** For each item, the first of those that run on without a break to it. A caption stands before that one alone. */
export function leadsOf(items: Match[], { page }: Scope): Match[] {
  const leads: Match[] = [];
  for (const [n, item] of items.entries()) {
    const before = items[n - 1];
    leads.push(before && isGap(page.visible.text, before.end, item.start) ? (leads[n - 1] as Match) : item);
  }
  return leads;
}

/** What a rule costs a list: for splitting what is already an item, or for never finding more items than the examples have. */
export function costAsList(rule: Rule): number {
  const isItem = /\b(a|li)(\[[^/]*)?\]?$/.test(rule.path ?? "") || rule.regex?.endsWith("</a>");
  if (rule.split === undefined) return findsOneItem(rule) ? COST.oneItem : 0;
  return isItem && rule.text === undefined ? COST.splitItem + (findsOneItem(rule) ? COST.oneItem : 0) : 0;
}

function findsOneItem({ path = "", regex, text }: Rule): boolean {
  if (text !== undefined) return /\{\d\}/.test(text);
  if (regex !== undefined) return /^\^|^\(\?<!\[\^>\]\)|\{\d+\}/.test(regex);
  return /\[(\d+|last\(\)(-1)?)\](\[self::\w+\])?$/.test(path);
}

function isGap(text: string, from: number, to: number): boolean {
  return to >= from && to - from <= MAX_GAP_LENGTH && GAP.test(text.slice(from, to));
}

function gapPattern(gap: string): string {
  if (gap === "\n") return LINE_BREAK;
  const mark = escapeRegex(gap.trim()).replace(/\s+/g, String.raw`\s+`);
  return `${/^\s/.test(gap) ? String.raw`\s` : ""}${mark}${/\s$/.test(gap) ? String.raw`\s` : ""}`;
}
