import { type AnyNode, type Element, isTag } from "domhandler";
import { markupOf, type Token } from "../rules/markup.ts";
import type { Scope } from "../rules/scope.ts";
import { escapeRegex } from "./cuts/parts.ts";
import { ANY_HEADING, type Hook, hooksOf, TAG_COST, tagCost } from "./hooks.ts";
import type { Priced } from "./lesson.ts";
import { endsLikeLabel, isWordy } from "./shape.ts";
import { lineWithin } from "./surroundings.ts";
import type { WordsCost } from "./template-words.ts";

type Piece = [source: string, cost: number];

/** Where the two kinds do equally well a path is kept: it is quicker, and does not depend on the tags nearby. */
const COST = {
  regex: 0.15,
  wholeRecord: 0.1,
  token: 0.03,
  gap: 0.15,
  ordinal: 0.45,
  label: 0.2,
  unanchored: 0.45,
  nested: 0.05,
};
/** The share of a tag's own cost that is left once an anchor stands before it, or known tags after it. */
const SHARE_OF_TAG = { anchored: 0.25, followed: 0.8 };
const TOKENS_LOOKED_AHEAD = [1, 2, 3, 5];
const MAX_TOKENS_AROUND = 7;
const MAX_TOKENS_TO_LABEL = 14;
const MAX_ORDINAL = 30;
const MAX_ANCHORS = 3;
const TEXT = "[^<]+";
/** A pattern that opened with a whole text would be tried afresh from each of its letters. */
const END_OF_TEXT = "[^>]";
const TAGS = "(?:<[^>]*>)*";

/** Regular expressions whose group is a node's content, from the tags and text on each side of it. */
export function regexesAround(node: AnyNode, scope: Scope, wordsCost: WordsCost): Priced[] {
  if (node === scope.root) return [{ rule: {}, cost: COST.regex + COST.wholeRecord }];
  const { tokens } = markupOf(scope);
  const [first, last] = [
    tokens.findIndex((token) => token.node === node),
    tokens.findLastIndex((token) => token.node === node),
  ];
  if (first < 0) return [];
  const openings = isTag(node) ? tagPatterns(node) : [["", COST.unanchored] as Piece];
  const starts = prefixesOf(tokens, first, scope, wordsCost).flatMap((prefix) =>
    openings.map((opening) => anchored(prefix, opening)),
  );
  const bodies = isTag(node) ? bodiesOf(tokens, first, last) : [[`(${TEXT})`, 0] as Piece];
  const isHeading = isTag(node) && /^h[1-5]$/.test(node.name) && scope.root !== scope.page.dom;
  const { regex: heading } = ANY_HEADING;
  return [
    ...starts.flatMap(([start, cost]) =>
      start ? bodies.map(([body, extra]) => priced(start + body, cost + extra)) : [],
    ),
    ...(isHeading ? [priced(`<${heading}\\b[^>]*>([^]*?)</${heading}>`, TAG_COST.anyHeading)] : []),
  ];
}

/** Regular expressions whose group is the node's own tag or text: the start of a record, or an attribute's owner. */
export function regexesAt(node: AnyNode, scope: Scope, wordsCost: WordsCost = () => 0): Priced[] {
  const { tokens } = markupOf(scope);
  const first = tokens.findIndex((token) => token.node === node);
  if (first < 0) return [];
  const openings = isTag(node) ? tagPatterns(node) : [[TEXT, COST.unanchored] as Piece];
  const following = TOKENS_LOOKED_AHEAD.flatMap((count) => {
    const next = tokens.slice(first + 1, first + 1 + count);
    return [false, true].map(
      (isHooked): Piece => [`(?=${next.map((token) => tokenPattern(token, isHooked)).join("")})`, count * COST.token],
    );
  });
  return openings.flatMap(([opening, cost]) => [
    ...prefixesOf(tokens, first, scope, wordsCost).map((prefix) => priced(...anchored(prefix, [`(${opening})`, cost]))),
    ...following.map(([next, extra]) => priced(`(${opening})${next}`, cost * SHARE_OF_TAG.followed + extra)),
  ]);
}

export function tagPatterns(element: Element): Piece[] {
  const name = escapeRegex(element.name);
  return [
    [plainTag(element), tagCost(element.name)],
    ...hooksOf(element).map((hook): Piece => [`<${name}${hookPattern(hook)}[^>]*>`, hook.cost]),
  ];
}

function priced(regex: string, cost: number): Priced {
  return { rule: { regex }, cost: cost + COST.regex };
}

/** A pattern is as trustworthy as its best anchor. A prefix's cost is that of its anchor and of its length. */
function anchored(prefix: Prefix, [opening, cost]: Piece): Piece {
  return [prefix.source + opening, Math.min(cost, prefix.anchor + cost * SHARE_OF_TAG.anchored) + prefix.length];
}

interface Prefix {
  source: string;
  anchor: number;
  length: number;
}

function prefixesOf(tokens: Token[], first: number, scope: Scope, wordsCost: WordsCost): Prefix[] {
  const none = { source: "", anchor: Number.POSITIVE_INFINITY, length: 0 };
  return [none, ...adjacent(tokens, first), ...labelled(tokens, first, wordsCost), ...enclosed(tokens, first, scope)];
}

