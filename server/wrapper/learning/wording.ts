import { perObject, shareOf } from "../collections.ts";
import type { Scope } from "../rules/scope.ts";

/** What a scope that has none of the examples' wording keeps of its likeness. */
const LEAST = 0.2;
/** Any record may lack this many of the words that the examples happen to share. */
const SPARE_WORDS = 1;
const LONG_FIGURE = 4;

/** Up to 1: how much a scope has of the words, and the forms of figures, that every example has. */
export function wordedLike(taught: Scope[]): (scope: Scope) => number {
  const [first = new Set<string>(), ...rest] = taught.map(wordsOf);
  const shared = rest.length ? [...first].filter((word) => rest.every((words) => words.has(word))) : [];
  return (scope) => {
    const met = shareOf(shared, (word) => wordsOf(scope).has(word)) * shared.length;
    return LEAST + ((1 - LEAST) * (met + SPARE_WORDS)) / (shared.length + SPARE_WORDS);
  };
}

const wordsOf = perObject(({ page, start, end }: Scope) => {
  const text = page.visible.text.slice(start, end).replace(/\d+/g, ({ length }) => (length > LONG_FIGURE ? "99" : "9"));
  return new Set(text.toLowerCase().match(/[\p{L}\d]+(?:[-/.][\p{L}\d]+)*/gu));
});
