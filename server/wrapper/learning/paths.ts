import { type AnyNode, type Element, isTag } from "domhandler";
import { ancestorsOf, commonAncestor, elementsIn } from "../../page/dom.ts";
import { type Scope, spanOf } from "../rules/scope.ts";
import { pieceIndexAt, piecesOf, type TextPiece } from "../rules/text-nodes.ts";
import { normalizedText } from "../rules/xpath-steps.ts";
import { type Hook, hooksOf, tagCost } from "./hooks.ts";
import type { Priced } from "./lesson.ts";
import { isWordy } from "./shape.ts";
import { iconBefore, isMarkedLabel, lineWithin } from "./surroundings.ts";

type Path = [source: string, cost: number];

const COST = {
  step: 0.02,
  position: 0.2,
  markedLabel: 0,
  label: 0.2,
  siblingLabel: 0.45,
  fartherLabel: 0.2,
  header: 0.08,
  icon: 0.1,
  anyTag: 0.1,
};
const MAX_ANCHORS = 5;
const MAX_LABELS_BACK = 3;
const MAX_HEADING_BACK = 12;
const MAX_LOOSENED_STEPS = 6;
const TEXT = "text()[normalize-space()]";

/** XPaths that lead from a scope to a node, each generalised in a different way. */
export function pathsTo(node: AnyNode, scope: Scope): Priced[] {
  const line = lineWithin(node, scope);
  if (!line.length) return [{ rule: { path: "." }, cost: 0.1 }];
  const paths = [fromRoot, fromHooks, fromLabels, fromIcon, fromHeader].flatMap((anchor) => anchor(line, scope));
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
    [`*[${conditionOf(hook)}]`, hook.cost + COST.anyTag],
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
    return extend([".//body", 0.4], top < 0 ? [] : rest, scope).filter(() => top >= 0 && rest.length > 0);
  }
  return extend([".", 0.25], line, scope);
}

function fromHooks(line: AnyNode[], scope: Scope): Path[] {
  const anchors = line.flatMap((node, at) => (isTag(node) && node.name !== "tbody" ? [{ node, at }] : [])).reverse();
  const hooked = anchors.filter(({ node }, n) => n < 3 || hooksOf(node).length).slice(0, MAX_ANCHORS);
  return hooked.flatMap(({ node, at }, n) =>
    describe(node)
      .filter(([step]) => n < 2 || !step.startsWith("*["))
      .flatMap(([step, cost]) => extend([`.//${step}`, cost], line.slice(at + 1), scope)),
  );
}