/** The tokens just before, as bare tags and with their hooks. */
function adjacent(tokens: Token[], first: number): Prefix[] {
  const prefixes: Prefix[] = [];
  for (let count = 1; count <= Math.min(MAX_TOKENS_AROUND, first + 1); count++) {
    const [lead, ...rest] = tokens.slice(Math.max(first - count, 0), first);
    const tail = rest.map((token) => tokenPattern(token, false)).join("");
    const leads: Piece[] =
      lead?.kind === "open"
        ? tagPatterns(lead.node as Element)
        : [[lead?.kind === "text" && count <= first ? END_OF_TEXT : tokenPattern(lead, false), COST.unanchored]];
    for (const [source, anchor] of count > first ? leads.slice(0, 1) : leads) {
      prefixes.push({ source: (count > first ? "^" : "") + source + tail, anchor, length: count * COST.token });
    }
  }
  return prefixes;
}

/** The nearest captions, with the tags after them as they are, or as any tags. */
function labelled(tokens: Token[], first: number, wordsCost: WordsCost): Prefix[] {
  const window = tokens.slice(Math.max(first - MAX_TOKENS_TO_LABEL, 0), first);
  return window.flatMap((label, at) => {
    if (label.kind !== "text" || !isWordy(label.source) || wordsCost(label.source) === Infinity) return [];
    const between = window.slice(at + 1);
    const skipped = between.filter((token) => token.kind === "text" && /[\p{L}\p{N}]/u.test(token.source)).length;
    const words = `(?<![^>])${escapeRegex(label.source)}`;
    const anchor = (endsLikeLabel(label.source) ? 0 : COST.label) + skipped * COST.label + wordsCost(label.source);
    const exact = {
      source: words + between.map((token) => tokenPattern(token, false)).join(""),
      anchor,
      length: COST.token,
    };
    return skipped || !between.length
      ? [exact]
      : [exact, { source: `${words}(?=<)${TAGS}?`, anchor, length: COST.gap }];
  });
}

/** The first or the nth such tag after an enclosing element opens, or from the start of the record. */
function enclosed(tokens: Token[], first: number, scope: Scope): Prefix[] {
  const node = tokens[first]?.node as AnyNode;
  const around = lineWithin(node, scope).slice(0, -1).filter(isTag);
  const hooked = around.filter((element) => hooksOf(element).length).slice(-MAX_ANCHORS);
  const anchors = hooked.flatMap((element) => {
    const from = tokens.findIndex((token) => token.node === element) + 1;
    return tagPatterns(element)
      .slice(1, 3)
      .map(([source, anchor]) => ({ source, anchor, from }));
  });
  return [...anchors, { source: "^", anchor: COST.label, from: 0 }].flatMap(({ source, anchor, from }) =>
    [node, ...around.slice(-2).reverse()].filter(isTag).flatMap((counted) => {
      const at = tokens.findIndex((token) => token.node === counted);
      const count = tokens
        .slice(from, Math.max(at, from))
        .filter(({ kind, node }) => kind === "open" && (node as Element).name === counted.name).length;
      if (at < from || count > MAX_ORDINAL) return [];
      const skip = `(?:(?!${plainTag(counted)})[^])*`;
      const passed = count ? `(?:${skip}${plainTag(counted)}){${count}}` : "";
      const between = tokens.slice(at, first);
      if (between.length > MAX_TOKENS_AROUND) return [];
      const rest = between.map((token) => tokenPattern(token, false)).join("");
      return [{ source: source + passed + skip + rest, anchor, length: count ? COST.ordinal : COST.gap }];
    }),
  );
}

/** Up to the element's closing tag, passing over one level of its own kind if there is any. */
function bodiesOf(tokens: Token[], first: number, last: number): Piece[] {
  const element = tokens[first]?.node as Element;
  const [open, close] = [plainTag(element), `</${escapeRegex(element.name)}>`];
  const inner = tokens.slice(first + 1, last).filter(({ node }) => isTag(node) && node.name === element.name);
  if (!inner.length) return [[`([^]*?)${close}`, 0]];
  const flat = `(?:(?!${open}|${close})[^])`;
  const next = tokens
    .slice(last + 1, last + 3)
    .map((token) => tokenPattern(token, false))
    .join("");
  return [
    [`((?:${flat}|${open}${flat}*${close})*)${close}`, COST.nested],
    [`([^]*?)${close}${next || "$"}`, COST.gap],
  ];
}

function tokenPattern(token: Token | undefined, isHooked: boolean): string {
  if (!token) return "";
  const { kind, node, source } = token;
  if (kind === "close" && /^<\/h[1-5]>$/.test(source)) return String.raw`</h\d>`;
  if (kind !== "open") return kind === "text" ? TEXT : escapeRegex(source);
  return (isHooked && tagPatterns(node as Element)[1]?.[0]) || plainTag(node as Element);
}

function plainTag({ name }: Element): string {
  return `<${escapeRegex(name)}\\b[^>]*>`;
}

function hookPattern({ attribute, value, test }: Hook): string {
  const text = escapeRegex(value);
  if (test === "lists") return ` class="[^"]* ${text} `;
  return test === "is" ? `[^>]* ${attribute}="${text}"` : `[^>]* ${attribute}="[^"]*${text}`;
}
