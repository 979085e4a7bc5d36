import { type AnyNode, type Element, isTag } from "domhandler";
import { ancestorsOf, commonAncestor, elementsIn } from "../../page/dom.ts";
import { type Scope, spanOf } from "../rules/scope.ts";
import { pieceIndexAt, piecesOf, type TextPiece } from "../rules/text-nodes.ts";
import { normalizedText } from "../rules/xpath-steps.ts";
import { headerOf } from "./column-headers.ts";
import { ANY_HEADING, type Hook, hooksOf, TAG_COST, tagCost } from "./hooks.ts";
import type { Priced } from "./lesson.ts";
import { isWordy } from "./shape.ts";
import { iconBefore, isMarkedLabel, lineWithin, mayBeCaption } from "./surroundings.ts";
import type { WordsCost } from "./template-words.ts";

type Path = [source: string, cost: number];

/** What each kind of anchor costs a path. A cost of 1 is worth one wrong value. */
const ANCHOR = {
  self: 0.1,
  record: 0.25,
  body: 0.4,
  markedLabel: 0,
  heading: 0.1,
  label: 0.2,
  /** On top of that: for an element built like the value's own, and for other words between the two. */
  likeValue: 0.25,
  fartherHeading: 0.1,
  fartherLabel: 0.4,
  header: 0.08,
  icon: 0.1,
  iconFile: 0.15,
  anyTag: 0.1,
};
/** And each step from there. */
const STEP = {
  plain: 0.02,
  first: 0.1,
  position: 0.2,
  eachPosition: 0.01,
  mostPositions: 0.1,
  last: 0.24,
  lastButOne: 0.34,
  vague: 0.4,
  /** A step that names its element pays this share of the name's cost, up to that of a heading. */
  shareOfName: 0.25,
};
const MAX_FILE_NAME_LENGTH = 60;
/** So many of a value's nearest elements are anchors with no hook, may be of any tag, or may have an icon before them. */
const NEAREST = { unhooked: 3, anyTag: 2, withIcon: 3 };
const MAX_ANCHORS = 5;
const MAX_LABELS_BACK = 3;
const MAX_HEADING_BACK = 12;
const MAX_LOOSENED_STEPS = 6;
const TEXT = "text()[normalize-space()]";

/** XPaths that lead from a scope to a node, each generalised in a different way. */
export function pathsTo(node: AnyNode, scope: Scope, wordsCost: WordsCost = () => 0): Priced[] {
  const line = lineWithin(node, scope);
  if (!line.length) return [{ rule: { path: "." }, cost: ANCHOR.self }];
  const paths = [fromRoot, fromHooks, fromLabels, fromIcon, fromHeader, fromHeading].flatMap((anchor) =>
    anchor(line, scope, wordsCost),
  );
  const isPage = scope.root === scope.page.dom;
  return paths.map(([path, cost]) => ({
    rule: { path: isPage ? path.slice(1) : path.replace(/^\.\/(?!\/)/, "") },
    cost,
  }));
}

/** The steps that name an element by its tag, a class or another attribute. */
export function describe(element: Element): Path[] {
  const tag = tagOf(element);
  const hooked = hooksOf(element).flatMap((hook): Path[] => [
    [`${tag}[${conditionOf(hook)}]`, hook.cost],
    [`*[${conditionOf(hook)}]`, hook.cost + ANCHOR.anyTag],
  ]);
  return [[tag, tagCost(element.name)], ...hooked];
}

export function quote(text: string): string | undefined {
  return text.includes("'") ? (text.includes('"') ? undefined : `"${text}"`) : `'${text}'`;
}

function conditionOf({ attribute, value, test }: Hook): string {
  if (test === "lists") return `contains(concat(' ',normalize-space(@class),' '),' ${value} ')`;
  return test === "is" ? `@${attribute}='${value}'` : `contains(@${attribute},'${value}')`;
}

function fromRoot(line: AnyNode[], scope: Scope): Path[] {
  // Browsers supply a missing <html> and <body>, so no path starts at the top of a page.
  if (scope.root === scope.page.dom) {
    const top = Math.max(
      line.findLastIndex((node) => isTag(node) && /^(html|head|body)$/.test(node.name)),
      -1,
    );
    const rest = line.slice(top + 1);
    return extend([".//body", ANCHOR.body], top < 0 ? [] : rest, scope).filter(() => top >= 0 && rest.length > 0);
  }
  return extend([".", ANCHOR.record], line, scope);
}

function fromHooks(line: AnyNode[], scope: Scope): Path[] {
  const anchors = line.flatMap((node, at) => (isTag(node) && node.name !== "tbody" ? [{ node, at }] : [])).reverse();
  const hooked = anchors.filter(({ node }, n) => n < NEAREST.unhooked || hooksOf(node).length).slice(0, MAX_ANCHORS);
  return hooked.flatMap(({ node, at }, n) =>
    describe(node)
      .filter(([step]) => n < NEAREST.anyTag || !step.startsWith("*["))
      .flatMap(([step, cost]) => extend([`.//${step}`, cost], line.slice(at + 1), scope)),
  );
}

