import type { Page } from "../../page/page.ts";
import { readItems } from "../items/read-items.ts";
import type { CompiledOntology } from "../ontology.ts";
import { type Reading, readRecord } from "../read-record.ts";
import type { Span } from "../spans.ts";
import { locationOf } from "../to-record.ts";
import { factsOf, lengthOf, type Piece, pieceReader, type ReadPiece } from "./pieces.ts";
import { regroup } from "./regroup.ts";
import { scoreCutting, scoreFacts } from "./score.ts";
import { type Cutting, cuttingsOf } from "./separators.ts";
import { mainStretches, subtreesOf } from "./tag-tree.ts";

interface Choice {
  score: number;
  /** Whether the markup itself marks the records off, as rules, headings, rows and cards do. */
  isMarked: boolean;
  readings(): Reading[];
}

const MAX_SUBTREES = 12;
// Cuttings are compared on this much text, so the cost of choosing does not grow with the page.
const SAMPLE_LENGTH = 20_000;
// For the separator that the most-appearance and standard-deviation heuristics pick.
const FAVOURED_WEIGHT = 1.05;
const MARKED_WEIGHT = 1.5;
const BLANK_LINE_WEIGHT = 1.3;
// A few paragraphs of one record can pass for records, so regrouping must find several.
const MIN_REGROUPED_RECORDS = 3;
const REGROUPED_WEIGHT = 0.6;

/** Cuts a page into records. */
export function readRecords(ontology: CompiledOntology, page: Page): Reading[] {
  if (page.kind !== "html") return page.kind === "text" ? [readRecord(ontology, page.source)] : [];
  const items = readItems(ontology, page);
  if (items.isAnnounced) return items.readings;
  const cut = readByTags(ontology, page);
  const located = (readings: Reading[]): number => readings.filter((one) => locationOf(ontology, one)).length;
  return items.readings.length > 1 && located(items.readings) > located(cut) ? items.readings : cut;
}

/** The tag tree proposes separators, and the ontology judges them. */
function readByTags(ontology: CompiledOntology, page: Page): Reading[] {
  const read = pieceReader(ontology, page.visible.text);
  const cuttings = subtreesOf(page).slice(0, MAX_SUBTREES).flatMap(cuttingsOf);
  const whole = readRecord(ontology, page.visible.text, mainStretches(page));
  const asOneRecord = { score: scoreFacts([factsOf(ontology, whole)]), isMarked: false, readings: () => [whole] };
  const best = bestOf([asOneRecord, ...cuttings.map((cutting) => asCut(cutting, read))]);
  if (best.isMarked) return best.readings();
  const unmarked = cuttings.filter(({ isMarked }) => !isMarked);
  return bestOf([best, ...unmarked.map((cutting) => asRegrouped(cutting, read))]).readings();
}

function bestOf(choices: [Choice, ...Choice[]]): Choice {
  return choices.reduce((best, choice) => (choice.score > best.score ? choice : best));
}

function asCut({ separator, pieces, isFavoured, isMarked }: Cutting, read: ReadPiece): Choice {
  const isBlankLine = separator.startsWith("br br");
  const unmarkedWeight = isBlankLine ? BLANK_LINE_WEIGHT : 1;
  const weight = (isFavoured ? FAVOURED_WEIGHT : 1) * (isMarked ? MARKED_WEIGHT : unmarkedWeight);
  const arrange = (spans: Span[]): Piece[] => withoutHeaderAndTrailer(spans.map(read));
  return {
    ...choiceOf(pieces, arrange, (arranged) => weight * scoreCutting(arranged, isMarked || isBlankLine), 2),
    isMarked,
  };
}

function asRegrouped({ pieces }: Cutting, read: ReadPiece): Choice {
  const arrange = (spans: Span[]): Piece[] => withoutHeaderAndTrailer(regroup(spans, read));
  return choiceOf(
    pieces,
    arrange,
    (arranged) => REGROUPED_WEIGHT * scoreCutting(arranged, false),
    MIN_REGROUPED_RECORDS,
  );
}

function choiceOf(
  spans: Span[],
  arrange: (spans: Span[]) => Piece[],
  score: (pieces: Piece[]) => number,
  minRecords: number,
): Choice {
  const sample = middleOf(spans);
  const pieces = arrange(sample);
  const isTooFew = pieces.length < minRecords && sample === spans;
  return {
    score: isTooFew ? 0 : (score(pieces) * lengthOf(spans)) / lengthOf(sample),
    isMarked: false,
    readings: () => arrange(spans).map(({ reading }) => reading),
  };
}

function middleOf(spans: Span[]): Span[] {
  if (lengthOf(spans) <= 2 * SAMPLE_LENGTH) return spans;
  const from = ((spans[0]?.start ?? 0) + (spans.at(-1)?.end ?? 0) - SAMPLE_LENGTH) / 2;
  const near = spans.filter(({ start, end }) => end > from && start < from + SAMPLE_LENGTH);
  return near.length ? near : spans;
}

/** What fails between two records stays, to be counted as rejected. */
function withoutHeaderAndTrailer(pieces: Piece[]): Piece[] {
  const fullest = pieces.reduce((most, { facts }) => Math.max(most, facts.size), 0);
  const isRecord = ({ facts, isOnTopic }: Piece): boolean => facts.size > 0 && (isOnTopic || 2 * facts.size > fullest);
  return pieces.slice(pieces.findIndex(isRecord), pieces.findLastIndex(isRecord) + 1);
}
