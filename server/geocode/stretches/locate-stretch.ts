import { maxBy, minBy } from "../../lib/collections.ts";
import type { Evidence, Geocoding } from "../../model/town/geocoding.ts";
import type { Reason } from "../../model/town/reasons.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Point } from "../index/geometry.ts";
import { sectionsOf } from "../index/sections.ts";
import type { Spot, Street } from "../index/street.ts";
import type { StreetMatch } from "../index/street-index.ts";
import { type Candidate, candidateAt, creditFor } from "../locate/candidates.ts";
import { locateBetween, locateSection } from "../locate/locate-block.ts";
import type { Tail } from "../read/tail.ts";
import { decide, locationOf, unmatched } from "../score/decide.ts";
import { MIN_SCORE, PENALTY, SAME_PLACE_METRES, totalPenalty } from "../score/penalties.ts";
import { whyOutside } from "../score/weigh-tail.ts";
import { type Corner, cornersOf } from "./corners.ts";
import { areOneCourse, type Course, coursesBetween } from "./courses.ts";
import { continuationsOf, networkOf } from "./network.ts";
import type { StretchReading } from "./stretch-reading.ts";

/** One way to take the names: the streets that they stand for, and how far to trust the spelling of the ends. */
interface Attempt {
  on: StreetMatch[];
  /** Streets of other names that carry the road on. */
  onward: Street[];
  forgiving: boolean;
}

interface Found extends Candidate {
  course: Course;
  /** Before the crossings redeem any of it, since they do so for every rival. */
  doubt: number;
}

/** The crossing decides between streets whose names fit about as well as each other. */
const MIN_LEAD = 0.025;
/** Two crossings bear out names that lack only a type or a direction better than one does. */
const TWO_CROSSINGS_CREDIT = 0.7;
const MAX_CORNERS = 8;
const MAX_RIVALS = 10;

/** The line along the centrelines between a reading's ends. Gives nothing if the text is better read as an address. */
export function locateStretch(gazetteer: Gazetteer, reading: StretchReading, tail: Tail): Geocoding | undefined {
  const outside = whyOutside(gazetteer, tail);
  const isNumbered = reading.ends.every(({ kind }) => kind === "number");
  if (outside) return unmatched("outside-town", [{ note: outside, penalty: 1 }]);
  const [best, ...rivals] = withNumbers(gazetteer, reading, stretchesFor(gazetteer, reading, tail), tail);
  if (reading.mayBeBuilding && (!best || rivals.length || best.course.metres <= SAME_PLACE_METRES)) return undefined;
  if (!best) return isNumbered && !isDrawn(gazetteer, reading) ? undefined : explainMissing(gazetteer, reading, tail);
  if (rivals.length === 0) return decide(gazetteer, [best], "unknown-end");
  const all = [best, ...rivals].slice(0, MAX_RIVALS);
  const evidence = all.map(({ spot, course }) => ({
    note: `${spot.address} may be a line of ${Math.round(course.metres)} m`,
    penalty: 0,
  }));
  return {
    status: "ambiguous",
    rivals: all.map(({ spot }) => locationOf(gazetteer, spot)),
    reason: "several-routes",
    score: best.score,
    evidence,
  };
}

/** The best line, and any others that fit as well. The names are taken as loosely as it takes to find one. */
export function stretchesFor(gazetteer: Gazetteer, reading: StretchReading, tail: Tail): Found[] {
  for (const attempt of attemptsAt(gazetteer, reading)) {
    const found = candidatesIn(gazetteer, reading, attempt, tail).sort(
      (a, b) => a.doubt - b.doubt || a.course.metres - b.course.metres,
    );
    const [best] = found;
    if (!best || (best.score < MIN_SCORE && best.areaPenalty === 0)) continue;
    const close = found.filter(({ doubt }) => doubt - best.doubt < MIN_LEAD);
    return close.filter(
      ({ course }, at) => !close.slice(0, at).some((other) => areOneCourse(gazetteer.ruler, course, other.course)),
    );
  }
  return [];
}