/** A record's heading, whatever its level. */
function fromHeading(line: AnyNode[], { root, page }: Scope): Path[] {
  const [heading, inner] = [line.at(-1), line.at(-2)].map((node) => node && isTag(node) && /^h[1-5]$/.test(node.name));
  if (root === page.dom || !(heading || (inner && isTag(line.at(-1) as AnyNode)))) return [];
  return [[`.//${ANY_HEADING.path}${heading ? "" : `/${stepOf(line.at(-1) as AnyNode)}`}`, TAG_COST.anyHeading]];
}

function fromLabels(line: AnyNode[], scope: Scope, wordsCost: WordsCost): Path[] {
  const node = line.at(-1) as AnyNode;
  const pieces = piecesOf(scope.page);
  const last = pieceIndexAt(scope.page, spanOf(scope.page, node).start - 1);
  const before = pieces
    .slice(Math.max(last + 1 - MAX_HEADING_BACK, 0), last + 1)
    .filter((piece) => piece.start >= scope.start)
    .reverse();
  const heading = before.find((piece) =>
    ancestorsOf(piece.node).some(({ name }) => /^(h\d|caption|legend|dt|th)$/.test(name)),
  );
  const labels = before.filter((piece, n) => (n < MAX_LABELS_BACK || piece === heading) && mayBeCaption(piece));
  return labels.flatMap((label) => {
    const isNearest = label === before.find((piece) => /[\p{L}\p{N}]/u.test(piece.text));
    const isHeading = label === heading;
    const doubt =
      isMarkedLabel(label) && isWordy(label.text) && wordsCost(label.text) < Infinity ? 0 : wordsCost(label.text);
    const kind = isMarkedLabel(label) ? ANCHOR.markedLabel : isHeading ? ANCHOR.heading : ANCHOR.label;
    const distance = isNearest ? 0 : isHeading ? ANCHOR.fartherHeading : ANCHOR.fartherLabel;
    return doubt < Infinity ? fromLabel(label, kind + distance + doubt, line, scope) : [];
  });
}

/** Up from the caption to where its branch and the value's are siblings, then across and down. */
function fromLabel(label: TextPiece, cost: number, line: AnyNode[], scope: Scope): Path[] {
  const labelLine = lineWithin(label.node, scope);
  const fork = line.findIndex((node, at) => node !== labelLine[at]);
  const [branch, target] = [labelLine[fork], line[fork]];
  const words = quote(normalizedText(label.node));
  if (!branch || !target || !words || commonAncestor([branch, target]) !== branch.parent) return [];
  const isLikeValue =
    isTag(branch) &&
    isTag(target) &&
    branch.name === target.name &&
    branch.name !== "td" &&
    branch.attribs.class === target.attribs.class;
  const climb = labelLine.length - fork - 1;
  const anchor =
    isTag(branch) && normalizedText(branch) === normalizedText(label.node)
      ? `.//${tagOf(branch)}[normalize-space()=${words}]`
      : `.//text()[normalize-space()=${words}]${"/..".repeat(climb)}`;
  return across(
    [anchor, cost + (isLikeValue && cost > ANCHOR.markedLabel ? ANCHOR.likeValue : 0)],
    branch,
    line.slice(fork),
    scope,
  );
}

function fromIcon(line: AnyNode[], scope: Scope): Path[] {
  return line.slice(-NEAREST.withIcon).flatMap((node) => {
    const icon = iconBefore(node);
    if (!icon) return [];
    const inner = elementsIn(icon)
      .slice(0, 2)
      .flatMap((child) => iconSteps(child).map(([step, cost]): Path => [`${tagOf(icon)}[.//${step}]`, cost]));
    return [...iconSteps(icon), ...inner].flatMap(([step, cost]) =>
      across([`.//${step}`, cost + ANCHOR.icon], icon, line.slice(line.indexOf(node)), scope),
    );
  });
}

