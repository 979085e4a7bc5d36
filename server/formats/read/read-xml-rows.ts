import { type Element, isTag } from "domhandler";
import { textContent } from "domutils";
import { XMLValidator } from "fast-xml-parser";
import { groupBy } from "../../lib/group-by.ts";
import { UsageError } from "../../model/errors.ts";
import type { DataRecord } from "../../model/record.ts";
import { type LeftOut, leaveOut } from "../../model/source/file-account.ts";
import { ancestorsOf, parseXml } from "../../page/dom.ts";
import { readObject, readRecordsXml } from "../records/records-xml.ts";
import { unescapeText } from "../xml.ts";
import { type FeatureSet, freeName } from "./feature-set.ts";

const MAX_DEPTH = 30;

/** The records of any XML list: what `extract` or `export` writes, or a database's dump. */
export function readXmlRows(name: string, xml: string): FeatureSet {
  const asFeatures = (records: DataRecord[]): FeatureSet["features"] =>
    records.map((properties) => ({ geometry: null, properties }));
  const root = rootOf(name, xml);
  if (!root) return { features: [] };
  const rows = rowsUnder(name, root);
  if (root.name === "pages") return { features: asFeatures(readRecordsXml(xml).flatMap((page) => page.records)) };
  if (isExportedLayer(root)) return { features: asFeatures(childrenOf(root).map(exportedFeature)) };
  return { features: asFeatures(rows.map(flatten)), leftOut: besideRows(root, rows) };
}

/** The elements that hold values and are neither rows nor around them. */
function besideRows(root: Element, rows: Element[]): LeftOut[] {
  const isRow = new Set(rows);
  const around = new Set([root, ...rows.flatMap(ancestorsOf)].filter((element) => !isRow.has(element)));
  const others = [...around].flatMap(childrenOf).filter((child) => !isRow.has(child) && !around.has(child));
  const filled = others.filter((child) => holdsFields(child) || textContent(child).trim());
  const leftOut: LeftOut[] = [];
  for (const name of new Set(filled.map(({ name }) => name)))
    leaveOut(leftOut, "element", name, "outside the list of records");
  return leftOut;
}

function isExportedLayer(root: Element): boolean {
  return root.name === "layer" && "crs" in root.attribs && childrenOf(root).every(({ name }) => name === "feature");
}

/** Its lists and nested records keep their shape. A field outranks an attribute of the same name. */
function exportedFeature(feature: Element): DataRecord {
  const fields = readObject(feature);
  const own = attributesOf(feature).map(([name, text]) => [freeName(name, Object.keys(fields)), text]);
  return { ...Object.fromEntries(own), ...fields };
}

export function rootOf(name: string, xml: string): Element | undefined {
  const check = XMLValidator.validate(xml);
  if (check === true) return parseXml(xml, name);
  throw new UsageError(`${name} is not well-formed XML, at line ${check.err.line}: ${check.err.msg} Export it again.`);
}

/** The namesakes that hold most of the file's values. Where there are several levels of them, the outermost. */
function rowsUnder(name: string, root: Element): Element[] {
  const levels: Element[][] = [];
  for (let level = [root]; level.length; level = level.flatMap(childrenOf)) {
    if (levels.push(level) > MAX_DEPTH) throw new UsageError(`${name} is nested over ${MAX_DEPTH} elements deep.`);
  }
  const kinds = levels.flatMap((level) => [...groupBy(level.filter(holdsFields), (element) => element.name).values()]);
  const lists = kinds.filter((kind) => kind.length > 1).map((kind) => ({ kind, size: sizeOf(kind) }));
  const most = Math.max(...lists.map(({ size }) => size));
  // With no list there is one record, under its wrappers.
  const lone = levels.findLast((level) => level.length === 1 && level.every(holdsFields));
  return lists.find(({ size }) => size > most / 2)?.kind ?? lone ?? [];
}

function childrenOf(element: Element): Element[] {
  return element.children.filter(isTag);
}

function holdsFields(element: Element): boolean {
  return element.children.some(isTag) || (attributesOf(element).length > 1 && !textContent(element).trim());
}

function sizeOf(elements: Element[]): number {
  return elements.reduce((sum, element) => sum + 1 + attributesOf(element).length + sizeOf(childrenOf(element)), 0);
}

function attributesOf({ attribs }: Element): [string, string][] {
  return Object.entries(attribs).filter(([name]) => !/^(xmlns|xsi:|xml:)/.test(name));
}

/** A field has its element's name, after its parent's where two would clash. A repeated element is a list. */
function flatten(row: Element): DataRecord {
  const byPath = groupBy(leavesOf(row, []), ({ path }) => path.join("_"));
  const byName = groupBy(byPath.values(), ([{ path }]) => path.at(-1));
  return Object.fromEntries(
    [...byPath].map(([whole, leaves]) => {
      const name = leaves[0].path.at(-1) ?? whole;
      const texts = leaves.map((leaf) => leaf.text);
      return [byName.get(name)?.length === 1 ? name : whole, texts.length > 1 ? texts : leaves[0].text];
    }),
  );
}

function leavesOf(element: Element, path: string[]): { path: string[]; text: string }[] {
  const children = childrenOf(element);
  const local = (name: string): string => unescapeText(name.replace(/^.*:/, ""));
  return [
    ...attributesOf(element).map(([name, text]) => ({ path: [...path, local(name)], text })),
    ...(children.length || !path.length ? [] : [{ path, text: textContent(element) }]),
    ...children.flatMap((child) => {
      // <field name="street">, as MySQL and Solr write.
      const named = /^(field|column|str|value)$/i.test(child.name) && child.attribs.name;
      return named
        ? [{ path: [...path, named], text: textContent(child) }]
        : leavesOf(child, [...path, local(child.name)]);
    }),
  ];
}
