import { type AnyNode, isTag, isText } from "domhandler";
import { ancestorsOf } from "../../page/dom.ts";
import type { Span, VisibleText } from "../../page/visible-text.ts";

export type Line = Span & { text: string };

const MAX_LINES = 8;
export const MAX_LINE_LENGTH = 70;
/** Lines in these are a record's title or its links. */
const SET_APART = /^(a|b|strong|h\d|button)$/;
const NOT_OF_AN_ADDRESS = /[:：@]|^www\.|^(\p{L}{1,9}\.? )?[+(]*\d[\d ()./-]{7,}\d(?![\d -]*\p{L}{4})|\p{Sc}/u;
const POSTCODE = /^\d{5}-\d{3,4}$/;
const COMPANY = /\b(ltd|limited|inc|llc|corp|gmbh|ag|plc|sas?|kk|bv|co)\.?$/i;

/** Runs of short, plain lines that only line breaks part, as an address is typed. */
export function typedBlocks({ text, spans }: VisibleText, lines: Line[]): Line[][] {
  const breaks = new Set<number>();
  const apart = new Set<number>();
  for (const [node, { start, end }] of spans) {
    if (isTag(node) && node.name === "br" && !endsItsBlock(node)) breaks.add(start + 1);
    if (isText(node) && end > start && text[start] === "\n" && isSetApart(node)) apart.add(start + 1);
  }
  const blocks: Line[][] = [];
  for (const line of lines) {
    const isOther = NOT_OF_AN_ADDRESS.test(line.text) && !POSTCODE.test(line.text);
    if (isOther || apart.has(line.start) || line.text.length > MAX_LINE_LENGTH || COMPANY.test(line.text)) continue;
    const last = blocks.at(-1);
    if (breaks.has(line.start) && last?.at(-1)?.end === line.start - 1) last.push(line);
    else blocks.push([line]);
  }
  return blocks.filter(({ length }) => length > 1 && length <= MAX_LINES);
}

function isSetApart(node: AnyNode): boolean {
  const [parent, above] = ancestorsOf(node);
  // A link around a whole address, to a map, sets no line of it apart.
  return [parent, above].some(
    (one) =>
      one &&
      SET_APART.test(one.name) &&
      !one.children.slice(0, -1).some((child) => isTag(child) && child.name === "br"),
  );
}

function endsItsBlock({ next }: AnyNode): boolean {
  return next === null || (next.next === null && isText(next) && !next.data.trim());
}