/** Stated house numbers choose between rivals, and stand in for an end that is not found. */
function withNumbers(gazetteer: Gazetteer, reading: StretchReading, found: Found[], tail: Tail): Found[] {
  if (!reading.numbers || found.length === 1) return found;
  const [numbered, rival] = stretchesFor(gazetteer, { ...reading, ends: reading.numbers }, tail);
  if (!numbered || rival) return found;
  const agreeing = found.filter(({ course }) => areOneCourse(gazetteer.ruler, course, numbered.course));
  const closest = minBy(agreeing, ({ course }) => Math.abs(course.metres - numbered.course.metres));
  return closest ? [closest] : found.length ? found : [numbered];
}

function* attemptsAt(gazetteer: Gazetteer, reading: StretchReading): Iterable<Attempt> {
  const exact = matchesOf(gazetteer, reading, false);
  const likeliest = exact.flatMap((matches) =>
    matches.filter(({ penalty }) => penalty <= (matches[0]?.penalty ?? 0) + MIN_LEAD),
  );
  const alone = (on: StreetMatch[], forgiving: boolean): Attempt => ({ on, onward: [], forgiving });
  yield alone(likeliest, false);
  if (exact.flat().length > likeliest.length) yield alone(exact.flat(), false);
  // The numbers of a street of another name are not the ones meant.
  if (likeliest.length && !reading.ends.some(({ kind }) => kind === "number")) {
    const network = networkOf(gazetteer, streetsOf(likeliest));
    yield { on: likeliest, onward: continuationsOf(gazetteer, network), forgiving: false };
  }
  yield alone(likeliest, true);
  const loose = matchesOf(gazetteer, reading, true);
  if (loose.flat().length > likeliest.length) yield alone(loose.flat(), true);
}

function candidatesIn(gazetteer: Gazetteer, reading: StretchReading, attempt: Attempt, tail: Tail): Found[] {
  const named = streetsOf(attempt.on);
  const network = networkOf(gazetteer, [...named, ...attempt.onward]);
  const [first, second] = reading.ends;
  const starts = cornersOf(gazetteer, network, first, second, attempt.forgiving).slice(0, MAX_CORNERS);
  const goals = cornersOf(gazetteer, network, second, first, attempt.forgiving).slice(0, MAX_CORNERS);
  return starts.flatMap((start) =>
    goals.flatMap((goal) =>
      coursesBetween(gazetteer.ruler, network, [start.stops, goal.stops], { named, side: reading.side }).map(
        (course) => {
          const used = course.streets.flatMap(
            (street) =>
              minBy(
                attempt.on.filter((match) => match.street === street),
                ({ penalty }) => penalty,
              ) ?? [],
          );
          const on =
            reading.on.length > 1 ? minBy(used, ({ penalty }) => penalty) : maxBy(used, ({ penalty }) => penalty);
          const names = [...(on?.evidence ?? []), ...start.name, ...goal.name];
          const crossings = [start, goal].filter(({ name }) => name.length).length;
          const credit = crossings
            ? creditFor(names, crossings > 1 && !attempt.forgiving ? TWO_CROSSINGS_CREDIT : undefined)
            : [];
          const evidence = [...names, ...credit, ...start.doubts, ...goal.doubts, ...course.doubts];
          const candidate = candidateAt(gazetteer, spotOf(gazetteer, course, start, goal), evidence, tail);
          return { ...candidate, course, doubt: totalPenalty(candidate.evidence) - totalPenalty(credit) };
        },
      ),
    ),
  );
}

function spotOf(
  { ruler, vocabulary }: Gazetteer,
  { line, metres, streets }: Course,
  start: Corner,
  goal: Corner,
): Spot {
  const [since, until] = vocabulary.stretchWords;
  const isNumbered = !start.name.length && /^\d+$/.test(start.key) && !goal.name.length && /^\d+$/.test(goal.key);
  const street = streets.map(({ label }) => label).join(" / ");
  return {
    point: ruler.along(line, metres / 2) as Point,
    precision: "stretch",
    address:
      isNumbered && vocabulary.numberFirst
        ? `${start.label}-${goal.label} ${street}`
        : `${street} ${since} ${start.label} ${until} ${goal.label}`,
    key: [
      streets
        .map(({ key }) => key)
        .sort()
        .join("&"),
      ...[start.key, goal.key].sort(),
    ].join(":"),
    note: `the line runs ${Math.round(metres)} m along the centrelines`,
    penalty: 0,
    shape: { kind: "stretch", geometry: { type: "LineString", coordinates: line } },
  };
}

