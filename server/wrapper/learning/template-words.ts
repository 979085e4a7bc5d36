import { tidy } from "../../page/visible-text.ts";
import { perText, unique } from "../collections.ts";
import type { Scope } from "../rules/scope.ts";
import { endsLikeLabel } from "./shape.ts";

/** What it costs a rule to rest on some words. An infinite cost rules it out. */
export type WordsCost = (words: string) => number;

/** Words that only one record has may be a rare caption, but are more often a value that was not taught. */
const COST = { unattested: 0.6, notInEveryExample: 0.25, likeAPlace: 0.35 };
/** A shorter value may be a word of a caption by chance. */
const MIN_VALUE_LENGTH = 4;

/**
 * Rules may rest on the words of the site's template, never on those of a record. `taught` holds every value of the
 * examples, and `scopes` those of the examples that have the field.
 */
export function wordsCostAmong(scopes: Scope[], taught: string[]): WordsCost {
  const pages = unique(scopes.map(({ page }) => page));
  const isList = scopes.some(({ root, page }) => root !== page.dom);
  const longestFirst = unique(taught).sort((a, b) => b.length - a.length);
  const textOf = ({ page, start, end }: Scope): string => page.visible.text.slice(start, end);
  let untaught: string | undefined;
  const outsideValues = (): string =>
    longestFirst.reduce(
      (text, value) => text.replaceAll(value, "\n"),
      unique(scopes)
        .map((scope) => tidy(textOf(scope)))
        .join("\n"),
    );
  const standsTwice = (words: string): boolean => {
    const having = pages.map(({ visible }) => visible.text).filter((text) => text.includes(words));
    return having.length > 1 || (isList && having.some((text) => text.indexOf(words) < text.lastIndexOf(words)));
  };
  return perText((spelt) => {
    const words = tidy(spelt);
    if (endsLikeLabel(words)) return 0;
    if (
      taught.some(
        (value) => value.length >= MIN_VALUE_LENGTH && ` ${words.replace(/[,;]/g, "")} `.includes(` ${value} `),
      )
    )
      return Infinity;
    if (taught.some((value) => value.includes(words))) {
      untaught ??= outsideValues();
      if (taught.includes(words) || !untaught.includes(words)) return Infinity;
    }
    if ((isList || pages.length > 1) && !standsTwice(spelt)) return COST.unattested;
    const isEverywhere = scopes.every((scope) => textOf(scope).includes(spelt));
    return (isEverywhere ? 0 : COST.notInEveryExample) + (words.includes(", ") ? COST.likeAPlace : 0);
  });
}