function iconSteps(icon: Element): Path[] {
  const file = quote(icon.attribs.src?.split("/").at(-1)?.slice(0, MAX_FILE_NAME_LENGTH) ?? "");
  const steps = describe(icon).filter(([step]) => /^\w+\[/.test(step));
  return icon.attribs.src && file ? [...steps, [`img[contains(@src,${file})]`, ANCHOR.iconFile]] : steps;
}

/** A cell is found under its column's header, so that columns may move. */
function fromHeader(line: AnyNode[], scope: Scope): Path[] {
  const [cell] = line;
  const header = cell && isTag(scope.root) && headerOf(cell);
  const words = header && quote(normalizedText(header));
  if (!header || !words || !isTag(cell)) return [];
  const find = `ancestor::table[1]//${header.name}[normalize-space()=${words}]`;
  return extend(
    [`./*[${find}[1]][position()=count(${find}[1]/preceding-sibling::*)+1]`, ANCHOR.header],
    line.slice(1),
    scope,
  ).filter(() => cell.parent?.children.filter(isTag).every((other) => /^t[dh]$/.test(other.name)));
}

function across([anchor, cost]: Path, from: AnyNode, [target, ...rest]: AnyNode[], scope: Scope): Path[] {
  const siblings = from.parent?.children ?? [];
  const passed = siblings.slice(siblings.indexOf(from) + 1, siblings.indexOf(target as never) + 1);
  const step = stepOf(target as AnyNode);
  const position = passed.filter((sibling) => isLike(sibling, target as AnyNode)).length;
  const steps: Path[] = [
    [`${step}[${position}]`, position > 1 ? STEP.position : STEP.plain],
    [step, STEP.position],
  ];
  // Taking the very next element keeps an empty value from being filled by a later one.
  if (isTag(target as AnyNode) && passed.filter(isTag).length === 1) steps.push([`*[1][self::${step}]`, 0]);
  return steps.flatMap(([next, extra]) => extend([`${anchor}/following-sibling::${next}`, cost + extra], rest, scope));
}

/** From an anchor down a line of nodes: by tags, by positions, or straight to the last. */
function extend([anchor, cost]: Path, line: AnyNode[], scope: Scope): Path[] {
  const last = line.at(-1);
  if (!last) return [[anchor, cost]];
  const all = line.map((_, at) => at).filter((at) => !isRowGroup(line[at] as AnyNode));
  const crowded = all.filter((at) => siblingsLike(line[at] as AnyNode, scope).length > 1);
  const near = crowded.slice(-MAX_LOOSENED_STEPS);
  const choices = [
    [],
    crowded,
    all,
    ...near.map((at) => [at]),
    ...near.map((loose) => crowded.filter((at) => at !== loose)),
  ];
  const tails = choices.map((numbered) => stepsDown(line, numbered, scope));
  const [plain] = stepsDown(line, [], scope);
  const [numbered, numberedCost] = stepsDown(
    line,
    crowded.filter((at) => at < line.length - 1),
    scope,
  );
  if (crowded.includes(line.length - 1)) {
    tails.push([`${numbered}[last()]`, numberedCost + STEP.last], [`${plain}[position()>1]`, STEP.vague]);
    if (siblingsLike(last, scope).at(-2) === last)
      tails.push([`${numbered}[last()-1]`, numberedCost + STEP.lastButOne]);
  }
  if (isTag(last)) {
    const steps = describe(last).filter(([step]) => !step.startsWith("*["));
    tails.push(
      ...steps.map(
        ([step, extra]): Path => [`//${step}`, Math.min(extra, TAG_COST.heading) * STEP.shareOfName + STEP.plain],
      ),
    );
    tails.push(
      ...steps
        .slice(1)
        .map(
          ([step, extra]): Path => [
            `${plain.slice(0, plain.lastIndexOf("/"))}/${step}`,
            extra * STEP.shareOfName + STEP.plain * line.length,
          ],
        ),
    );
    if (line.length === 1) tails.push(["/*", STEP.vague], [`/*[${elementPosition(last, scope)}]`, STEP.vague]);
  }
  return tails.map(([tail, extra]) => [anchor + tail, cost + extra]);
}

/** A browser adds a `<tbody>` that the page left out, so rows are reached with `//`. */
function stepsDown(line: AnyNode[], numbered: number[], scope: Scope): Path {
  let cost = 0;
  const steps = line.map((node, at) => {
    if (isRowGroup(node) && at < line.length - 1) return "";
    const position = numbered.includes(at) ? siblingsLike(node, scope).indexOf(node) + 1 : 0;
    const later = STEP.position + Math.min(position * STEP.eachPosition, STEP.mostPositions);
    cost += STEP.plain + (position > 1 ? later : position * STEP.first);
    return `${isTag(node) && node.name === "tr" && (at > 0 || isTag(scope.root) || scope.root === scope.page.dom) ? "//" : "/"}${stepOf(node)}${position ? `[${position}]` : ""}`;
  });
  return [steps.join(""), cost];
}

function isRowGroup(node: AnyNode): boolean {
  return isTag(node) && node.name === "tbody" && node.children.some((child) => isTag(child) && child.name === "tr");
}

function siblingsOf(node: AnyNode, scope: Scope): AnyNode[] {
  return lineWithin(node, scope).length === 1 ? scope.root.children : (node.parent?.children ?? []);
}

function siblingsLike(node: AnyNode, scope: Scope): AnyNode[] {
  return siblingsOf(node, scope).filter((sibling) => isLike(sibling, node));
}

function elementPosition(node: AnyNode, scope: Scope): number {
  return (
    siblingsOf(node, scope)
      .filter(isTag)
      .indexOf(node as Element) + 1
  );
}

function isLike(sibling: AnyNode, node: AnyNode): boolean {
  if (isTag(node)) return isTag(sibling) && (sibling.name === node.name || tagOf(node) === "*");
  return sibling.type === node.type && normalizedText(sibling, 0) !== "";
}

function stepOf(node: AnyNode): string {
  return isTag(node) ? tagOf(node) : TEXT;
}

/** A name with a prefix, such as Word's `o:p`, would need a namespace. */
function tagOf({ name }: Element): string {
  return /^[a-z][\w-]*$/.test(name) ? name : "*";
}
