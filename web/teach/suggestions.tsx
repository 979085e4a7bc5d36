import { Button, Card, Group, Loader, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { BookOpenText, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { OpenedPage, Suggestion } from "../../server/contract/teaching.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { at, request } from "../api.ts";
import { Failure } from "../parts/states.tsx";
import { counted } from "../parts/wording.ts";
import { type Draft, withoutPage, withPage, withSuggestion } from "./draft.ts";
import { OfferDocuments } from "./offer-documents.tsx";
import { useOpenPage } from "./open-page.tsx";
import { RecordValues } from "./record-values.tsx";
import type { Change } from "./use-draft.ts";

interface Props {
  draft: Draft;
  page: OpenedPage;
  change: Change;
  /** Lights up what a suggestion finds. */
  onTry(suggestion?: Suggestion): void;
}

/** The ways to start that need no examples. */
export function Suggestions({ draft, page, change, onTry }: Props): ReactNode {
  const path = at`/api/teach/pages/${page.id}/suggestions`;
  const query = useQuery({ queryKey: [path], queryFn: () => request<Suggestion[]>(path), staleTime: "static" });
  // A detail page holds one record, so what repeats there is something else.
  const offered = query.data?.filter(({ lesson }) => draft.level === "list" || lesson.ontology);
  return (
    <Stack p="sm" gap="sm" className="teach-scroll">
      <Title order={2} size="h5">
        {offered?.length ? "Start from a suggestion" : "Start by clicking"}
      </Title>
      {draft.level === "list" && page.linked && <OfferDocuments draft={draft} linked={page.linked} change={change} />}
      {query.error && <Failure title="Cannot make suggestions" error={query.error} onRetry={query.refetch} />}
      {query.isPending && (
        <Group gap="xs" role="status">
          <Loader size="xs" />
          <Text size="sm">Looking for records. You need not wait.</Text>
        </Group>
      )}
      {offered?.map((suggestion) => (
        <Offer key={suggestion.lesson.ontology ?? ""} suggestion={suggestion} change={change} onTry={onTry} />
      ))}
      <Text size="sm" c="dimmed">
        {offered?.length ? "Or click" : "Click"} the values of one record on the page. The records like it, their pins
        and the match rate then show here.
      </Text>
      {!draft.render && draft.level === "list" && !page.document && URL.canParse(page.link) && (
        <RunScripts draft={draft} page={page} change={change} />
      )}
    </Stack>
  );
}

function Offer({ suggestion, change, onTry }: Pick<Props, "change" | "onTry"> & { suggestion: Suggestion }): ReactNode {
  const { lesson, found, isPartial } = suggestion;
  const Icon = lesson.ontology ? BookOpenText : Sparkles;
  const count = counted(found.length, "record");

  function use(): void {
    onTry();
    change((now) => withSuggestion(now, lesson));
  }

  return (
    <Card padding="sm" flex="none" onMouseEnter={() => onTry(suggestion)} onMouseLeave={() => onTry()}>
      <Stack gap="xs">
        <Group gap="xs" wrap="nowrap">
          <Icon size={18} aria-hidden />
          <Text fw={600} size="sm">
            {lesson.ontology
              ? `${labelOf(lesson.ontology)}: ${count} ${isPartial ? "at the start of" : "in"} the text`
              : `${count} with the same layout`}
          </Text>
        </Group>
        <RecordValues fields={lesson.fields} cells={found[0]?.cells ?? {}} />
        <Button
          size="xs"
          variant={lesson.ontology ? "light" : "filled"}
          onClick={use}
          onFocus={() => onTry(suggestion)}
          onBlur={() => onTry()}
        >
          {lesson.ontology ? `Use the ${labelOf(lesson.ontology)} reader` : "Use these records"}
        </Button>
      </Stack>
    </Card>
  );
}

function RunScripts({ draft, page, change }: Omit<Props, "onTry">): ReactNode {
  const opening = useOpenPage();
  const replace = (rendered: OpenedPage): void =>
    change((now) => withPage({ ...withoutPage(now, page.id), render: true }, rendered));
  return (
    <Stack gap={6} align="flex-start" mt="auto">
      <Text size="sm" c="dimmed">
        Are the listings missing from the page? The site may build them with scripts.
      </Text>
      <Button
        size="xs"
        variant="default"
        loading={opening.isPending}
        onClick={() =>
          opening.mutate({ url: page.link, render: true, source: draft.teaching.source }, { onSuccess: replace })
        }
      >
        Load it again with scripts
      </Button>
    </Stack>
  );
}
