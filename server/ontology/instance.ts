import type { TypedValue } from "../values/value.ts";
import { type Field, type Group, isInline, type Nest } from "./ontology.ts";
import type { Span } from "./spans.ts";

/** A constant that was given to a field. */
export interface Value extends Span {
  text: string;
  typed?: TypedValue;
  /** Nothing but its place says that it is this field's. */
  isUncued?: boolean;
}

/** One object of a record: the record itself, one of its groups, or one row of an n-ary relationship set. */
export interface Instance {
  of: Group | Nest;
  /** The stretch of the record's text that it came from. */
  span: Span;
  values: Map<Field, Value[]>;
  /** What the ontology's rules worked out, as against what the text says. */
  inferred: Map<Field, string>;
  children: Instance[];
}

export function newInstance(of: Group | Nest, span: Span): Instance {
  return { of, span, values: new Map(), inferred: new Map(), children: [] };
}

/** The instance with the values and children of its inline groups taken in as its own. */
export function flatten(instance: Instance): Instance {
  const inline = instance.children.filter((child) => isInline(child.of)).map(flatten);
  const all = [instance, ...inline];
  return {
    ...instance,
    values: new Map(all.flatMap(({ values }) => [...values])),
    inferred: new Map(all.flatMap(({ inferred }) => [...inferred])),
    children: all.flatMap(({ children }) => children.filter((child) => !isInline(child.of) && !isEmpty(child))),
  };
}

export function isEmpty(instance: Instance): boolean {
  return instance.values.size === 0 && instance.children.every(isEmpty);
}

/** A field's values anywhere in an instance. */
export function valuesIn(instance: Instance, field: Field): Value[] {
  return instance.values.get(field) ?? instance.children.flatMap((child) => valuesIn(child, field));
}
