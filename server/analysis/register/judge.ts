import type { Outcome } from "../../model/analysis/outcomes.ts";
import { isSameName, matchNames } from "../names.ts";
import type { Subject } from "../subject.ts";
import { isOutOfTown } from "../whereabouts.ts";
import { blurOf } from "./circle.ts";
import { Register, type Row } from "./register.ts";
import { type Fit, fitOf, type Relation, relate } from "./relate.ts";

/** What the register says of one listing. */
export interface Judgement {
  subject: Subject;
  outcome: Outcome;
  reason: string;
  /** The row that the outcome rests on. */
  match?: Relation;
  /** The closest of the other rows. */
  nearMisses: Relation[];
}

type Verdict = Pick<Judgement, "outcome" | "reason" | "match">;
type Weighed = Relation & { fit: Fit };

const MAX_NEAR_MISSES = 5;
/** The rows in a blurred pin's circle are what a person must go through, so more of them are listed. */
const MAX_CANDIDATES = 25;

/** Compares each listing with a register: by licence number, then by place, unit and name. Doubt is never a lead. */
export function judgeAll(subjects: Subject[], rows: Row[]): Judgement[] {
  const register = new Register(rows);
  const besides = subjects.map((subject) => register.beside(subject).map((row) => relate(subject, row)));
  const taken = new Set(besides.flatMap((relations) => relations.filter(isOwn).map(({ row }) => row)));

  return subjects.map((subject, at) => {
    const weigh = (relation: Relation): Weighed => ({
      ...relation,
      fit: fitOf(subject, relation, taken.has(relation.row) && !isOwn(relation)),
    });
    const beside = (besides[at] ?? []).map(weigh);
    const afar = beside.some(isLicence) ? [] : namesakesOf(subject, register, beside).map(weigh);
    const relations = narrowed([...beside, ...afar]).sort((a, b) => closenessOf(b) - closenessOf(a));
    const verdict = decide(subject, relations, register);
    const others = verdict.outcome === "licensed" ? [] : relations.filter((other) => other !== verdict.match);
    return {
      subject,
      ...verdict,
      nearMisses: others.filter(closenessOf).slice(0, blurOf(subject) ? MAX_CANDIDATES : MAX_NEAR_MISSES),
    };
  });
}

function decide(subject: Subject, relations: Weighed[], register: Register): Verdict {
  const first = (fit: Fit, ...states: string[]): Weighed | undefined =>
    relations.find((relation) => relation.fit === fit && states.includes(relation.row.standing.state));
  const on = (match: Weighed | undefined, outcome: Outcome, reason: (match: Weighed) => string): Verdict | undefined =>
    match && { outcome, match, reason: reason(match) };
  const standing = ({ row }: Weighed): string => `${licenceOf(row)} ${row.standing.note}.`;
  const doubt = ({ row, place }: Weighed): string =>
    `${place === "in-circle" ? aboutCircle(subject, register) : ""}${licenceOf(row)}, ${holderOf(row)}, may be this one's.`;
  return (
    on(relations.find(isLicence), "licensed", (match) => standing(match) + otherNumber(subject, match)) ??
    on(first("sure", "unclear"), "cannot-tell", standing) ??
    on(first("possible", "in-force", "unclear"), "cannot-tell", doubt) ??
    on(first("sure", "lapsed"), "expired", standing) ??
    on(first("possible", "lapsed"), "cannot-tell", doubt) ??
    on(
      relations.find(({ number }) => number === "same"),
      "number-elsewhere",
      ({ row, name }) => `${licenceOf(row)} is ${holderOf(row)}.${isSameName(name) ? " The name is the same." : ""}`,
    ) ??
    withNoRow(subject, register.hasNumbers)
  );
}

/** A number that is registered inside a blurred pin's circle says which building it is, so the other buildings drop out. */
function narrowed(relations: Weighed[]): Weighed[] {
  const own = relations
    .filter(({ place, fit }) => place === "in-circle" && fit === "sure")
    .map(({ row }) => row.premises);
  return own.length
    ? relations.filter(({ place, row }) => place !== "in-circle" || own.includes(row.premises))
    : relations;
}

function aboutCircle(subject: Subject, register: Register): string {
  const { length } = register.inCircle(subject);
  const whose = blurOf(subject) ? `Its pin may be off by ${blurOf(subject)} m` : "The register's pins may be off";
  return `${whose}, and ${length === 1 ? "1 row is" : `${length} rows are`} within that distance. `;
}

function withNoRow(subject: Subject, hasNumbers: boolean): Verdict {
  const {
    licences: [shown],
    premises,
    listing,
  } = subject;
  if (listing.geocoding.reason === "blurred-on-limit")
    return {
      outcome: "cannot-tell",
      reason: "Its circle crosses the town's limit, so it may be in another town's register.",
    };
  if (isOutOfTown(listing.geocoding))
    return { outcome: "cannot-tell", reason: "Its address is in another town, which has its own register." };
  if (shown && hasNumbers) return { outcome: "number-unknown", reason: `No row has the number ${shown.text}.` };
  if (blurOf(subject))
    return {
      outcome: "no-match",
      reason: `No row is within ${blurOf(subject)} m of its pin, which may be off by that much.`,
    };
  if (listing.geocoding.status !== "matched" || !premises)
    return { outcome: "cannot-tell", reason: "It shows no licence number, and its building is not known." };
  return { outcome: "no-match", reason: "No row fits its address, unit and name." };
}

function namesakesOf(subject: Subject, register: Register, beside: Relation[]): Relation[] {
  const known = new Set(beside.map(({ row }) => row));
  return register
    .namesakes(subject)
    .filter((row) => !known.has(row) && isSameName(matchNames(subject.names, row.names)))
    .map((row) => relate(subject, row));
}

function isOwn({ place, name, unit }: Relation): boolean {
  return place === "same" && isSameName(name) && unit !== "different";
}

function isLicence({ fit, row }: Weighed): boolean {
  return fit === "sure" && row.standing.state === "in-force";
}

/** Only for ordering. It is 0 where the two have nothing in common. */
function closenessOf({ number, place, unit, name, phone }: Relation): number {
  const isHere = place === "same" || place === "maybe" || place === "in-circle";
  const signs: [boolean, number][] = [
    [number === "same", 16],
    [isSameName(name), 8],
    [isHere, 4],
    [isHere && unit === "same", 2],
    [isHere && (number === "near" || name === "partial" || phone), 1],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}

function licenceOf({ licences: [licence] }: Row): string {
  return licence ? `Licence ${licence.text}` : "A licence";
}

function holderOf({ names: [name], listing: { query }, unit }: Row): string {
  const address = unit && !query.includes(unit.text) ? `${query}, unit ${unit.text}` : query;
  return `${name ? `held by ${name.text}` : "issued"} ${address ? `for ${address}` : "with no address"}`;
}

function otherNumber({ licences: [shown] }: Subject, { number }: Relation): string {
  return shown && number && number !== "same" ? ` The listing shows another number, ${shown.text}.` : "";
}
