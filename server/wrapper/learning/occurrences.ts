import type { AnyNode } from "domhandler";
import { remember } from "../../lib/collections.ts";
import { commonAncestor, elementsIn } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import type { Span } from "../../page/visible-text.ts";
import { tidy } from "../../page/visible-text.ts";
import { perObject, perText } from "../collections.ts";
import { type Match, regionsOf, resolveLink } from "../rules/match.ts";
import { holds, pageScope, type Scope, spanOf } from "../rules/scope.ts";
import { pieceIndexAt, piecesOf } from "../rules/text-nodes.ts";
import type { Settings } from "./lesson.ts";
import { fold, sameText } from "./similarity.ts";

/** One place where a taught value stands. */
export interface Occurrence extends Span {
  /** As the page spells it. */
  text: string;
  /** The deepest node that holds all of it. */
  node: AnyNode;
  /** Set where the value is in an attribute or the title. `from` is its place in `whole`. */
  hidden?: { attribute?: string; whole: string; from: number; link?: boolean };
  /** 0 for the whole of a node; more for a place that is less likely to be the one meant. */
  doubt: number;
}

export const DOUBT = { eachCutEdge: 0.6, insideWord: 3, respelt: 1.5, hidden: 4 };
const MIN_LENGTH_INSIDE_ATTRIBUTE = 4;
const LINKS = ["href", "src", "data-href", "data-src", "data-url"];
const NEVER_DATA = /^(class|style|srcset|sizes|width|height|colspan|rowspan|tabindex|border|cell\w+)$/;

/** Where a value is shown, whatever its spacing, case or accents, and then the attributes that hold it. */
export function findValue(page: Page, value: string): Occurrence[] {
  return remember(foundOn(page), value, () => [...findShown(page, value), ...findHidden(page, value)]);
}

/** The likeliest places of a value in a scope. What is shown wins over what is not. */
export function occurrencesIn(scope: Scope, value: string): Occurrence[] {
  const inside = findValue(scope.page, value).filter((found) => holds(scope, found) && sameText(found.text, value));
  const shown = inside.filter((found) => !found.hidden);
  return (shown.length ? shown : inside).sort((a, b) => a.doubt - b.doubt);
}

/** The places in a scope where someone pointed at this value of this field. */
export function pointedAt(scope: Scope, field: string, value: string, { hints }: Settings): Occurrence[] {
  const own = hints.get(scope.page)?.filter((hint) => hint.field === field) ?? [];
  if (!own.length) return [];
  const isPointedAt = ({ start, end }: Span): boolean =>
    own.some((hint) => start <= hint.start + 1 && hint.start < Math.max(end, start + 1));
  return occurrencesIn(scope, value).filter(isPointedAt);
}

/** The deepest node that holds all of a span of the visible text. */
export function holderOf(page: Page, { start, end }: Span): AnyNode {
  const nodes = [start, end - 1].flatMap((offset) => piecesOf(page)[pieceIndexAt(page, offset)]?.node ?? []);
  return nodes.length ? commonAncestor(nodes) : page.dom;
}

const foundOn = perObject((_: Page) => new Map<string, Occurrence[]>());
const foldCharacter = perText(fold);

/** The folded text of a page, and the offset that each of its characters came from. */
const foldedOf = perObject((page: Page) => {
  const offsets: number[] = [];
  let text = "";
  let offset = 0;
  for (const character of page.visible.text) {
    const folded = foldCharacter(character);
    for (let unit = 0; unit < folded.length; unit++) offsets.push(offset);
    text += folded;
    offset += character.length;
  }
  return { text, offsets };
});

function findShown(page: Page, value: string): Occurrence[] {
  const { text, offsets } = foldedOf(page);
  const wanted = [...value].map(foldCharacter).join("");
  const found: Occurrence[] = [];
  for (let at = wanted ? text.indexOf(wanted) : -1; at >= 0; at = text.indexOf(wanted, at + 1)) {
    const [start, last] = [offsets[at] as number, offsets[at + wanted.length - 1] as number];
    const end = last + (/^.[\u0300-\u036F]*/su.exec(page.visible.text.slice(last, last + 8))?.[0].length ?? 1);
    const spelling = tidy(page.visible.text.slice(start, end));
    const doubt = edgeDoubt(page, start) + edgeDoubt(page, end) + (sameText(spelling, value) ? 0 : DOUBT.respelt);
    found.push({ start, end, text: spelling, node: holderOf(page, { start, end }), doubt });
  }
  return found;
}

function edgeDoubt(page: Page, offset: number): number {
  const piece = piecesOf(page)[pieceIndexAt(page, offset)];
  if (piece?.start === offset || piece?.end === offset) return 0;
  const across = page.visible.text.slice(Math.max(offset - 1, 0), offset + 1);
  return /^(\d\d|[\p{Lu}\p{Ll}]{2})$/u.test(across) ? DOUBT.insideWord : DOUBT.eachCutEdge;
}

const hiddenTextsOf = perObject((page: Page): Match[] => [
  ...regionsOf({ path: "//head/title" }, pageScope(page)),
  ...elementsIn(page.dom).flatMap((element) =>
    Object.entries(element.attribs)
      .filter(([attribute, text]) => text && !NEVER_DATA.test(attribute))
      .map(([attribute, text]) => ({ ...spanOf(page, element), text: tidy(text), attribute, hiddenIn: element })),
  ),
]);

function findHidden(page: Page, value: string): Occurrence[] {
  const isUrl = /^https?:\/\//.test(value);
  return hiddenTextsOf(page).flatMap(({ start, end, text: whole, attribute, hiddenIn }): Occurrence[] => {
    const from = value.length >= MIN_LENGTH_INSIDE_ATTRIBUTE || whole === value ? whole.indexOf(value) : -1;
    const link = isUrl && LINKS.includes(attribute ?? "") && resolveLink(whole, page) === value;
    if (from < 0 && !link) return [];
    const doubt = DOUBT.hidden + (link || whole === value ? 0 : DOUBT.eachCutEdge);
    return [{ start, end, text: value, node: hiddenIn as AnyNode, hidden: { attribute, whole, from, link }, doubt }];
  });
}
