import type { Figures, Turnover } from "../../model/source/run.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Renames } from "./recognise/renames.ts";
import { FAR_METRES } from "./recognise/turnover.ts";

type Limits = SourceSettings["gate"];

// A share wanders from run to run as listings come and go. A fall within this many standard errors is that noise.
const NOISE_ERRORS = 2;
const MAX_NAMED = 10;

/** Something that a run has too little of. */
export interface Fall {
  of: "records" | "field" | "pins" | "archive";
  field?: string;
  reason: string;
}

/** Why a run must be held that has no record at all. `recent` are the figures of recent good runs, newest first. */
export function emptinessOf(now: Figures, recent: Figures[], limits: Limits): Fall[] {
  if (now.records || limits.records === 1 || recent[0]?.records === 0) return [];
  const reason = `It found no records${recent[0] ? `, where the last good run had ${recent[0].records}` : ""}.`;
  return [{ of: "records", reason }];
}

/** The same, for one with too few. `unread` features are in documents that it could not read, and stay as they are. */
export function shortfallIn(now: Figures, recent: Figures[], limits: Limits, unread = 0): Fall[] {
  const records = usual(recent.map((figures) => figures.records).filter(Boolean));
  if (!now.records || records - now.records - unread <= Math.max(records * limits.records, limits.slack)) return [];
  return [{ of: "records", reason: `The number of records fell from ${records} to ${now.records}.` }];
}

/** The same, for one in which too few of the records have a field, or a pin. */
export function sharesFallenIn(now: Figures, recent: Figures[], fields: string[], limits: Limits): Fall[] {
  const earlier = recent.filter((figures) => figures.records);
  if (!now.records || !earlier.length) return [];

  const shareFell = (countOf: (figures: Figures) => number, limit: number, what: string): string[] => {
    const share = usual(earlier.map((figures) => countOf(figures) / figures.records));
    const expected = share * now.records;
    const noise = NOISE_ERRORS * Math.sqrt(expected * (1 - share));
    // However small the source, what nearly every record had cannot be missing from all.
    const vanished = !countOf(now) && share > 0.9 && limit < 1;
    if (!vanished && expected - countOf(now) <= Math.max(expected * limit, limits.slack, noise)) return [];
    return [`${what} fell from ${percent(share)} to ${percent(countOf(now) / now.records)}.`];
  };
  return [
    ...fields.flatMap((field) =>
      shareFell((f) => f.filled[field] ?? 0, limits.fill, `The share of records with "${field}"`).map(
        (reason): Fall => ({ of: "field", field, reason }),
      ),
    ),
    ...shareFell((figures) => figures.shaped ?? 0, limits.fill, "The share of records with a line or polygon").map(
      (reason): Fall => ({ of: "field", reason }),
    ),
    ...shareFell((figures) => figures.matched, limits.matchRate, "The share of records with a pin").map(
      (reason): Fall => ({ of: "pins", reason }),
    ),
  ];
}

/** The median stops a slow slide from passing step by step, and the latest guards a source that has just grown. */
function usual(newestFirst: number[]): number {
  const median = newestFirst.toSorted((a, b) => a - b)[Math.floor(newestFirst.length / 2)] ?? 0;
  return Math.max(median, newestFirst[0] ?? 0);
}

/**
 * Why a run that would give most features other ids, or move most pins far, must be held. A list that did so in each of
 * its last two runs, as one of food trucks may, is left to.
 */
export function upheavalsIn({ turnover }: Figures, recent: Figures[], limits: Limits): string[] {
  const isUnusual = (partOf: (of: Turnover) => [count: number, among: number], limit: number): boolean => {
    const isOver = (of?: Turnover): boolean => {
      const [count = 0, among = 0] = of ? partOf(of) : [];
      return count > Math.max(among * limit, limits.slack);
    };
    return isOver(turnover) && !(isOver(recent[0]?.turnover) && isOver(recent[1]?.turnover));
  };
  if (!turnover) return [];
  const { kept, missing, lookalikes, pinned, movedFar } = turnover;
  const reasons = [
    isUnusual((of) => [of.lookalikes, of.kept + of.missing], limits.ids) &&
      `${lookalikes} of the ${kept + missing} records on the map would lose their ids and history to records that look the same but have another key. If they are the same, identify them by fields that last.`,
    isUnusual((of) => [of.movedFar, of.pinned], limits.moved) &&
      `${movedFar} of ${pinned} pins would move by more than ${FAR_METRES} m.`,
  ];
  return reasons.filter((reason) => typeof reason === "string");
}

/** Why a run must be held whose file or repaired wrapper lacks fields that had values. A field that is renamed is not lost. */
export function lossesIn(fields: string[], last: Figures | undefined, renames: Renames, limits: Limits): string[] {
  const lost = Object.keys(last?.filled ?? {}).filter((field) => !fields.includes(renames.get(field) ?? field));
  if (!lost.length || limits.fill === 1) return [];
  const more = lost.length > MAX_NAMED ? ` and ${lost.length - MAX_NAMED} more` : "";
  const named = lost.slice(0, MAX_NAMED).map((field) => `"${field}"`);
  return [`It lacks ${lost.length === 1 ? "a field" : "fields"} that the layer has: ${named.join(", ")}${more}.`];
}

export function replacesAll(turnover: Turnover | undefined, limits: Limits): boolean {
  return turnover?.kept === 0 && turnover.missing > limits.slack && limits.ids < 1;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
