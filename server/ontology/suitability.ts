import { factsOf } from "./boundaries/pieces.ts";
import { type CompiledOntology, flatMembers } from "./ontology.ts";
import type { Reading } from "./read-record.ts";

/** A page that scores less is about something else. */
export const MIN_SUITABILITY = 0.45;

const FACTS_IN_A_FULL_RECORD = 4;
const KEYWORDS_IN_A_CLEAR_RECORD = 3;
// Values alone prove little, since a phone and a price turn up anywhere.
const TOPIC_WITHOUT_KEYWORDS = 0.25;

/** From 0 to 1: how full the page's records are, and how far they use the keywords of the record's own frame. */
export function suitabilityOf(ontology: CompiledOntology, readings: Reading[]): number {
  const scores = readings.map((reading) => fullness(ontology, reading) * topicality(ontology, reading));
  // The better half speaks for the page, so adverts between the records do not count against it.
  const better = scores.sort((a, b) => b - a).slice(0, Math.ceil(scores.length / 2));
  return Math.round((100 * better.reduce((sum, score) => sum + score, 0)) / (better.length || 1)) / 100;
}

function fullness(ontology: CompiledOntology, reading: Reading): number {
  const expected = Math.min(FACTS_IN_A_FULL_RECORD, flatMembers(ontology.record).length);
  return Math.sqrt(Math.min(1, factsOf(ontology, reading).size / expected));
}

function topicality({ record: { frame } }: CompiledOntology, reading: Reading): number {
  if (!frame.keywords) return 1;
  const keywords = [reading, reading.heading ?? []]
    .flat()
    .flatMap(({ table }) =>
      table.keywords(frame).map(({ start, end }) => table.folded.slice(start, end).toLowerCase()),
    );
  const distinct = new Set(keywords);
  return (
    TOPIC_WITHOUT_KEYWORDS + (1 - TOPIC_WITHOUT_KEYWORDS) * Math.min(1, distinct.size / KEYWORDS_IN_A_CLEAR_RECORD)
  );
}
