import { Button, Group, Loader, Text } from "@mantine/core";
import { CircleCheck, CircleHelp, MousePointerClick, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type FoundRecord, indexAmong } from "../../server/contract/teaching.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { forScreen } from "../parts/for-screen.ts";
import { counted } from "../parts/wording.ts";
import { adopt, cursorOf, entryAt, fieldsAlong, fill, isRepeated, leaveColumn, shownCells } from "./cells.ts";
import { type Cursor, type Draft, firstFields, lessonOf, withSuggestion } from "./draft.ts";
import { askAbout } from "./question.tsx";
import type { Change } from "./use-draft.ts";
import type { Previewing } from "./use-preview.ts";

interface Props {
  draft: Draft;
  found: FoundRecord[];
  change: Change;
  previewing: Previewing;
  isOpening: boolean;
  lost: number;
  undo?(): void;
  onShow(record: FoundRecord): void;
}

interface Advice {
  tone: "ask" | "question" | "done" | "fault";
  text: ReactNode;
  actions?: Record<string, (() => void) | undefined>;
}

const ICONS = { ask: MousePointerClick, question: CircleHelp, done: CircleCheck, fault: TriangleAlert };

/** One sentence on what to do next, with the buttons that it needs. */
export function Guide(props: Props): ReactNode {
  const { tone, text, actions = {} } = adviceFor(props);
  const Icon = ICONS[tone];
  const isBusy = props.previewing.isLearning || props.isOpening;
  return (
    <Group className="teach-guide" data-tone={tone} gap="xs" wrap="nowrap" aria-busy={isBusy}>
      {isBusy ? <Loader size={18} /> : <Icon size={18} aria-hidden />}
      <Text size="sm" flex={1} role="status" aria-label="What to do next">
        {text}
      </Text>
      {Object.entries(actions).map(
        ([label, act]) =>
          act && (
            <Button
              key={label}
              size="compact-sm"
              variant="default"
              flex="0 1 auto"
              miw="4rem"
              title={label}
              onClick={act}
            >
              <Text span inherit truncate lh="md">
                {label}
              </Text>
            </Button>
          ),
      )}
    </Group>
  );
}

function adviceFor(props: Props): Advice {
  const { draft, found, change, previewing, lost, undo } = props;
  const lesson = lessonOf(draft);
  const cursor = cursorOf(draft, found);
  const fault = previewing.error?.message ?? forScreen(previewing.preview?.[draft.level]?.fault ?? "");
  if (draft.choosing) {
    const cancel = (): void => change((now) => ({ ...now, choosing: undefined }));
    return {
      tone: "ask",
      text:
        draft.choosing === "link" ? (
          <>
            Click the <b>link</b> in one record that opens its own page.
          </>
        ) : (
          <>
            Click what leads to the <b>next page</b>: a link, a button such as "Load more", or in data the key that
            names it.
          </>
        ),
      actions: { Cancel: cancel },
    };
  }
  if (lesson.ontology) {
    const byHand = (): void =>
      change((now) => withSuggestion(now, { ...lesson, fields: firstFields(), ontology: undefined }));
    const text = fault || (
      <>
        The built-in <b>{labelOf(lesson.ontology)}</b> reader suits this page, and needs no examples. Check what lit up,
        then save.
      </>
    );
    return { tone: fault ? "fault" : "done", text, actions: { "Teach by example instead": byHand } };
  }
  const gone = lost > 0 && `${counted(lost, "saved example")} could not be found on the site's newest pages. `;
  if (cursor) return askFor(props, cursor, gone);
  if (!lesson.examples.length)
    return { tone: "ask", text: "Click each value on this page that the record should have." };
  if (previewing.isLearning) return { tone: "ask", text: "Looking for more like it…" };
  if (fault)
    return {
      tone: "fault",
      text: fault,
      actions: previewing.error ? { "Try again": previewing.retry } : { Undo: undo },
    };
  return report(props, gone);
}

function askFor({ draft, found, change }: Props, cursor: Cursor, gone: ReactNode): Advice {
  const { fields, examples } = lessonOf(draft);
  const along = fieldsAlong(fields, cursor.path);
  const [top, field] = [along[0], along.at(-1)];
  const name = <b>{field?.name}</b>;
  const cancel = (): void => change((now) => ({ ...now, cursor: undefined }));
  const none = (): void => change((now) => fill(now, found, cursor, undefined));
  if (!examples[cursor.example]) {
    const text = (
      <>
        {gone}On the page above, click the {name} of{" "}
        {examples.length ? "another" : draft.level === "list" ? "one" : "this"} record.
      </>
    );
    return { tone: "ask", text, actions: { Cancel: examples.length ? cancel : undefined } };
  }
  if (entryAt(shownCells(draft, found, cursor.example), cursor.path))
    return {
      tone: "ask",
      text: <>Click the right {name} on the page, or type it.</>,
      actions: { "It has none": none, Cancel: cancel },
    };
  if (top && isRepeated(top)) {
    const done = (): void => change((now) => leaveColumn(now, found, cursor));
    const text = (
      <>
        Click the {cursor.path[0]?.index ? "next" : "first"} {name} of this record. Give all that it has.
      </>
    );
    return { tone: "ask", text, actions: { "Skip this one": top === field ? undefined : none, "That is all": done } };
  }
  const text = <>Now click its {name}. Drag to take part of a line, or Shift-click to add to the last value.</>;
  return { tone: "ask", text, actions: { "It has none": none } };
}

function report({ draft, found, change, previewing, onShow }: Props, gone: ReactNode): Advice {
  const { fields, examples } = lessonOf(draft);
  const here = found.filter(({ page }) => page === draft.page).length;
  const example = draft.lastFilled ? undefined : examples[draft.row ?? -1];
  const index = example && !example.rejected ? indexAmong(found, fields, example) : -1;
  if (index >= 0) {
    const reject = (): void => change((now) => adopt(now, found, index, true));
    const text = "This record is in the table. To correct a value, click its cell and then the right text.";
    return { tone: "ask", text, actions: { "Not a record": reject } };
  }
  const question = previewing.preview?.[draft.level]?.questions?.[0];
  const asked = question && askAbout(question, { draft, found, change, onShow });
  if (asked) return { tone: "question", ...asked };
  if (!here)
    return {
      tone: "ask",
      text: (
        <>
          Nothing is found on this page. Click the <b>{fields[0]?.name}</b> of one record on it.
        </>
      ),
    };
  if (draft.level === "detail")
    return { tone: "done", text: <>{gone}Click more values to add fields. Try the next record's page, then save.</> };
  const more =
    here === 1
      ? `If the page lists more, click the ${fields[0]?.name} of a second. Or click`
      : "Click a record that was missed, or";
  return {
    tone: "done",
    text: (
      <>
        {gone}
        <b>{counted(here, "record")}</b> on this page. {more} more values to add fields. Then save.
      </>
    ),
  };
}
