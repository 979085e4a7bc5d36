import { Button, Fieldset, FileButton, Group, MultiSelect, NativeSelect, Stack, TagsInput, Text } from "@mantine/core";
import { Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Subscribed } from "../../../server/contract/saved-maps.ts";
import { groupBy } from "../../../server/lib/group-by.ts";
import type { District } from "../../../server/model/layer/layer-filter.ts";
import { post, upload, useAction, useApi } from "../../api.ts";
import { faultAt } from "../../parts/faults.ts";
import { askingFirst, Declined } from "../../parts/question.tsx";
import { Failure } from "../../parts/states.tsx";

const EVERY = [
  { value: "week", label: "Each Monday" },
  { value: "day", label: "Each day" },
];
const QUESTION = { title: "Mail private data to outsiders?", yes: "Subscribe them" };

/** Adds typed addresses, or a table of areas and addresses. */
export function SubscribeForm({ path, onNotes }: { path: string; onNotes(notes: string[]): void }): ReactNode {
  const [addresses, setAddresses] = useState<string[]>([]);
  const [areas, setAreas] = useState<string[]>([]);
  const [every, setEvery] = useState("week");
  const districts = useApi<District[]>("/api/districts").data ?? [];
  const adding = useAction(
    async (file: File | undefined): Promise<void> => {
      const { notes } = await askingFirst(
        (agreed) =>
          file
            ? upload<Subscribed>(`${path}/subscriptions/table`, [file], { every, private: agreed })
            : post<Subscribed>(`${path}/subscriptions`, { addresses, areas, every, private: agreed }),
        QUESTION,
      );
      onNotes(notes);
      if (!file) setAddresses([]);
    },
    { quiet: true },
  );
  const wrongAddress = faultAt(adding.error, "addresses") && "Each must be an e-mail address, such as gis@example.org.";
  return (
    <Fieldset legend="Add subscribers">
      <Stack gap="xs">
        <Group gap="xs" align="flex-start">
          <TagsInput
            label="E-mail addresses"
            flex="2 1 14rem"
            splitChars={[",", ";", " "]}
            error={wrongAddress}
            value={addresses}
            onChange={setAddresses}
          />
          {districts.length > 0 && (
            <MultiSelect
              label="Only in"
              flex="1 1 10rem"
              searchable
              placeholder={areas.length ? undefined : "The whole map"}
              data={[...groupBy(districts, ({ file }) => file)].map(([group, own]) => ({
                group,
                items: own.map(({ file, name }) => ({ value: `${file}/${name}`, label: name })),
              }))}
              value={areas}
              onChange={setAreas}
            />
          )}
          <NativeSelect
            label="How often"
            data={EVERY}
            value={every}
            onChange={({ target }) => setEvery(target.value)}
          />
          <Button mt={25} loading={adding.isPending} onClick={() => adding.mutate(undefined)}>
            Subscribe
          </Button>
        </Group>
        <Group gap="sm" wrap="nowrap">
          <FileButton
            inputProps={{
              "aria-label": "A table of areas and addresses",
              onClick: ({ currentTarget }) => {
                currentTarget.value = "";
              },
            }}
            onChange={(file) => file && adding.mutate(file)}
          >
            {(props) => (
              <Button
                {...props}
                size="xs"
                variant="default"
                flex="none"
                leftSection={<Upload size={14} />}
                disabled={adding.isPending}
              >
                Load a table
              </Button>
            )}
          </FileButton>
          <Text size="xs" c="dimmed">
            A spreadsheet with a column of areas, such as wards, and one of e-mail addresses. Each hears of its own.
          </Text>
        </Group>
        {adding.error && !wrongAddress && !(adding.error instanceof Declined) && (
          <Failure title="Nobody was subscribed" error={adding.error} />
        )}
      </Stack>
    </Fieldset>
  );
}
