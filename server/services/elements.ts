import { type Element, isTag } from "domhandler";
import { textContent } from "domutils";
import { elementsIn } from "../page/dom.ts";

/** Publishers choose their own prefixes. */
export function localName({ name }: Element): string {
  return name.slice(name.lastIndexOf(":") + 1);
}

export function childrenOf(element: Element): Element[] {
  return element.children.filter(isTag);
}

export function allNamed(root: Element, name: RegExp): Element[] {
  return elementsIn(root).filter((element) => name.test(localName(element)));
}

export function textOfChild(element: Element, name: string): string | undefined {
  const child = childrenOf(element).find((one) => localName(one) === name);
  return child && textContent(child).trim();
}

/** Elements as fields. One that repeats is a list, and one that holds others a record. */
export function fieldsOf(
  elements: Element[],
  readValue: (element: Element) => unknown = plainValueOf,
): Record<string, unknown> {
  const fields = new Map<string, unknown[]>();
  for (const element of elements)
    fields.set(localName(element), [...(fields.get(localName(element)) ?? []), readValue(element)]);
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
}

export function plainValueOf(element: Element): unknown {
  const children = childrenOf(element);
  return children.length ? fieldsOf(children) : textContent(element);
}