function fromLabels(line: AnyNode[], scope: Scope): Path[] {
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
  const labels = before.filter((piece, n) => (n < MAX_LABELS_BACK || piece === heading) && isWordy(piece.text));
  return labels.flatMap((label) => {
    const isNearest = label === before.find((piece) => /[\p{L}\p{N}]/u.test(piece.text));
    const cost = isMarkedLabel(label) ? COST.markedLabel : label === heading ? COST.label / 2 : COST.label;
    return fromLabel(
      label,
      cost + (isNearest ? 0 : label === heading ? COST.fartherLabel / 2 : 2 * COST.fartherLabel),
      line,
      scope,
    );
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
    [anchor, cost + (isLikeValue && cost > COST.markedLabel ? COST.siblingLabel - COST.label : 0)],
    branch,
    line.slice(fork),
    scope,
  );
}

function fromIcon(line: AnyNode[], scope: Scope): Path[] {
  return line.slice(-3).flatMap((node) => {
    const icon = iconBefore(node);
    if (!icon) return [];
    const inner = elementsIn(icon)
      .slice(0, 2)
      .flatMap((child) => iconSteps(child).map(([step, cost]): Path => [`${tagOf(icon)}[.//${step}]`, cost]));
    return [...iconSteps(icon), ...inner].flatMap(([step, cost]) =>
      across([`.//${step}`, cost + COST.icon], icon, line.slice(line.indexOf(node)), scope),
    );
  });
}

function iconSteps(icon: Element): Path[] {
  const file = quote(icon.attribs.src?.split("/").at(-1)?.slice(0, 60) ?? "");
  const steps = describe(icon).filter(([step]) => /^\w+\[/.test(step));
  return icon.attribs.src && file ? [...steps, [`img[contains(@src,${file})]`, 0.15]] : steps;
}

/** A cell is found under its column's header, so that columns may move. */
function fromHeader(line: AnyNode[], scope: Scope): Path[] {
  const [cell] = line;
  const header = cell && isTag(scope.root) && headerOf(cell);
  const words = header && quote(normalizedText(header));
  if (!header || !words || !isTag(cell)) return [];
  const find = `ancestor::table[1]//${header.name}[normalize-space()=${words}]`;
  return extend(
    [`./*[${find}[1]][position()=count(${find}[1]/preceding-sibling::*)+1]`, COST.header],
    line.slice(1),
    scope,
  ).filter(() => cell.parent?.children.filter(isTag).every((other) => /^t[dh]$/.test(other.name)));
}

/** The header of the column that a node is in, where the scope is a table's row. */
export function headerAbove(node: AnyNode, { root }: Scope): string | undefined {
  const cell = [node, ...ancestorsOf(node)].find(({ parent }) => parent === root);
  const header = cell && headerOf(cell);
  return header && normalizedText(header);
}

function headerOf(cell: AnyNode): Element | undefined {
  const [row, ...above] = ancestorsOf(cell);
  const table = above.find((element) => element.name === "table");
  if (row?.name !== "tr" || !table) return undefined;
  const cellsOf = (parent: Element): Element[] => parent.children.filter(isTag);
  const rows = cellsOf(table).flatMap((part) => (part.name === "tr" ? [part] : cellsOf(part)));
  const first = rows.find((other) => cellsOf(other).length === cellsOf(row).length);
  const header = first && first !== row ? cellsOf(first)[cellsOf(row).indexOf(cell as Element)] : undefined;
  const isHeader =
    header &&
    (header.name === "th" ||
      ancestorsOf(header)[1]?.name === "thead" ||
      cellsOf(first as Element).every((other) => !/\d/.test(normalizedText(other))));
  return isHeader && isWordy(normalizedText(header)) ? header : undefined;
}

function across([anchor, cost]: Path, from: AnyNode, [target, ...rest]: AnyNode[], scope: Scope): Path[] {
  const siblings = from.parent?.children ?? [];
  const passed = siblings.slice(siblings.indexOf(from) + 1, siblings.indexOf(target as never) + 1);
  const step = stepOf(target as AnyNode);
  const position = passed.filter((sibling) => isLike(sibling, target as AnyNode)).length;
  const steps: Path[] = [
    [`${step}[${position}]`, position > 1 ? COST.position : COST.step],
    [step, COST.position],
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
    tails.push(
      [`${numbered}[last()]`, numberedCost + COST.position * 1.2],
      [`${plain}[position()>1]`, COST.position * 2],
    );
  }
  if (isTag(last)) {
    const steps = describe(last).filter(([step]) => !step.startsWith("*["));
    tails.push(...steps.map(([step, extra]): Path => [`//${step}`, Math.min(extra, 0.3) / 4 + COST.step]));
    tails.push(
      ...steps
        .slice(1)
        .map(
          ([step, extra]): Path => [
            `${plain.slice(0, plain.lastIndexOf("/"))}/${step}`,
            extra / 4 + COST.step * line.length,
          ],
        ),
    );
    if (line.length === 1)
      tails.push(["/*", COST.position * 2], [`/*[${elementPosition(last, scope)}]`, COST.position * 2]);
  }
  return tails.map(([tail, extra]) => [anchor + tail, cost + extra]);
}

/** A browser adds a `<tbody>` that the page left out, so rows are reached with `//`. */
function stepsDown(line: AnyNode[], numbered: number[], scope: Scope): Path {
  let cost = 0;
  const steps = line.map((node, at) => {
    if (isRowGroup(node) && at < line.length - 1) return "";
    const position = numbered.includes(at) ? siblingsLike(node, scope).indexOf(node) + 1 : 0;
    cost += COST.step + (position > 1 ? COST.position + Math.min(position, 10) / 100 : (position * COST.position) / 2);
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
