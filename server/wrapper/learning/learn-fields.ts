import type { DataRecord } from "../../model/record.ts";
import { textsOf } from "../../model/record.ts";
import { matchField } from "../assemble.ts";
import { lastAtMost, mean, perObject, unique } from "../collections.ts";
import type { Match } from "../rules/match.ts";
import { overlaps, type Scope } from "../rules/scope.ts";
import type { FieldPattern, ObjectPattern } from "../wrapper.ts";
import type { Case } from "./candidates.ts";
import type { Judge } from "./fit.ts";
import { type Claims, type LearnedField, prepareField } from "./learn-field.ts";
import { fieldOf, itemsOf, type Lesson, type Settings, Unlearnable } from "./lesson.ts";
import { type Occurrence, occurrencesIn, pointedAt } from "./occurrences.ts";
import type { Placed } from "./placement.ts";

export interface Taught {
  scope: Scope;
  record: DataRecord;
}

export interface Field {
  pattern: FieldPattern;
  /** Nested fields have none. */
  judge?: Judge;
}

export type LearnNested = (lessons: Lesson[], isList: boolean) => ObjectPattern;

/** Learns the fields that lie inside each example's scope. The result chooses their rules, given the other records. */
export function prepareFields(
  names: string[],
  taught: Taught[],
  settings: Settings,
  learnNested: LearnNested,
): (others: Scope[]) => Field[] {
  const texts = taught.flatMap(({ record }) => textsOf(record));
  const varies = (name: string): boolean =>
    unique(taught.map(({ record }) => textsOf(fieldOf(record, name)).join()).filter(Boolean)).length > 1;
  const neighboursIn = ({ scope, record }: Taught, name: string): Occurrence[] =>
    names
      .filter((other) => other !== name && (varies(other) || taught.length === 1))
      .flatMap((other) => textsOf(fieldOf(record, other)).slice(0, 1))
      .flatMap((value) =>
        occurrencesIn(scope, value).filter(({ doubt, hidden }, _, [best]) => !hidden && doubt === best?.doubt),
      );
  const choosers = names.map((name): ((others: Scope[], claims?: Claims) => Field) => {
    const values = taught.map(({ record }) => fieldOf(record, name));
    const isList = values.some(Array.isArray);
    if (values.flatMap(itemsOf).some((item) => typeof item !== "string")) {
      const lessons = taught.map(({ scope }, n) => ({
        within: scope,
        records: itemsOf(values[n]) as DataRecord[],
        not: [],
      }));
      const pattern = { name, ...learnNested(lessons, isList) };
      return () => ({ pattern });
    }
    const cases = taught.map(({ scope }, n) => {
      const own = itemsOf(values[n]) as string[];
      const pointed = own.flatMap((value) => pointedAt(scope, name, value, settings));
      return {
        scope,
        values: own,
        pointed,
        neighbours: varies(name) ? undefined : neighboursIn(taught[n] as Taught, name),
      };
    });
    const choose = prepareField({ name, cases, isList, kinds: settings.kinds, taught: texts });
    return (others, claims) => {
      const field = choose(others, claims);
      const fitOf = (matches: Match[], scope: Scope): number => mean(field.judge.fits(matches, scope));
      settings.onRivals?.(field.pattern.rules, { rules: field.rivals, fitOf });
      return field;
    };
  });
  return (others) => {
    const fields = choosers.map((choose) => choose(others));
    // No two fields should take the same words, so each chooses again knowing what the others took.
    for (const [n, choose] of others.length ? choosers.entries() : []) {
      fields[n] = choose(
        others,
        claimsOf(
          fields.filter((_, other) => other !== n),
          fields[n] as Field,
          taught,
        ),
      );
    }
    return fields;
  };
}

/** A field whose value stands outside the record: under a heading, or once on the page. */
export function learnInherited(name: string, placed: Placed[], scopes: Scope[], settings: Settings): Field {
  const above = (n: number) => (matches: Match[]) => {
    const nearest = lastAtMost(matches, scopes[n]?.start ?? 0, ({ start }) => start);
    return matches.slice(nearest, nearest + 1);
  };
  const isAbove = placed.every(({ values }, n) =>
    values.every(({ field, at }) => field !== name || at.start <= (scopes[n]?.start ?? 0)),
  );
  const { pattern, judge } = learnAcross(
    name,
    placed,
    settings,
    isAbove ? above : () => (matches) => matches.slice(0, 1),
  );
  return { pattern: { ...pattern, from: isAbove ? "above" : "page" }, judge };
}

/** A field of records that have no boundary: its rule must find it all down the page. */
export function learnInSequence(name: string, placed: Placed[], settings: Settings): Field {
  return learnAcross(name, placed, settings, (n) => {
    const places = placed[n]?.values.filter(({ field }) => field === name) ?? [];
    return (matches) => matches.filter((match) => places.some(({ at }) => overlaps(at, match)));
  });
}

function learnAcross(
  name: string,
  placed: Placed[],
  { kinds }: Settings,
  pickFor: (n: number) => Case["pick"],
): LearnedField {
  const values = placed.map(({ record }) => fieldOf(record, name));
  if (values.flatMap(itemsOf).some((item) => typeof item !== "string"))
    throw new Unlearnable(`the records that hold ${name} have no boundary`);
  const cases = placed.map(({ lesson, values: places }, n) => ({
    scope: lesson.within,
    values: itemsOf(values[n]) as string[],
    places: places.filter(({ field }) => field === name).map(({ at }) => at),
    pick: pickFor(n),
  }));
  const taught = placed.flatMap(({ record }) => textsOf(record));
  return prepareField({ name, cases, isList: values.some(Array.isArray), kinds, taught })([
    ...new Set(cases.map(({ scope }) => scope)),
  ]);
}

function claimsOf(rivals: Field[], own: Field, taught: Taught[]): Claims {
  const matchesOf = ({ pattern }: Field, scope: Scope): Match[] =>
    "rules" in pattern ? matchField(pattern, scope).filter(({ hiddenIn }) => !hiddenIn) : [];
  const sharesWords = (rival: Field): boolean =>
    taught.some(({ scope }) =>
      matchesOf(rival, scope).some((theirs) => matchesOf(own, scope).some((match) => overlaps(theirs, match))),
    );
  const apart = rivals.filter((rival) => !sharesWords(rival));
  const takenIn = perObject((scope: Scope) =>
    apart.flatMap((rival) => {
      const matches = matchesOf(rival, scope);
      const fits = rival.judge?.fits(matches, scope);
      return matches.map((match, n) => ({ match, fit: fits?.[n] ?? 0 }));
    }),
  );
  return (match, scope, fit) => takenIn(scope).some((taken) => taken.fit >= fit && overlaps(taken.match, match));
}
