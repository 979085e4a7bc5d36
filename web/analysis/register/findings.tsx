import { Card, Group, NativeSelect, NavLink, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { CircleCheck, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PageOf } from "../../../server/contract/comparisons.ts";
import type { Finding } from "../../../server/model/analysis/finding.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { type Parameters, useApi, withQuery } from "../../api.ts";
import { LetterKeysSwitch, useLetterKeys } from "../../parts/letter-keys.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { leave } from "../../parts/unsaved.ts";
import { type Choices, useChoices } from "../choices.ts";
import { FindingDetails } from "./finding-details.tsx";
import { OutcomeBadge } from "./outcomes.tsx";
import { PAGE_SIZE, Pager } from "./pager.tsx";

const VERDICTS = [
  { value: "", label: "Any verdict" },
  { value: "open", label: "To review" },
  { value: "confirmed", label: "Confirmed" },
  { value: "dismissed", label: "Dismissed" },
];

export type Filter = "outcome" | "verdict" | "q";

/** For the list and for its worklist. Someone who looks a business up wants its outcome, whichever that is. */
export function selectionOf({ outcome, verdict, q }: Choices<Filter>): Parameters {
  return { outcome, verdict, q, leads: !outcome && !q };
}

/** The listings that have the chosen outcome, beside the one that is open. */
export function Findings({ path, layer }: { path: string; layer: string }): ReactNode {
  const [choices, choose] = useChoices<Filter | "finding" | "page">();
  const [typed, setTyped] = useState(choices.q ?? "");
  const search = useDebouncedCallback((text: string) => choose({ q: text.trim() || undefined, page: undefined }), 250);
  const page = Number(choices.page) || 1;
  const query = useApi<PageOf<Finding>>(
    withQuery(`${path}/findings`, {
      ...selectionOf(choices),
      limit: PAGE_SIZE,
      offset: (page - 1) * PAGE_SIZE,
    }),
    { keepPrevious: true },
  );
  const items = query.data?.items ?? [];
  const current = items.find(({ id }) => id === choices.finding) ?? items[0];
  const beside = (by: number): string | undefined => (items[items.indexOf(current as Finding) + by] ?? current)?.id;
  const open = (finding?: string): void => leave(() => choose({ finding }));
  useLetterKeys([
    ["J", () => open(beside(1))],
    ["K", () => open(beside(-1))],
  ]);
  return (
    <div className="findings">
      <Card p={0} component="section" aria-label="Findings">
        <Group gap="xs" p="sm">
          <TextInput
            flex={1}
            aria-label="Find a listing"
            placeholder="Find a listing"
            leftSection={<Search size={15} />}
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
              search(target.value);
            }}
          />
          <NativeSelect
            aria-label="Verdict"
            data={VERDICTS}
            value={choices.verdict ?? ""}
            onChange={({ target }) => choose({ verdict: target.value || undefined, page: undefined })}
          />
        </Group>
        <Loaded query={query} what="the findings">
          {({ total }) => (
            <>
              <div className="finding-list">
                {items.map((finding) => (
                  <Item
                    key={finding.id}
                    finding={finding}
                    isOpen={finding === current}
                    onOpen={() => finding !== current && open(finding.id)}
                  />
                ))}
              </div>
              {!current && (
                <Empty icon={CircleCheck} title="No listing is left here">
                  Choose another outcome, verdict or page, or search for other words.
                </Empty>
              )}
              <Pager total={total} page={page} onPage={(page) => choose({ page: String(page) })} />
            </>
          )}
        </Loaded>
        <Group p="sm">
          <LetterKeysSwitch />
        </Group>
      </Card>
      {current && (
        <FindingDetails path={path} layer={layer} finding={current} onReviewed={() => choose({ finding: beside(1) })} />
      )}
    </div>
  );
}

function Item({ finding, isOpen, onOpen }: { finding: Finding; isOpen: boolean; onOpen(): void }): ReactNode {
  const { name, address, outcome, review, isGone } = finding;
  const state = (
    <Stack gap={2} align="flex-end">
      <OutcomeBadge outcome={outcome} />
      {review && (
        <Text size="xs">
          {labelOf(review.verdict)}
          {isGone && ", since gone"}
        </Text>
      )}
    </Stack>
  );
  return (
    <NavLink
      component="button"
      active={isOpen}
      aria-current={isOpen}
      onClick={onOpen}
      label={name || address || "No name or address"}
      description={name && address}
      rightSection={state}
    />
  );
}
