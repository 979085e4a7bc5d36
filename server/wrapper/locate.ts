import { type Element, isTag } from "domhandler";
import { type DataRecord, textsOf } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import type { Span } from "../page/visible-text.ts";
import { type ApplyOptions, findRecords } from "./apply.ts";
import { type FoundObject, isFoundObject } from "./assemble.ts";
import { spanInOriginal } from "./view-offsets.ts";
import type { Wrapper } from "./wrapper.ts";

/** Spans are offsets into `page.visible.text`. A record that comes only from JSON has an empty one. */
export interface LocatedRecord extends Span {
  record: DataRecord;
  values: LocatedValue[];
}

export interface LocatedValue extends Span {
  /** The value's own field: `day`, in a nested `hours`. */
  field: string;
  /** The fields that lead to it: `["hours", "day"]`. */
  path: string[];
  text: string;
  /** The span of an `attribute` is that of its element, and the span of a `title` or `json` value is empty. */
  in: "text" | "attribute" | "title" | "json";
  element?: Element;
  attribute?: string;
}

/** Applies a wrapper, and says where on the page each record and each of its values stands. */
export function locateRecords(wrapper: Wrapper, page: Page, options: ApplyOptions = {}): LocatedRecord[] {
  const { found, view } = findRecords(wrapper, page, options);
  return found.map((one) => ({
    record: one.record,
    ...spanInOriginal(view, one),
    values: valuesOf(one, []).map((value) => ({
      ...value,
      ...spanInOriginal(view, value),
      ...(value.element && { element: (view.origins.get(value.element) ?? value.element) as Element }),
    })),
  }));
}

function valuesOf({ record, parts, start }: FoundObject, above: string[]): LocatedValue[] {
  return Object.entries(record).flatMap(([field, value]): LocatedValue[] => {
    const path = [...above, field];
    const shown = parts.get(field);
    if (!shown) return textsOf(value).map((text) => ({ field, path, text, start, end: start, in: "json" }));
    return shown.flatMap((part): LocatedValue[] => {
      if (isFoundObject(part)) return valuesOf(part, path);
      const { hiddenIn, attribute } = part;
      const place = { field, path, text: part.text, start: part.start, end: part.end };
      if (!hiddenIn || !isTag(hiddenIn)) return [{ ...place, in: "text" }];
      return [{ ...place, in: attribute ? "attribute" : "title", element: hiddenIn, attribute }];
    });
  });
}
