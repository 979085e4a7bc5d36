import type { ReactNode } from "react";
import { type Entry, type FoundRecord, type Question, valuesIn } from "../../server/contract/teaching.ts";
import { adopt, pathInto } from "./cells.ts";
import { type Draft, lessonOf, withLesson } from "./draft.ts";
import type { Change } from "./use-draft.ts";

interface Props {
  draft: Draft;
  found: FoundRecord[];
  change: Change;
  onShow(record: FoundRecord): void;
}

/** Asks about a record on which rules that fit the examples disagree. The answer makes it an example. */
export function askAbout(
  question: Question,
  { draft, found, change, onShow }: Props,
): { text: ReactNode; actions: Record<string, () => void> } | undefined {
  const { fields } = lessonOf(draft);
  const [record, field] = [found[question.found], fields.find(({ id }) => id === question.field)];
  if (!record || !field) return undefined;
  const title = valuesIn(fields, record.cells).find((value) => value.field !== field)?.entry.text;

  function answer(entries: Entry[]): void {
    change((now) => {
      const adopted = adopt(now, found, question.found);
      const examples = lessonOf(adopted).examples.map((example, row) =>
        row === adopted.row ? { ...example, cells: { ...example.cells, [question.field]: entries } } : example,
      );
      return { ...withLesson(adopted, { examples }), row: undefined };
    });
  }

  const point = (): void => {
    change((now) => {
      const adopted = adopt(now, found, question.found);
      return { ...adopted, cursor: { example: adopted.row ?? 0, path: pathInto(field), isChosen: true } };
    });
    onShow(record);
  };

  const text = (
    <>
      Which is the <b>{field.name}</b> of{" "}
      <button
        type="button"
        className="teach-question-record"
        title="Show it on the page"
        onClick={() => onShow(record)}
      >
        {title ?? "this record"}
      </button>
      ?
    </>
  );
  const choices = question.choices.map((entries) => [
    entries.length ? `“${entries.map((entry) => entry.text).join("; ")}”` : "It has none",
    () => answer(entries),
  ]);
  return { text, actions: { ...Object.fromEntries(choices), "Something else": point } };
}
