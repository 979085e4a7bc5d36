import type { Page } from "../../page/page.ts";
import { wordsOf } from "../fold.ts";
import { valuesIn } from "../instance.ts";
import { type CompiledOntology, type Field, flatMembers } from "../ontology.ts";
import { guarded, type Reading, readRecord } from "../read-record.ts";
import { cutItems, type Item, type ReadLine, SITE } from "./cut-items.ts";
import { type Line, linesOf } from "./lines.ts";

export interface Items {
  readings: Reading[];
  /** The heading says that items follow, as an agenda's does, and some do. */
  isAnnounced: boolean;
}

/** An agenda's head is a few lines. More would be read for nothing on a page that is no list. */
const MAX_HEADING_LINES = 60;
const MAX_FOOTER_LINE_LENGTH = 150;

/** Reads a page as a list of items under a heading, if the ontology says that its records may be such. */
export function readItems(ontology: CompiledOntology, page: Page): Items {
  if (!ontology.items) return { readings: [], isAnnounced: false };
  const { heading: frame, taken } = ontology.items;
  const read = (lines: Line[], expected: Field[]): Reading =>
    readRecord(
      ontology,
      page.visible.text,
      lines.flatMap(({ stretches }) => stretches),
      expected,
    );
  const announces = ({ table }: Reading): boolean => guarded(ontology, table, () => table.keywords(frame).length > 0);
  const site = ontology.locators.slice(0, 1);
  const lines = linesOf(page).map((line) => {
    const reading = read([line], site);
    return { ...line, ...factsOf(ontology, reading), announces: announces(reading) };
  });
  const items = cutItems(lines);
  const top = lines.slice(0, Math.min(items[0]?.from ?? 0, MAX_HEADING_LINES));
  // Its first items, such as the approval of last month's minutes, are no part of the heading.
  const listed = top.findIndex(({ isListed }, at) => at > 0 && isListed);
  const [whole, head] = [read(top, taken), read(listed < 0 ? top : top.slice(0, listed), taken)];
  const isAnnounced = announces(whole);

  const sections = lines.flatMap((line, at) =>
    line.isHeading && !line.isListed && at >= top.length && !items.some(({ from }) => from === at)
      ? { at, reading: read([line], taken) }
      : [],
  );
  const ownAddresses = new Set(ontology.locators.flatMap((field) => addressesIn(ontology, whole, field)));
  let previous: string | undefined;
  const readings = items.flatMap((item) => {
    const reading = read(lines.slice(item.from, endOf(item, lines)), site);
    const [address] = ontology.locators.flatMap((field) => valuesIn(reading.instance, field));
    if (address?.isUncued && ownAddresses.has(spelt(address.text))) return [];
    // What follows an item and has its address again, unlisted, is its attachments.
    if (address && spelt(address.text) === previous && !lines[item.from]?.isListed && !isNamed(ontology, reading))
      return [];
    previous = address && spelt(address.text);
    const above = sections.filter(({ at }) => at < item.from).map((section) => section.reading);
    return withHeadings(reading, taken, [...above.reverse(), head, whole], isAnnounced);
  });
  const isList = readings.length > 1 || (readings.length === 1 && lines[items[0]?.from ?? 0]?.isListed === true);
  return { readings, isAnnounced: isAnnounced && isList };
}

function factsOf(ontology: CompiledOntology, reading: Reading): Pick<ReadLine, "facts" | "names" | "hasBareAddress"> {
  const [{ record, locators, items }, { instance }] = [ontology, reading];
  const fields = flatMembers(record).filter((member) => member.kind === "field");
  const own = fields.filter((field) => (field.max === 1 || locators.includes(field)) && !items?.taken.includes(field));
  const filled = own.filter((field) => valuesIn(instance, field).length);
  const [address] = locators.flatMap((field) => valuesIn(instance, field));
  return {
    facts: filled.map((field) => (locators.includes(field) ? SITE : field.key)),
    names: isNamed(ontology, reading) || (address !== undefined && !address.isUncued),
    hasBareAddress: address?.isUncued === true,
  };
}

/** Whether it has the record's first field, such as a case's number. */
function isNamed({ fields: [first] }: CompiledOntology, { instance }: Reading): boolean {
  return first !== undefined && valuesIn(instance, first).length > 0;
}

/**
 * An item ends before a heading that follows all its facts, such as "Adjournment", and before an address that stands
 * well after them with nothing to say whose it is, as a footer's does.
 */
function endOf({ from, to }: Item, lines: ReadLine[]): number {
  const part = lines.slice(from, to);
  const lastFact = Math.max(
    part.findLastIndex(({ facts, hasBareAddress }) => facts.length > Number(hasBareAddress)),
    0,
  );
  const next = part.findIndex(
    ({ isHeading, hasBareAddress, start, end }, at) =>
      (isHeading && at > lastFact) || (hasBareAddress && at > lastFact + 1 && end - start <= MAX_FOOTER_LINE_LENGTH),
  );
  return next < 0 ? to : from + next;
}

/** Every address in a heading, whichever field took it. */
function addressesIn(ontology: CompiledOntology, { table }: Reading, { frame }: Field): string[] {
  return guarded(ontology, table, () => table.constants(frame.parent ?? frame)).map(({ text }) => spelt(text));
}

/** Its number and the street's first word, which stay as they are where the rest is cut short. */
function spelt(address: string): string {
  return wordsOf(address).slice(0, 2).join(" ");
}

/** `headings` are nearest first. Under one that announces its items, a date in an item is some other day's. */
function withHeadings(reading: Reading, taken: Field[], headings: Reading[], isAnnounced: boolean): Reading {
  const values = new Map(reading.instance.values);
  for (const field of taken) {
    const [value] = headings.flatMap(({ instance }) => valuesIn(instance, field));
    if (value && (isAnnounced || !values.has(field))) values.set(field, [{ ...value, start: 0, end: 0 }]);
  }
  return { ...reading, instance: { ...reading.instance, values }, heading: headings.at(-1) };
}
