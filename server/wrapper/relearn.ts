import { groupBy } from "../lib/group-by.ts";
import { UsageError } from "../model/errors.ts";
import type { DataRecord } from "../model/record.ts";
import { applyWrapper } from "./apply.ts";
import { spread, unique } from "./collections.ts";
import { learnWrapper } from "./learn.ts";
import type { ExamplePage } from "./learning/lesson.ts";
import { sameValue } from "./learning/lesson.ts";
import type { Wrapper } from "./wrapper.ts";

export interface Relearned {
  wrapper: Wrapper;
  examples: ExamplePage[];
}

const FIRST_EXAMPLES = 3;
const MAX_CHECKED_A_PAGE = 100;

/**
 * Learns from a few of the proposed records, one to an entry, as a person would: a record that comes out wrong is
 * added to the examples, and one that cannot be learned is given up. Gives nothing if no choice of them can be learned.
 */
export function relearn(proposed: ExamplePage[], rounds: number): Relearned | undefined {
  let pool = proposed;
  let taught = firstExamples(pool);
  let best: (Relearned & { missed: ExamplePage[] }) | undefined;
  for (let round = 0; round < rounds && taught.length; round++) {
    try {
      const examples = proposed.filter((example) => taught.includes(example));
      const wrapper = learnWrapper(examples);
      const missed = missedBy(wrapper, pool);
      if (!best || missed.length < best.missed.length) best = { wrapper, examples, missed };
      if (!missed.length) break;
      taught = [...taught, missed[0] as ExamplePage];
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const suspect = best ? taught.at(-1) : taught[round % taught.length];
      pool = pool.filter((example) => example !== suspect);
      const next = best?.missed.filter((example) => pool.includes(example)).slice(0, 1);
      if (next?.length === 0) break;
      taught = next ? [...taught.slice(0, -1), ...next] : firstExamples(pool);
    }
  }
  return best && { wrapper: best.wrapper, examples: best.examples };
}

/** Learns again with a few strays given as "not this one", if that costs none of the proposed records. */
export function withoutStrays(
  { wrapper, examples }: Relearned,
  proposed: ExamplePage[],
  isStray: (record: DataRecord) => boolean,
): Wrapper {
  const rejections = unique(examples.map(({ page }) => page))
    .map((page) => ({ page, records: [], not: spread(applyWrapper(wrapper, page).filter(isStray), FIRST_EXAMPLES) }))
    .filter(({ not }) => not.length);
  try {
    const refined = rejections.length ? learnWrapper([...examples, ...rejections]) : wrapper;
    return missedBy(refined, proposed).length <= missedBy(wrapper, proposed).length ? refined : wrapper;
  } catch (error) {
    if (error instanceof UsageError) return wrapper;
    throw error;
  }
}

/** A few of the fullest records, and one for each field that those lack. */
function firstExamples(pool: ExamplePage[]): ExamplePage[] {
  const namesOf = ({ records }: ExamplePage): string[] => Object.keys(records[0] ?? {});
  const bySize = pool.toSorted((a, b) => namesOf(b).length - namesOf(a).length);
  const fullest = bySize.filter((example) => namesOf(example).length === namesOf(bySize[0] as ExamplePage).length);
  const chosen = unique([...spread(fullest, FIRST_EXAMPLES), ...bySize]).slice(0, FIRST_EXAMPLES);
  for (const example of bySize) {
    if (namesOf(example).some((name) => !chosen.flatMap(namesOf).includes(name))) chosen.push(example);
  }
  return chosen;
}

/** A record may come out with more than was proposed for it. */
function missedBy(wrapper: Wrapper, pool: ExamplePage[]): ExamplePage[] {
  const holds = (found: DataRecord, wanted: DataRecord): boolean =>
    Object.keys(wanted).every((name) => sameValue(wanted[name], found[name]));
  return [...groupBy(pool, ({ page }) => page)].flatMap(([page, examples]) => {
    const found = applyWrapper(wrapper, page);
    return spread(examples, MAX_CHECKED_A_PAGE).filter(
      ({ records }) => !found.some((record) => holds(record, records[0] ?? {})),
    );
  });
}
