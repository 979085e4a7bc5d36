import { Alert, Button, Checkbox, Group, Loader, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleHelp, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { PagingProof } from "../../server/contract/teaching.ts";
import { post } from "../api.ts";
import { faultElsewhere } from "../parts/faults.ts";
import { forScreen } from "../parts/for-screen.ts";
import { counted } from "../parts/wording.ts";
import { choicesOf, settingsOf } from "./choices.ts";
import type { Choices, Draft } from "./draft.ts";

/** Each try fetches pages of the site, so a half-typed address must not start one. */
const TYPING_MS = 1000;

interface Proofs {
  data?: PagingProof[];
  error: Error | null;
  isPending: boolean;
  retry(): void;
}

export function usePagingProofs(draft: Draft): Proofs {
  const { start, next, loadMore, paging, render, form, documents } = settingsOf(draft);
  const wanted = JSON.stringify({ start, next, loadMore, paging, render, form, documents });
  const [asked] = useDebouncedValue(wanted, TYPING_MS);
  const { teaching } = draft;
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["teach paging", teaching, asked],
    queryFn: ({ signal }) =>
      post<PagingProof[]>("/api/teach/paging", { teaching, settings: JSON.parse(asked) }, signal),
    staleTime: "static",
    gcTime: 0,
  });
  return { data, error, isPending: isFetching || asked !== wanted, retry: refetch };
}

interface Props {
  proofs: Proofs;
  draft: Draft;
  choose(changes: Partial<Choices>): void;
  /** The person wants to click the way to the next page. */
  onPoint(): void;
}

/** Whether a crawl will get the whole list: what its second page has, and what the site says that there is. */
export function PagingCheck({
  proofs: { data = [], error, isPending, retry },
  draft,
  choose,
  onPoint,
}: Props): ReactNode {
  const { next, form } = choicesOf(draft);
  const searches = Object.values(form?.each ?? {})[0]?.length ?? 1;
  const untried = error ? 0 : settingsOf(draft).start.length * searches - data.length;
  const failure = faultElsewhere(error, ["settings.start"]);
  return (
    <Stack gap="xs">
      <Checkbox
        label="Follow the list's next pages"
        checked={next !== false}
        onChange={({ target }) => choose({ next: target.checked && (draft.settings?.next || true) })}
      />
      <Stack gap="xs" role="status" aria-label="The list's pages" aria-busy={isPending}>
        {isPending ? (
          <Group gap="xs">
            <Loader size="xs" />
            <Text size="sm">Fetching the list's second page…</Text>
          </Group>
        ) : (
          <>
            {data.map((proof) => (
              <Verdict key={proof.url} proof={proof} isNamed={data.length > 1} />
            ))}
            {untried > 0 && (
              <Text size="xs">
                The last {counted(untried, form ? "value" : "starting page")} could not be tried here.
              </Text>
            )}
            {failure && (
              <Alert color="orange" p="xs" role="none" title="The next pages could not be tried">
                {failure}
              </Alert>
            )}
            <Group gap="xs">
              {!draft.pages[draft.teaching.list.pages[0] ?? ""]?.document && (
                <Button size="compact-sm" variant="default" onClick={onPoint}>
                  Click the way to the next page
                </Button>
              )}
              {(failure || data.some(({ trouble }) => trouble)) && (
                <Button size="compact-sm" variant="default" onClick={() => retry()}>
                  Try again
                </Button>
              )}
            </Group>
          </>
        )}
      </Stack>
    </Stack>
  );
}

function Verdict({ proof, isNamed }: { proof: PagingProof; isNamed: boolean }): ReactNode {
  const { url, records, total, pages, second, trouble, isIndex } = proof;
  const isWhole = !second && (total === undefined ? pages === 1 : total <= records);
  const [color, Icon, title] = trouble
    ? (["orange", TriangleAlert, "A crawl would not get the whole list"] as const)
    : second || isWhole
      ? (["teal", CircleCheck, second ? "The next pages work" : "The whole list is on one page"] as const)
      : (["gray", CircleHelp, records ? "No next page was found" : "This search finds nothing"] as const);
  const claims = [
    total !== undefined && counted(total, "record"),
    pages !== undefined && counted(pages, "page"),
  ].filter(Boolean);
  if (proof.isDocument && !trouble)
    return (
      <Alert
        color="teal"
        icon={<CircleCheck />}
        title={`The document has ${counted(records, "record")}`}
        p="xs"
        role="none"
      >
        If each new one gets an address of its own, start at the page that links to them.
      </Alert>
    );
  const sentences = [
    isIndex
      ? `The first page links to ${counted(records, "document")}. A crawl reads each, and any new ones.`
      : `The first page has ${counted(records, "record")}.`,
    second &&
      `${second.url ? "The second" : "Asking for more"} adds ${second.records.toLocaleString("en")}, such as ${second.sample.join("; ")}.`,
    second?.isLast && "It is the last.",
    claims.length ? `The site says that there are ${claims.join(" on ")}.` : !isIndex && "The site gives no total.",
    trouble && forScreen(trouble),
    !second &&
      !isWhole &&
      !trouble &&
      records > 0 &&
      !isIndex &&
      "Only this page will be read. If the list goes on, click the way to its next page.",
  ];
  return (
    <Alert color={color} icon={<Icon />} title={title} p="xs" role="none" style={{ overflowWrap: "anywhere" }}>
      {sentences.filter(Boolean).join(" ")}
      <Text size="xs" c="dimmed">
        {[isNamed && url, second?.url].filter(Boolean).join(" → ")}
      </Text>
    </Alert>
  );
}
