import { perObject } from "../collections.ts";
import { isNested, type ObjectPattern, type Rule } from "../wrapper.ts";

/** Steps that stop at the first node they find, or whose answer is kept for a whole table. */
const QUICK_STEP =
  /ancestor::table\[1\]\/\/t[dh]\[normalize-space\(\)='[^']*'\]\[1\](\/preceding-sibling::\*)?|following-sibling::(\*|\w+)\[1\](\[self::\w+\])?|self::\w+/g;
const MAX_DEEP_STEPS = 2;

/** Whether a pattern has a regular expression, or a path that could search the page again from each node it finds. */
export const mayRunAway: (pattern: ObjectPattern) => boolean = perObject(
  ({ each, fields }) =>
    [...(each?.rules ?? []), ...(each?.unless ?? [])].some(isRisky) ||
    fields.some(
      (field) => isNested(field) || field.rules.some((rule) => isRisky(rule) || (each && rule.path?.startsWith("/"))),
    ),
);

function isRisky({ path = "", regex, text, split }: Rule): boolean {
  const rest = path.replace(QUICK_STEP, "x");
  const searchesAgain = /::|\.\.|\[[^\]]*[[/]/.test(rest);
  return (regex ?? text ?? split) !== undefined || searchesAgain || rest.split("//").length - 1 > MAX_DEEP_STEPS;
}
