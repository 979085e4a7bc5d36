import { type Entry, type Field, type FoundRecord, indexAmong, valuesIn } from "../../server/contract/teaching.ts";
import { adopt, cursorOf, entryAt, fieldsAlong, fill, pathInto, shownCells, spanOf } from "./cells.ts";
import { addField } from "./columns.ts";
import { type Cursor, type Draft, lessonOf, newField } from "./draft.ts";

const ADDRESS_NAME = /^(?!e_?mail|web).*(addr|adres|locat|direcci|endere|indirizzo|anschrift)/i;

/** What was clicked or selected on the page. */
export interface Picked {
  start: number;
  end: number;
  /** A selection is taken as it stands, where a click may be widened. */
  isClick: boolean;
  element?: Element;
  /** The address of the link that it lies in. */
  link?: string;
  /** What a field with such values might be called. */
  name: string;
  /** Whether the text at this offset is set in the same way. */
  looksLike(offset: number): boolean;
}

/** Fills the cell at the cursor. With no cursor, it works out which record and field are meant. */
export function pickValue(draft: Draft, found: FoundRecord[], pick: Picked): Draft {
  const cursor = cursorOf(draft, found);
  if (cursor) return put(draft, found, onThisPage(draft, cursor), pick);
  const { fields } = lessonOf(draft);
  const here = found.filter(({ page }) => page === draft.page);
  const hit = here.find((record) => holds(record, pick) || holds(spanOf(fields, record.cells), pick));
  if (hit && valuesIn(fields, hit.cells).some(({ entry }) => holds(entry, pick)))
    return adopt(draft, found, found.indexOf(hit));
  // One example is often read as the page's only record, which then takes in the whole page.
  if (opensRecord(draft, found, pick) && (!hit || here.length === 1)) return startExample(draft, found, pick);
  if (hit) {
    const adopted = adopt(draft, found, found.indexOf(hit));
    return addToExample(adopted, found, pick, adopted.row === lessonOf(draft).examples.length);
  }
  return isBesideLastExample(draft, found, pick)
    ? addToExample(draft, found, pick, false)
    : startExample(draft, found, pick);
}

/** Stretches the value that was last clicked to take in more text. */
export function extendValue(draft: Draft, found: FoundRecord[], pick: Picked): Draft {
  const { lastFilled } = draft;
  const last = lastFilled && entryAt(shownCells(draft, found, lastFilled.example), lastFilled.path);
  if (!lastFilled || last?.start === undefined) return pickValue(draft, found, pick);
  const wider = { ...pick, start: Math.min(last.start, pick.start), end: Math.max(last.end ?? 0, pick.end) };
  return { ...put(draft, found, lastFilled, wider), cursor: draft.cursor };
}

/** Adds the link to the record that it lies in, as the field that leads to detail pages. */
export function pickLink(draft: Draft, found: FoundRecord[], pick: Picked): { draft: Draft; field: string } {
  const { fields } = lessonOf(draft);
  const here = found.filter(({ page }) => page === draft.page);
  const hit = here.findLast(({ start }) => start <= pick.start) ?? here[0];
  const known = fields.find(({ id, kind }) => kind === "link" && hit?.cells[id]?.[0]?.text === pick.link);
  if (known) return { draft, field: known.id };
  const field = newField("link", "link");
  const added = addField(hit ? adopt(draft, found, found.indexOf(hit)) : draft, field);
  const cursor = { example: added.cursor?.example ?? 0, path: pathInto(field) };
  return { draft: put(added, found, cursor, pick), field: field.id };
}

function put(draft: Draft, found: FoundRecord[], cursor: Cursor, pick: Picked): Draft {
  const field = fieldsAlong(lessonOf(draft).fields, cursor.path).at(-1);
  const page = draft.pages[draft.page];
  // An address is often set over several lines, of which a click takes one.
  const isAddress = ADDRESS_NAME.test(field?.name ?? "") || String(draft.teaching.address) === field?.name;
  const whole = isAddress && page?.addresses.find((address) => address.start < pick.end && pick.start < address.end);
  const { start, end } =
    whole && pick.isClick ? { start: Math.min(whole.start, pick.start), end: Math.max(whole.end, pick.end) } : pick;
  const shown = page?.text.slice(start, end).replace(/\s+/g, " ").trim();
  const text = field?.kind === "link" || !shown ? (pick.link ?? shown) : shown;
  return text ? fill(draft, found, cursor, { text, start, end }) : draft;
}

/** One example cannot take values from two pages. */
function onThisPage(draft: Draft, cursor: Cursor): Cursor {
  const { examples } = lessonOf(draft);
  return (examples[cursor.example]?.page ?? draft.page) === draft.page
    ? cursor
    : { ...cursor, example: examples.length };
}

function startExample(draft: Draft, found: FoundRecord[], pick: Picked): Draft {
  const { fields, examples } = lessonOf(draft);
  if (!fields[0]) return addToExample(draft, found, pick, false);
  return put(draft, found, { example: examples.length, path: pathInto(fields[0]) }, pick);
}

/** In a record that was not an example, a click on what was missed most likely gives the field that it lacks. */
function addToExample(draft: Draft, found: FoundRecord[], pick: Picked, isNewExample: boolean): Draft {
  const example = draft.row ?? lessonOf(draft).examples.length;
  const shown = shownCells(draft, found, example);
  const lacking = lessonOf(draft).fields.filter(({ id }) => !shown[id]?.length);
  const isNamed = pick.name !== "field";
  const known = lacking.find(({ name }) => name === pick.name) ?? (isNewExample && !isNamed ? lacking[0] : undefined);
  const field: Field = known ?? newField(pick.name, pick.start === pick.end ? "link" : "text");
  const filled = put(known ? draft : addField(draft, field), found, { example, path: pathInto(field) }, pick);
  return { ...filled, cursor: undefined };
}

/** It is set like the first value of an example, and unlike the second. */
function opensRecord(draft: Draft, found: FoundRecord[], pick: Picked): boolean {
  const { fields, examples } = lessonOf(draft);
  return (
    draft.level === "list" &&
    examples.some(({ page, rejected }, row) => {
      const [first, second] = valuesIn(fields, shownCells(draft, found, row)).map(({ entry }) => entry.start);
      if (page !== draft.page || rejected || first === undefined || second === undefined) return false;
      return pick.looksLike(first) && !pick.looksLike(second);
    })
  );
}

/** No other record stands between the two. */
function isBesideLastExample(draft: Draft, found: FoundRecord[], pick: Picked): boolean {
  const { fields, examples } = lessonOf(draft);
  const example = examples[draft.row ?? -1];
  const span = example && !example.rejected && spanOf(fields, shownCells(draft, found, draft.row ?? -1));
  if (!span || example.page !== draft.page) return false;
  const own = found[indexAmong(found, fields, example)];
  const [from, to] = [Math.min(span.end, pick.start), Math.max(span.start, pick.start)];
  return !found.some(
    (record) => record !== own && record.page === draft.page && record.start >= from && record.end <= to,
  );
}

function holds(place: Entry | undefined, { start }: Picked): boolean {
  return place?.start !== undefined && place.start <= start && start < (place.end ?? 0);
}
