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
import type { ReactNode } from "react";
import type { ImportPreview } from "../../server/api/imports.ts";
import { describeTurnover } from "../../server/model/run.ts";
import { upload, useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { Loading } from "../parts/states.tsx";
import { useUnsaved } from "../parts/unsaved.ts";
import { counted } from "../parts/wording.ts";
import type { Health, Run } from "../sources/queries.ts";
import { ENCODINGS, forTheScreen } from "../town/words.ts";
import { useDestination } from "./destination.tsx";
import { PreviewTable } from "./preview-table.tsx";

interface Props {
  /** Tells this choice of files from the last. */
  id: string;
  files: File[];
  sources: Health[];
  onStart(runId: number): void;
}

type Reading = { address?: string[]; key?: string[]; encoding?: string; table?: string; crs?: string };

/** The file is sent again for each preview, so typing is waited out. */
const TYPING_MS = 600;
const ONCE = { staleTime: Infinity, retry: false };

export function ImportForm({ id, files, sources, onStart }: Props): ReactNode {
  const destination = useDestination(files[0]?.name ?? "", sources);
  const [reading, change] = useSetState<Reading>({});
  const wanted = { ...reading, ...destination.replaces };
  const [settled] = useDebouncedValue(JSON.stringify(wanted), TYPING_MS);
  const preview = useQuery({
    ...ONCE,
    queryKey: ["import preview", id, settled],
    queryFn: () => upload<ImportPreview>("/api/imports/preview", files, JSON.parse(settled)),
    placeholderData: keepPreviousData,
  });
  // Where no address was found, the columns are still needed, to choose from.
  const { encoding, table } = JSON.parse(settled) as Reading;
  const headings = useQuery({
    ...ONCE,
    queryKey: ["import columns", id, encoding, table],
    queryFn: () => upload<string[]>("/api/imports/columns", files, { encoding, table }),
  });
  const start = useAction(
    async () => onStart((await upload<Run>("/api/imports", files, { ...reading, ...destination.names })).id),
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
  const textFor = (part: "table" | "crs", label: string, placeholder: string): ReactNode => (
    <TextInput
      {...{ label, placeholder }}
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
              plan?.columns.point ? "The pins are the file's own points." : "One column, or its parts in order.",
            )}
            {columnsFor("key", "A row is identified by", "This keeps its history from one import to the next.")}
          </SimpleGrid>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <NativeSelect
              size="xs"
              label="Text encoding"
              data={ENCODINGS}
              onChange={({ target }) => change({ encoding: target.value || undefined })}
            />
            {textFor("table", "Table", "If the file holds several")}
            {textFor("crs", "Coordinate system", "If the file does not say, such as EPSG:2249")}
          </SimpleGrid>
          {problem && faultElsewhere(problem, ["layer", "source"]) && (
            <Alert color="red" icon={<TriangleAlert />} title="This file cannot be imported yet">
              {forTheScreen(problem.message)}
            </Alert>
          )}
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
