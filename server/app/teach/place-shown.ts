import { type AnyNode, isTag } from "domhandler";
import { firstIndexWhere } from "../../lib/collections.ts";
import type { DataRecord, FieldValue } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import type { Span } from "../../page/visible-text.ts";

/** A record as a wrapper or an ontology finds it. */
export interface Placed extends Span {
  record: DataRecord;
  values: (Span & { field: string; text: string })[];
}

/**
 * Places the records of JSON or plain text, which stand in order, in the page that shows them. Each takes in the whole
 * of its object or its lines, so that a click on a value that is not taught yet falls in the right record.
 */
export function placeShown(records: Placed[], shown: Page): Placed[] {
  const { text, spans } = shown.visible;
  // Inner ones come first, and all in the order of their ends.
  const objects = [...spans].filter(([node]) => isTag(node) && /^(dl|li)$/.test(node.name));
  let readTo = 0;
  const found = records.map(({ record }) => {
    const wanted = valuesOf(record);
    const later = placesIn(text, { start: readTo, end: text.length }, wanted);
    const end = Math.max(readTo, ...later.map((value) => value.end));
    const holdsAll = (span: Span): boolean =>
      span.start >= readTo && placesIn(text, span, wanted).length === later.length;
    let at = firstIndexWhere(objects, ([, span]) => span.end >= end);
    while (objects[at] && !holdsAll(objects[at]?.[1] as Span)) at++;
    const [node, span = { start: Math.min(end, ...later.map((value) => value.start)), end }] =
      (later.length && objects[at]) || [];
    readTo = span.end;
    return { record, node, values: placesIn(text, span, wanted), ...span };
  });
  return found.map(({ node, ...placed }, n) => {
    const free = { start: found[n - 1]?.end ?? 0, end: found[n + 1]?.start ?? text.length };
    return { ...placed, ...(node ? widest(node, spans, free) : { end: free.end }) };
  });
}

function valuesOf(value: FieldValue, field = ""): { field: string; text: string }[] {
  if (typeof value === "string") return value ? [{ field, text: value }] : [];
  return Object.entries(value).flatMap(([key, inner]) => valuesOf(inner, Array.isArray(value) ? field : key));
}

function placesIn(text: string, { start, end }: Span, wanted: ReturnType<typeof valuesOf>): Placed["values"] {
  const part = text.slice(start, end);
  return wanted.flatMap((value) => {
    const at = part.indexOf(value.text);
    return at < 0 ? [] : { ...value, start: start + at, end: start + at + value.text.length };
  });
}

/** The largest part of the page around a record that holds no other. */
function widest(node: AnyNode, spans: Map<AnyNode, Span>, free: Span): Span | undefined {
  const outer = node.parent && spans.get(node.parent);
  const isFree = node.parent && outer && outer.start >= free.start && outer.end <= free.end;
  return isFree ? widest(node.parent as AnyNode, spans, free) : spans.get(node);
}
