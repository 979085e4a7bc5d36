import type { Word } from "../reading.ts";
import { gapBetween, isBold, type Line } from "./lines.ts";
import type { Segment } from "./segments.ts";
import { markersOf } from "./wording.ts";

/** A paragraph so far. */
export interface Begun {
  first: Segment;
  last: Segment;
  /** The line that `last` is on. */
  line: Line;
  lines: number;
}

/** A paragraph, and the text on the next line that may go on with it. */
export interface Joint extends Begun {
  next: Segment;
  nextLine: Line;
  /** Where the paragraph's lines must end. */
  margin: number;
  /** The most white that its lines have between them, in ems. */
  maxGap: number;
  /** Captions that open several of the document's lines. */
  labels: Set<string>;
}

/** In ems. */
const SPACE = 0.3;
const SLACK = 0.5;
const ALIGNED = 0.6;
const MAX_INDENT = { plain: 5, afterLabel: 15 };
const MAX_SIZE_CHANGE = { printed: 0.15, scanned: 0.3 };
/** A line of this many words may have been wrapped in a measure of its own, up to this share narrower than the page's. */
const MIN_PROSE_WORDS = 7;
const MAX_NARROWING = 0.25;
const MAX_NAME_LINES = 2;
const ADDRESS_LINE = /^(\d+\S* \p{Lu}|\(?\d{3}\W+\d{3}\W\d{4})|^\D+ [A-Z]{2} \d{5}/u;
const LEADS_ON = /^\p{Ll}|[,&#-]$|^(Suite|Unit|Apt)/u;
const FULL_STOP = /[.:]$/;

const SIGNS_OF_A_NEW_PARAGRAPH = [standsApart, changesType, opensWithLabel, opensItem, opensAddressLine, isOutOfLine];

/** Whether the next line is one that the paragraph wrapped into. */
export function continues(joint: Joint): boolean {
  return !SIGNS_OF_A_NEW_PARAGRAPH.some((sign) => sign(joint)) && (isFull(joint) || isMidSentence(joint));
}

export function isUnder({ first, last }: Begun, next: Segment, size: number): boolean {
  return [first.left, first.hang, last.left].some((left) => Math.abs(next.left - left) < size * ALIGNED);
}

function standsApart({ line, nextLine, maxGap }: Joint): boolean {
  return (gapBetween(line, nextLine) ?? 0) > maxGap;
}

function changesType({ last, next, line, nextLine }: Joint): boolean {
  const most = nextLine.area.sheet.scan ? MAX_SIZE_CHANGE.scanned : MAX_SIZE_CHANGE.printed;
  if (Math.abs(nextLine.size / line.size - 1) > most) return true;
  const changesWeight = endOf(last).bold !== startOf(next).bold && !isInLowerCase(next);
  return changesWeight && (isBold(last) || isBold(next) || FULL_STOP.test(endOf(last).text));
}

function opensWithLabel({ next, labels }: Joint): boolean {
  return next.hang > next.left || (next.label !== undefined && labels.has(next.label));
}

/** A sentence may also wrap just before a figure with a full stop, above all a year or a postcode. */
function opensItem({ first, last, next, nextLine, lines }: Joint): boolean {
  if (!markersOf(next.words).length || !/^[^\p{Ll}]/u.test(next.words[1]?.text ?? "")) return false;
  const isOutdented = next.left < last.left - nextLine.size * ALIGNED;
  if (/\d{4}/.test(startOf(next).text)) return isOutdented;
  return isOutdented || !/[\p{Ll},]$/u.test(endOf(last).text) || (lines === 1 && markersOf(first.words).length > 0);
}

/** The lines of an address are short, but one may fill a narrow column. */
function opensAddressLine({ last, next, lines }: Joint): boolean {
  return !isProse(last) && lines <= MAX_NAME_LINES && ADDRESS_LINE.test(next.text) && !LEADS_ON.test(endOf(last).text);
}

function isOutOfLine(joint: Joint): boolean {
  const {
    first,
    next,
    lines,
    nextLine: { size },
  } = joint;
  const deepest =
    Math.max(first.hang, first.left + size * (first.label ? MAX_INDENT.afterLabel : MAX_INDENT.plain)) + size;
  const isIndented = lines === 1 && next.left > first.left - size * MAX_INDENT.plain && next.left < deepest;
  return !isUnder(joint, next, size) && !isCentred(joint) && !isIndented;
}

function isCentred(joint: Joint): boolean {
  const {
    last,
    next,
    nextLine: { size },
  } = joint;
  return !isUnder(joint, next, size) && Math.abs(next.left + next.right - last.left - last.right) < size;
}

/** The next line's first word would not have fitted. */
function isFull(joint: Joint): boolean {
  return roomLeft(joint) < widthOf(startOf(joint.next)) + joint.nextLine.size * (SPACE + SLACK);
}

/** In a paragraph with a margin of its own, the words go on, or the other lines show where that margin is. */
function isMidSentence(joint: Joint): boolean {
  const { first, last, next, lines, margin, nextLine } = joint;
  if (FULL_STOP.test(endOf(last).text)) return false;
  if (isInLowerCase(next) && (isProse(last) || lines > 1)) return true;
  const fillsOwnMeasure =
    Math.max(first.right, next.right) - last.right < widthOf(startOf(next)) + nextLine.size * SPACE;
  return (
    isProse(last) &&
    (lines > 1 || isProse(next)) &&
    fillsOwnMeasure &&
    roomLeft(joint) < (margin - first.left) * MAX_NARROWING
  );
}

function roomLeft(joint: Joint): number {
  return (joint.margin - joint.last.right) * (isCentred(joint) ? 2 : 1);
}

/** As the rest of a sentence is. A link, an e-mail address and an item's letter are so anyway. */
function isInLowerCase(segment: Segment): boolean {
  const { text } = startOf(segment);
  return /^\p{Ll}/u.test(text) && !/[@/]|^www|^.[.)]$/.test(text);
}

function isProse({ words }: Segment): boolean {
  return words.length >= MIN_PROSE_WORDS;
}

function startOf({ words }: Segment): Word {
  return words[0] as Word;
}

function endOf({ words }: Segment): Word {
  return words.at(-1) as Word;
}

function widthOf({ left, right }: Word): number {
  return right - left;
}
