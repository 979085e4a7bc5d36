import type { Element } from "domhandler";
import { classesOf } from "../../page/dom.ts";
import { HOOKS } from "../rules/markup.ts";
import type { Rule } from "../wrapper.ts";

/** Something about an element that may say what it is for. */
export interface Hook {
  attribute: string;
  value: string;
  /** Whether the attribute is the value, lists it among others, or only contains it. */
  test: "is" | "lists" | "contains";
  cost: number;
}

/** What it costs to name an element by each kind of thing. A cost of 1 is worth one wrong value. */
const COST = { class: 0.15, attribute: 0.1, tooltip: 0.3, endOfId: 0.2, startOfId: 0.3 };
const DOUBT = { styling: 0.25, generated: 0.2 };
export const TAG_COST = { rare: 0.15, heading: 0.3, anyHeading: 0.45, common: 0.4 };
/** A heading of any level, as a step and as a pattern. */
export const ANY_HEADING = { path: "*[self::h1 or self::h2 or self::h3 or self::h4 or self::h5]", regex: "h[1-5]" };
const MAX_CLASSES = 4;
const MAX_VALUE_LENGTH = 80;
/** Names that a build tool made up, which the next build will change. */
const GENERATED = /^(css|sc|jsx)-|\d{3}|[a-z]\d+[a-z]+\d|^_/i;
/** Names that describe a look or a state, which any element may share or lose. */
const STYLING =
  /^(col|row|clear\w*|first|last|odd|even|alt\w*|active|left|right|bold|small|flex|grid|container|(d|[mp][trblxyse]?|w|h|text|bg|font|fw|col|align|justify|items|gap|border|float)-.*)$/i;

export function hooksOf(element: Element): Hook[] {
  const classes = classesOf(element)
    .map((value): Hook => ({ attribute: "class", value, test: "lists", cost: COST.class + doubtOf(value) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_CLASSES);
  const others = HOOKS.flatMap((attribute): Hook[] => {
    const value = element.attribs[attribute];
    if (!value || value.length > MAX_VALUE_LENGTH * 2) return [];
    const cost = /^(title|alt)$/.test(attribute) ? COST.tooltip : COST.attribute;
    const whole: Hook = { attribute, value, test: "is", cost: cost + doubtOf(value) };
    // Frameworks number the ids of repeated elements, and keep the rest.
    const parts = attribute === "id" && /\d/.test(value) ? [/\D{4,}$/.exec(value), /^\D{4,}/.exec(value)] : [];
    return [
      whole,
      ...parts.flatMap((part, n): Hook[] =>
        part ? [{ attribute, value: part[0], test: "contains", cost: n ? COST.startOfId : COST.endOfId }] : [],
      ),
    ];
  });
  return [...others, ...classes].filter(({ value }) => value.length <= MAX_VALUE_LENGTH && !/['"<>\n\t]/.test(value));
}

/** A tag alone says little, unless it is one that pages use sparingly. */
export function tagCost(name: string): number {
  if (/^(h1|title|address|time|article)$/.test(name)) return TAG_COST.rare;
  return /^h\d$/.test(name) ? TAG_COST.heading : TAG_COST.common;
}

export function isAnyHeading({ path, regex }: Rule): boolean {
  return path?.includes(ANY_HEADING.path) || regex?.includes(ANY_HEADING.regex) || false;
}

export function doubtOf(name: string): number {
  return STYLING.test(name) ? DOUBT.styling : GENERATED.test(name) ? DOUBT.generated : 0;
}
