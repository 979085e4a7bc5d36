import { explainChanges } from "../../../server/analysis/inventory/explain-change.ts";
import { Holdings } from "../../support/holdings.ts";
import { DAYS, dayOf, SOURCES, simulate } from "./simulate.ts";

const QUARTER_DAYS = DAYS / 4;
const REPORTED = { open: ["opened"], close: ["closed", "closed, but still listed"], move: ["moved"] };
const DOORS = Array.from(
  { length: 1200 },
  (_, n) =>
    `${1 + (n % 200)} ${["Mill Rd", "Alder St", "Quay St", "Kent Ave", "Dock St", "Ash Rd"][Math.floor(n / 200)]}`,
);

/**
 * Runs a year for each seed through the merge, and scores it against the truth. An event belongs to the quarter in which
 * it happened, and `whenSeen` scores again by the quarter in which some source first showed it.
 */
export function scoreYears(seeds) {
  const tally = { businesses: 0, single: 0, rows: 0, mixed: 0 };
  const [happened, seen] = [newCounts(), newCounts()];
  for (const seed of seeds) {
    const { businesses, events, fileOf } = simulate(seed, DOORS);
    const holdings = new Holdings();
    const truths = new Map();
    let before;
    for (let day = 0; day <= DAYS; day += 7) {
      for (const [source, { every, key }] of Object.entries(SOURCES)) {
        if (day % every) continue;
        const file = fileOf(source, day);
        const ids = holdings.look(
          source,
          dayOf(day),
          file.map(({ row }) => row),
          key,
        );
        for (const [at, id] of ids.entries()) truths.set(`${id} ${dayOf(day)}`, file[at].truth);
      }
      if (day % QUARTER_DAYS) continue;
      const now = holdings.merge();
      const truthOf = ({ feature, since }) => truths.get(`${feature} ${since.slice(0, 10)}`);
      if (before) {
        const rows = new Map([...before.rows, ...now.rows].map((row) => [row.id, row]));
        const changes = [...explainChanges(before.rows, now.rows, before.at)].map(([id, change]) => {
          const { listings, locatedBy } = rows.get(id).story;
          return { change, id: truthOf(listings.find((listing) => listing.id === locatedBy)) };
        });
        const firstSeen = ({ id, day: on }) =>
          Math.min(
            ...Object.entries(businesses[id].lags).map(
              ([source, lag]) => Math.ceil((on + lag) / SOURCES[source].every) * SOURCES[source].every,
            ),
          );
        count(
          happened,
          changes,
          events.filter((event) => event.day > day - QUARTER_DAYS && event.day <= day),
        );
        count(
          seen,
          changes,
          events.filter((event) => firstSeen(event) > day - QUARTER_DAYS && firstSeen(event) <= day),
        );
      }
      before = now;
      if (day < DAYS) continue;
      const held = now.open.map(({ story }) => new Set(story.listings.map(truthOf)));
      const trading = businesses.filter(({ states }) => !states.at(-1).isClosed);
      tally.businesses += trading.length;
      tally.single += trading.filter(({ id }) => held.filter((ids) => ids.has(id)).length === 1).length;
      tally.rows += held.length;
      tally.mixed += held.filter(({ size }) => size > 1).length;
    }
  }
  return {
    single: tally.single / tally.businesses,
    mixed: tally.mixed / tally.rows,
    happened: ratesOf(happened),
    whenSeen: ratesOf(seen),
  };
}

function newCounts() {
  return Object.fromEntries(Object.keys(REPORTED).map((kind) => [kind, { right: 0, reported: 0, real: 0 }]));
}

/** As net changes: a business that opened and closed within the quarter did neither, and one that opened did not also move. */
function count(counts, changes, events) {
  const idsOf = (kind) => new Set(events.flatMap((event) => (event.kind === kind ? event.id : [])));
  for (const [kind, words] of Object.entries(REPORTED)) {
    const others = ["open", "close"].filter((other) => other !== kind).map(idsOf);
    const real = [...idsOf(kind)].filter((id) => !others.some((ids) => ids.has(id)));
    const reported = changes.filter(({ change }) => words.includes(change));
    counts[kind].right += real.filter((id) => reported.some((change) => change.id === id)).length;
    counts[kind].reported += reported.length;
    counts[kind].real += real.length;
  }
}

function ratesOf(counts) {
  return Object.fromEntries(
    Object.entries(counts).map(([kind, { right, reported, real }]) => [
      kind,
      { precision: right / reported, recall: right / real },
    ]),
  );
}
