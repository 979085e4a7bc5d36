import {
  Alert,
  Button,
  Card,
  Group,
  MultiSelect,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useDebouncedValue, useSetState } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileUp, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ImportPreview } from "../../server/contract/imports.ts";
import { describeAccount } from "../../server/model/source/file-account.ts";
import { describeTurnover } from "../../server/model/source/run.ts";
import type { FileReading } from "../../server/model/source/source.ts";
import { upload, useAction } from "../api.ts";
import { BlurInput } from "../parts/blur-input.tsx";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { Loading } from "../parts/states.tsx";
import { useUnsaved } from "../parts/unsaved.ts";
import { counted } from "../parts/wording.ts";
import type { Health, Run } from "../sources/queries.ts";
import { ENCODINGS, forTheScreen } from "../town/words.ts";
import { useDestination } from "./destination.tsx";
import { FileAccount } from "./file-account.tsx";
import { PreviewTable } from "./preview-table.tsx";
import { TableSelect } from "./table-select.tsx";

interface Props {
  /** Tells this choice of files from the last. */
  id: string;
  files: File[];
  sources: Health[];
  onStart(runId: number): void;
}

type Reading = FileReading & { address?: string[]; key?: string[]; locale?: string; blurMetres?: number };

/** The file is sent again for each preview, so typing is waited out. */
const TYPING_MS = 600;
const MAX_OFFERS = 3;
const ONCE = { staleTime: Infinity, retry: false };

export function ImportForm({ id, files, sources, onStart }: Props): ReactNode {
  const destination = useDestination(files[0]?.name ?? "", sources);
  const [reading, change] = useSetState<Reading>({});
  const [asOf, setAsOf] = useState<string>();
  // Whether a layer can take a past file is told before the file is sent for good.
  const wanted = { ...reading, ...(asOf ? destination.names : destination.replaces), asOf };
  const [settled] = useDebouncedValue(JSON.stringify(wanted), TYPING_MS);
  const preview = useQuery({
    ...ONCE,
    queryKey: ["import preview", id, settled],
    queryFn: () => upload<ImportPreview>("/api/imports/preview", files, JSON.parse(settled)),
    placeholderData: keepPreviousData,
  });
  // Where no address was found, the columns are still needed, to choose from.
  const { encoding, table, layer, source } = JSON.parse(settled) as typeof wanted;
  const headings = useQuery({
    ...ONCE,
    queryKey: ["import columns", id, encoding, table, source],
    queryFn: () => upload<string[]>("/api/imports/columns", files, { encoding, table, layer, source }),
  });
  const start = useAction(
    async () => onStart((await upload<Run>("/api/imports", files, { ...reading, ...destination.names, asOf })).id),
    { quiet: true },
  );
  useUnsaved(!start.isPending);
  const plan = preview.data;
  const problem = preview.error ?? start.error;
  const columnsFor = (part: "address" | "key", label: string, description: string): ReactNode => (
    <MultiSelect
      {...{ label, description }}
      data={headings.data ?? []}
      value={reading[part] ?? plan?.columns[part] ?? []}
      onChange={(columns) => change({ [part]: columns })}
    />
  );
  const remembered = { crs: plan?.reading.crs, locale: plan?.locale };
  const textFor = (part: "locale" | "crs", label: string, hint: string): ReactNode => (
    <TextInput
      label={label}
      placeholder={remembered[part] ? `${remembered[part]}, as last time` : hint}
      error={faultAt(problem, part)}
      size="xs"
      onChange={({ target }) => change({ [part]: target.value || undefined })}
    />
  );
  return (
    <>
      <Card>
        <Stack>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {destination.fields(faultAt(problem, "layer") ?? faultAt(problem, "source"))}
            {columnsFor(
              "address",
              "The address is in",
              plan?.columns.point && !plan.columns.isWeighed
                ? "The pins are the file's own points."
                : "One column, or its parts in order.",
            )}
            {columnsFor("key", "A row is identified by", "This keeps its history from one import to the next.")}
          </SimpleGrid>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <TableSelect
              {...{ id, files }}
              encoding={encoding ?? plan?.reading.encoding}
              value={reading.table ?? plan?.reading.table}
              onChange={(table) => change({ table, address: undefined, key: undefined })}
            />
            <NativeSelect
              size="xs"
              label="Text encoding"
              data={ENCODINGS.map((one) =>
                one.value || reading.encoding || !plan?.reading.encoding
                  ? one
                  : { ...one, label: `UTF-8, or ${plan.reading.encoding} as last time` },
              )}
              onChange={({ target }) => change({ encoding: target.value || undefined })}
            />
            {textFor("locale", "Locale of numbers and dates", "If not the town's, such as pt-BR")}
            {textFor("crs", "Coordinate system", "If the file does not say, such as EPSG:2249")}
            <BlurInput
              size="xs"
              value={reading.blurMetres ?? plan?.blurMetres}
              onChange={(blurMetres) => change({ blurMetres })}
            />
            <TextInput
              type="date"
              size="xs"
              label="If it is a past file, its date"
              description="It becomes history. Begin a new layer with the oldest."
              inputWrapperOrder={["label", "input", "description", "error"]}
              error={faultAt(problem, "asOf")}
              onChange={({ target }) => setAsOf(target.value || undefined)}
            />
          </SimpleGrid>
          {problem && faultElsewhere(problem, ["layer", "source", "locale", "asOf"]) && (
            <Alert color="red" icon={<TriangleAlert />} title="This file cannot be imported yet">
              {forTheScreen(problem.message)}
            </Alert>
          )}
          {plan && !problem && <FileAccount sentences={describeAccount(plan.account)} />}
          {!destination.replaces &&
            plan?.lookalikes.slice(0, MAX_OFFERS).map((other) => (
              <Alert key={other.source} color="blue" py="xs">
                <Group justify="space-between">
                  The layer {other.layer} has the same columns.
                  <Button size="xs" variant="default" onClick={() => destination.choose(other)}>
                    Import as a newer copy of {other.source}
                  </Button>
                </Group>
              </Alert>
            ))}
          <Group>
            <Button
              leftSection={<FileUp size={16} />}
              disabled={!plan || preview.isFetching || settled !== JSON.stringify(wanted) || !destination.names}
              loading={start.isPending}
              onClick={() => start.mutate()}
            >
              Import {plan && counted(plan.rows, "row")}
            </Button>
            <Text size="sm" c="dimmed" flex={1}>
              {destination.effect}
              {asOf && " The rows count as seen on the file's date, and no alert is sent."}
            </Text>
          </Group>
          {plan?.turnover && destination.replaces && !preview.isPlaceholderData && (
            <Alert color={plan.turnover.missing > plan.turnover.kept ? "orange" : "gray"} role="status" py="xs">
              {describeTurnover(plan.turnover)}
            </Alert>
          )}
        </Stack>
      </Card>
      {preview.isPending && <Loading what="the file" />}
      {plan && <PreviewTable plan={plan} />}
    </>
  );
}
