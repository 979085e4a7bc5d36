import { Button, Card, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Files } from "lucide-react";
import type { ReactNode } from "react";
import type { LinkedDocuments, OpenedPage } from "../../server/contract/teaching.ts";
import { Failure } from "../parts/states.tsx";
import { counted } from "../parts/wording.ts";
import { type Draft, withDocuments } from "./draft.ts";
import { openPage } from "./open-page.tsx";
import type { Change } from "./use-draft.ts";

/** The first of them may be locked or damaged. */
const DOCUMENTS_TRIED = 3;

interface Props {
  draft: Draft;
  linked: LinkedDocuments[];
  change: Change;
}

/** Offers to read the documents that the page links to, in place of the page. */
export function OfferDocuments({ draft, linked, change }: Props): ReactNode {
  const opening = useMutation({
    mutationFn: ({ urls }: LinkedDocuments) => openFirstOf(urls.slice(0, DOCUMENTS_TRIED), draft.teaching.source),
    onSuccess: (document, chosen) => change((now) => withDocuments(now, chosen, document)),
    meta: { quiet: true },
  });
  return (
    <Card padding="sm" flex="none">
      <Stack gap="xs">
        <Group gap="xs" wrap="nowrap">
          <Files size={18} aria-hidden />
          <Text fw={600} size="sm">
            This page links to {counted(linked[0]?.count ?? 0, "document")}
          </Text>
        </Group>
        <Text size="sm">If the records are in them, teach one. A crawl then reads them all, and each new one.</Text>
        <Group gap="xs">
          {linked.map((some) => (
            <Button
              key={String(some.wanted)}
              size="xs"
              variant="light"
              loading={opening.isPending && opening.variables === some}
              disabled={opening.isPending}
              onClick={() => opening.mutate(some)}
            >
              {some.wanted === true ? "Read the documents" : `Only the ${some.count} with “${some.wanted}”`}
            </Button>
          ))}
        </Group>
        {opening.error && <Failure title="Cannot open the document" error={opening.error} />}
      </Stack>
    </Card>
  );
}

function openFirstOf([url = "", ...others]: string[], source: string | undefined): Promise<OpenedPage> {
  const opened = openPage({ url, render: false, source });
  return others.length
    ? opened.catch((error) => openFirstOf(others, source).catch(() => Promise.reject(error)))
    : opened;
}
