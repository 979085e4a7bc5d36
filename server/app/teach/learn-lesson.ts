import {
  type Cells,
  type Example,
  type Field,
  type FoundRecord,
  indexAmong,
  type Lesson,
  type Question,
  valuesIn,
} from "../../contract/teaching.ts";
import { GeogleanError } from "../../model/errors.ts";
import { type Doubt, learnWithDoubts } from "../../wrapper/doubts.ts";
import { learnWrapper } from "../../wrapper/learn.ts";
import type { ExamplePage } from "../../wrapper/learning/lesson.ts";
import { locateRecords } from "../../wrapper/locate.ts";
import type { Wrapper } from "../../wrapper/wrapper.ts";
import { recordOf, rowsOf } from "./cells.ts";
import type { TaughtPage } from "./pages.ts";

export interface Learned {
  wrapper: Wrapper;
  doubts: Doubt[];
}

type Learn = (fields: Field[], examples: Example[]) => Wrapper;

/**
 * Learns from the table. To the learner, a field that an example lacks is one that its record does not have. To a
 * person, a blank cell is one not filled in yet. So blanks are first filled by what the other examples teach.
 */
export function learnLesson(fields: Field[], examples: Example[], pages: TaughtPage[], isList: boolean): Learned {
  const options = { expectsList: isList };
  const completed = complete(fields, examples, pages, (some, from) =>
    learnWrapper(examplePages(some, from, pages), options),
  );
  const open = pages.map(({ page }) => page);
  const learn = (from: Example[]): Learned => learnWithDoubts(examplePages(fields, from, pages), open, options);
  if (completed.every((example, n) => example === examples[n])) return learn(examples);
  return attempt(() => learn(completed)) ?? learn(examples);
}

/** A doubt about a cell that a person has filled in is settled. */
export function questionsOf(
  doubts: Doubt[],
  { fields, examples }: Lesson,
  pages: TaughtPage[],
  found: FoundRecord[],
): Question[] {
  return doubts.flatMap(({ page, field: name, start, end, choices }) => {
    const field = fields.find((one) => one.name === name)?.id;
    const index = found.findIndex((row) => row.page === pages[page]?.id && row.start < end && start < row.end);
    const isSettled = examples.some(
      (example) => example.cells[field ?? ""] && indexAmong(found, fields, example) === index,
    );
    return field === undefined || index < 0 || isSettled ? [] : [{ found: index, field, choices }];
  });
}

export function findRows(wrapper: Wrapper, fields: Field[], pages: TaughtPage[]): FoundRecord[] {
  return pages.flatMap((taught) => rowsOf(fields, locateRecords(wrapper, taught.page), taught));
}

function complete(fields: Field[], examples: Example[], pages: TaughtPage[], learn: Learn): Example[] {
  const [accepted, rejected] = [examples.filter((one) => !one.rejected), examples.filter((one) => one.rejected)];
  const foundBy = new Map<string, FoundRecord[]>();

  /** What is found by the examples that have this field, from the fields that they all speak of. */
  function taughtBy({ id }: Field): FoundRecord[] {
    const teachers = accepted.filter(({ cells }) => cells[id]);
    const shared = fields.filter((field) => teachers.every(({ cells }) => cells[field.id]));
    const key = teachers.map((teacher) => accepted.indexOf(teacher)).join();
    const find = (): FoundRecord[] => findRows(learn(shared, teachers), shared, pages);
    const found = foundBy.get(key) ?? (teachers.length ? attempt(find) : []) ?? [];
    foundBy.set(key, found);
    return found;
  }

  return examples.map((example) => {
    const blanks = rejected.includes(example) ? [] : fields.filter(({ id }) => !example.cells[id]);
    const filled = blanks.flatMap((field): [string, Cells[string]][] => {
      const found = taughtBy(field);
      const cell = found[indexAmong(found, fields, example)]?.cells[field.id];
      return cell ? [[field.id, cell]] : [];
    });
    return filled.length ? { ...example, cells: { ...example.cells, ...Object.fromEntries(filled) } } : example;
  });
}

function examplePages(fields: Field[], examples: Example[], pages: TaughtPage[]): ExamplePage[] {
  const lessons = pages.map(({ id, page, shown }) => {
    const here = examples.filter((example) => example.page === id);
    const [accepted, rejected] = [here.filter((one) => !one.rejected), here.filter((one) => one.rejected)];
    const clicked = shown === page ? accepted.flatMap(({ cells }) => valuesIn(fields, cells)) : [];
    return {
      page,
      records: accepted.map(({ cells }) => recordOf(fields, cells)),
      not: rejected.map(({ cells }) => recordOf(fields, cells)),
      hints: clicked.flatMap(({ field, entry: { start } }) =>
        start === undefined ? [] : { field: field.name, start },
      ),
    };
  });
  return lessons.filter(({ records, not }) => records.length || not.length);
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof GeogleanError)) throw error;
  }
}
