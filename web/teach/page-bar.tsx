import { Button, CloseButton, Group, Modal, Switch, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { MAX_LESSON_PAGES, type OpenedPage, type Preview } from "../../server/contract/teaching.ts";
import { type Draft, lessonOf, showing, withAnotherPage, withoutPage, withPage } from "./draft.ts";
import { SearchButton, type SearchProps } from "./form/search-button.tsx";
import { OpenPage, useOpenPage } from "./open-page.tsx";

interface Props extends SearchProps {
  preview?: Preview;
  isPlain: boolean;
  onPlain(isPlain: boolean): void;
}

/** The open pages, each with its count of records, and the ways to open more. */
export function PageBar({ draft, preview, change, isPlain, onPlain, ...search }: Props): ReactNode {
  const [isAsking, asking] = useDisclosure();
  const opening = useOpenPage();
  const { pages } = lessonOf(draft);
  const like = { render: draft.render, source: draft.teaching.source };
  const found = preview?.[draft.level]?.found ?? [];
  const onward = onwardLink(draft, preview);

  function add(page: OpenedPage): void {
    change((now) => withAnotherPage(now, page));
    asking.close();
  }

  return (
    <Group className="teach-pages" gap={6}>
      {pages.map((id, n) => (
        <Button
          key={id}
          size="compact-xs"
          variant={id === draft.page ? "light" : "subtle"}
          aria-current={id === draft.page}
          title={draft.pages[id]?.url}
          onClick={() => change((now) => showing(now, now.level, id))}
        >
          {draft.pages[id]?.document ? "Document" : "Page"} {n + 1}
          {found.length > 0 && ` · ${found.filter(({ page }) => page === id).length}`}
        </Button>
      ))}
      {pages.length > 1 && (
        <CloseButton
          size="sm"
          aria-label="Close this page and drop its examples"
          onClick={() => change((now) => withoutPage(now, now.page))}
        />
      )}
      {pages.length < MAX_LESSON_PAGES && (
        <>
          {onward && (
            <Button
              size="compact-xs"
              variant="default"
              leftSection={<Plus size={13} />}
              loading={opening.isPending}
              onClick={() =>
                opening.mutate({ url: onward, ...like }, { onSuccess: (page) => change((now) => withPage(now, page)) })
              }
            >
              {draft.level === "detail" ? "Next record's page" : draft.linked ? "Next document" : "Next page"}
            </Button>
          )}
          <Button size="compact-xs" variant="default" leftSection={<Plus size={13} />} onClick={asking.open}>
            Another page
          </Button>
        </>
      )}
      {draft.level === "list" && <SearchButton draft={draft} change={change} {...search} />}
      <Text size="xs" c="dimmed" truncate flex="1 1 4rem" ta="right">
        {draft.pages[draft.page]?.url}
      </Text>
      <Switch
        size="xs"
        label={draft.pages[draft.page]?.document ? "Show as text" : "Show hidden text"}
        checked={isPlain}
        onChange={(event) => onPlain(event.target.checked)}
      />
      <Modal opened={isAsking} onClose={asking.close} title="Another page of the same kind" size="lg">
        {draft.level === "list" && (
          <Text size="sm" mb="sm">
            It is crawled too, with its own next pages. A page that is uploaded without its address only teaches.
          </Text>
        )}
        <OpenPage like={like} onOpen={add} />
      </Modal>
    </Group>
  );
}

/** The first page that a crawl would go on to and that is not open. */
function onwardLink(draft: Draft, preview: Preview | undefined): string | undefined {
  const open = lessonOf(draft).pages.flatMap((id) => draft.pages[id] ?? []);
  const links =
    draft.level === "list"
      ? (draft.linked ?? open.map(({ next }) => next))
      : preview?.list.found.map(({ cells }) => cells[draft.teaching.detail?.link ?? ""]?.[0]?.text?.split("#")[0]);
  return links?.find((to) => /^https?:/.test(to ?? "") && open.every(({ url, link }) => to !== url && to !== link));
}
