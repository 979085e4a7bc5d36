import { useDocumentTitle, useHotkeys } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { FileX } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { FoundRecord, Suggestion } from "../../server/contract/teaching.ts";
import { Empty } from "../parts/states.tsx";
import { spanOf } from "./cells.ts";
import { type Draft, type Level, lessonOf, showing, withDetail } from "./draft.ts";
import { ExampleTable } from "./example-table.tsx";
import { Guide } from "./guide.tsx";
import { marksOf } from "./highlights.ts";
import { withNextControl } from "./next-control.ts";
import { useOpenPage } from "./open-page.tsx";
import { PageBar } from "./page-bar.tsx";
import type { Span } from "./page-text.ts";
import { PageView } from "./page-view.tsx";
import { extendValue, type Picked, pickLink, pickValue } from "./pick.ts";
import { PreviewPanel } from "./preview-panel.tsx";
import { SaveButton } from "./save-dialog.tsx";
import { Suggestions } from "./suggestions.tsx";
import { Toolbar } from "./toolbar.tsx";
import { useDraft } from "./use-draft.ts";
import { usePreview } from "./use-preview.ts";

const NONE: FoundRecord[] = [];
const NO_LINK = "That is not a link. Click the one that opens the record's own page.";
const NO_CONTROL = "That is no link or button that can be told from the others. Click the one for the next page.";
const NO_ADDRESS = "That link is no web address. For an uploaded page, give the page's address as you upload it.";

interface Props {
  first: Draft;
  /** How many of a source's saved examples are no longer on the site. */
  lost?: number;
  onChange(draft: Draft): void;
  /** The work has been saved, or is to be thrown away. */
  onEnd(): void;
}

/** The page above, the table of examples below, and beside them what comes of it. */
export function Workbench({ first, lost = 0, onChange, onEnd }: Props): ReactNode {
  useDocumentTitle("Teach · geoglean");
  const { draft, change, undo } = useDraft(first, onChange);
  const previewing = usePreview(draft.teaching);
  const opening = useOpenPage();
  const [isPlain, setPlain] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const [isSearching, setSearching] = useState(false);
  const [focus, setFocus] = useState<Span>();
  const [tried, setTried] = useState<Suggestion>();
  useHotkeys([["mod+Z", () => undo?.()]]);

  const [lesson, page] = [lessonOf(draft), draft.pages[draft.page]];
  const found = previewing.preview?.[draft.level]?.found ?? NONE;
  const isBlank = !lesson.examples.length && !lesson.ontology;
  const lit = isBlank && tried ? tried : undefined;
  const marks = useMemo(
    () => (lit ? marksOf({ ...lit.lesson, examples: [] }, lit.found, draft.page) : marksOf(lesson, found, draft.page)),
    [lit, lesson, found, draft.page],
  );

  function pick(picked: Picked, isMore: boolean): void {
    if (opening.isPending) return;
    if (draft.choosing === "next") chooseNext(picked);
    else if (draft.choosing === "link") follow(picked);
    else if (isBlank && draft.level === "list" && picked.element?.closest("input, select, textarea"))
      setSearching(true);
    else if (!lesson.ontology && (picked.start < picked.end || picked.link))
      change((now) => (isMore ? extendValue : pickValue)(now, found, picked));
  }

  function chooseNext({ element }: Picked): void {
    const chosen = element && withNextControl(draft, element);
    if (!chosen) return void notifications.show({ color: "orange", message: NO_CONTROL });
    change(() => ({ ...chosen, choosing: undefined }));
    setSaving(true);
  }

  function follow(picked: Picked): void {
    if (!/^https?:/.test(picked.link ?? ""))
      return void notifications.show({ color: "orange", message: picked.link ? NO_ADDRESS : NO_LINK });
    const wanted = { url: picked.link ?? "", render: draft.render, source: draft.teaching.source };
    opening.mutate(wanted, {
      onSuccess: (opened) =>
        change((now) => {
          const linked = pickLink(now, found, picked);
          return withDetail(linked.draft, linked.field, opened);
        }),
    });
  }

  function show(record: FoundRecord, fields = draft.teaching.list.fields, level: Level = "list"): void {
    if (record.page !== draft.page) change((now) => showing(now, level, record.page));
    setFocus({ ...(spanOf(fields, record.cells) ?? record) });
  }

  function tryOut(suggestion: Suggestion | undefined): void {
    setTried(suggestion);
    if (suggestion?.found[0]) show(suggestion.found[0], suggestion.lesson.fields);
  }

  const table = { draft, found, change };
  return (
    <div className="teach">
      <Toolbar draft={draft} change={change} undo={undo} onStartOver={onEnd}>
        <SaveButton
          draft={draft}
          change={change}
          previewing={previewing}
          isOpen={isSaving}
          onOpen={setSaving}
          onSaved={onEnd}
        />
      </Toolbar>
      <div className="teach-work">
        <PageBar
          draft={draft}
          preview={previewing.preview}
          change={change}
          isPlain={isPlain}
          onPlain={setPlain}
          isSearching={isSearching}
          onSearching={setSearching}
        />
        {page ? (
          <PageView
            key={`${page.id} ${isPlain}`}
            page={page}
            isPlain={isPlain}
            marks={marks}
            focus={focus}
            onPick={pick}
          />
        ) : (
          <Empty icon={FileX} title="No detail page is saved">
            They are read as before. To teach them again, add one with "Another page".
          </Empty>
        )}
        <Guide
          {...table}
          previewing={previewing}
          isOpening={opening.isPending}
          lost={undo ? 0 : lost}
          undo={undo}
          onShow={(record) => show(record, lesson.fields, draft.level)}
        />
        <ExampleTable {...table} address={previewing.preview?.address ?? []} />
      </div>
      <aside className="teach-side" aria-label="Preview">
        {isBlank && page ? (
          <Suggestions draft={draft} page={page} change={change} onTry={tryOut} />
        ) : (
          <PreviewPanel draft={draft} previewing={previewing} change={change} onShow={show} />
        )}
      </aside>
    </div>
  );
}