/** With no line, the street is all that is known, unless the town has only doors, and these show a short block. */
function explainMissing(gazetteer: Gazetteer, reading: StretchReading, tail: Tail): Geocoding {
  const [exact, loose] = [false, true].map((forgiving) =>
    reading.on.flatMap((name) => gazetteer.streets.find(name, forgiving)),
  ) as [StreetMatch[], StreetMatch[]];
  const matches = exact.length ? exact : loose;
  const blocks = isDrawn(gazetteer, reading) ? [] : blocksFor(gazetteer, matches, reading, tail);
  if (blocks.length) return decide(gazetteer, blocks, "no-centreline");
  const [reason, note] = whyMissing(gazetteer, reading, matches);
  const said: Evidence = { note, penalty: 0 };
  const streets = matches.flatMap(({ street, evidence }) =>
    sectionsOf(street, gazetteer).map((section) =>
      candidateAt(gazetteer, locateSection(gazetteer, section), [...evidence, said], tail),
    ),
  );
  const best = maxBy(streets, ({ score }) => score);
  return best ? decide(gazetteer, [best], reason) : unmatched(reason, [said]);
}

function whyMissing(gazetteer: Gazetteer, reading: StretchReading, matches: StreetMatch[]): [Reason, string] {
  const label = matches[0]?.street.label;
  if (!isDrawn(gazetteer, reading)) return ["no-centreline", `the town's files have no centreline of ${label}`];
  const network = networkOf(gazetteer, streetsOf(matches));
  const [first, second] = reading.ends;
  const corners = [
    cornersOf(gazetteer, network, first, second, true),
    cornersOf(gazetteer, network, second, first, true),
  ];
  const lost = reading.ends.find((_, at) => corners[at]?.length === 0);
  if (lost) return ["unknown-end", `"${lost.written}" is not found along ${label}`];
  const [starts = [], goals = []] = corners.map((some) => some.flatMap(({ stops }) => stops));
  const isOnePlace = starts.some((start) =>
    goals.some((goal) => gazetteer.ruler.distance(start.point, goal.point) < 1),
  );
  return isOnePlace
    ? ["unknown-end", `both ends are at one place on ${label}`]
    : ["broken-stretch", `no line of ${label} leads from "${first.written}" to "${second.written}"`];
}

function blocksFor(gazetteer: Gazetteer, matches: StreetMatch[], { ends }: StretchReading, tail: Tail): Candidate[] {
  const [firsts = [], seconds = []] = ends.map((end) =>
    end.kind === "streets" ? end.names.flatMap((name) => gazetteer.streets.find(name, true)) : [],
  );
  return matches.flatMap((on) =>
    firsts.flatMap((first) =>
      seconds.flatMap((second) => {
        const names = [on, first, second].flatMap(({ evidence }) => evidence);
        const spots = locateBetween(gazetteer, on.street, first.street, second.street);
        return spots.map((spot) => candidateAt(gazetteer, spot, [...names, ...creditFor(names)], tail));
      }),
    ),
  );
}

/** For each name, the streets that have centrelines, best first. */
function matchesOf({ streets }: Gazetteer, { on }: StretchReading, forgiving: boolean): StreetMatch[][] {
  return on.map((name) => streets.find(name, forgiving).filter(({ street }) => street.segments.length));
}

function isDrawn({ streets }: Gazetteer, { on }: StretchReading): boolean {
  return on.some((name) => {
    const matches = streets.find(name, true);
    return matches.some(
      ({ street, penalty }) => street.segments.length && penalty <= (matches[0]?.penalty ?? 0) + PENALTY.alias,
    );
  });
}

function streetsOf(matches: StreetMatch[]): Street[] {
  return [...new Set(matches.map(({ street }) => street))];
}
