import { Button, Group, Modal, MultiSelect, Radio, Select, Stack, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { JoinReport } from "../../../server/contract/joins.ts";
import type { ListedLayer } from "../../../server/contract/layers.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { at, download, formOf, upload, useAction, useApi } from "../../api.ts";
import { TableSelect } from "../../import/table-select.tsx";
import { FileDrop } from "../../parts/file-drop.tsx";
import { Failure } from "../../parts/states.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { JoinFindings } from "./join-report.tsx";

/** A file, or another layer. `id` tells one drop from the next. */
type Other = { id: string; files: File[]; with?: string };
type Choices = { by: string; field?: string; theirField?: string; columns?: string; table?: string; encoding?: string };

const ENCODINGS = [{ value: "windows-1252", label: "Windows (Western), as Excel's plain CSV is" }];

/** Shows who finds a partner before anything is joined. */
export function JoinDialog({ layer, onClose }: { layer: ShownLayer; onClose(): void }): ReactNode {
  const others = useApi<ListedLayer[]>("/api/layers").data?.filter(({ name }) => name !== layer.name) ?? [];
  const [other, setOther] = useState<Other>();
  return (
    <Modal opened onClose={onClose} title={`Join to ${layer.label}`} size="44rem" closeOnClickOutside={!other}>
      <Stack>
        <Group grow align="center">
          <FileDrop
            single
            label={other?.files[0]?.name ?? "Choose a spreadsheet"}
            onFiles={(files) => setOther({ id: String(Math.random()), files: files.slice(0, 1) })}
          >
            CSV or Excel
          </FileDrop>
          <Select
            label="Or another layer"
            data={others.map(({ name }) => ({ value: name, label: labelOf(name) }))}
            value={other?.with ?? null}
            onChange={(name) => setOther(name ? { id: name, files: [], with: name } : undefined)}
          />
        </Group>
        {other && <Pairing key={other.id} {...{ layer, other, onClose }} />}
      </Stack>
    </Modal>
  );
}

function Pairing({ layer, other, onClose }: { layer: ShownLayer; other: Other; onClose(): void }): ReactNode {
  const [choices, setChoices] = useState<Choices>({ by: "column" });
  const choose = (change: Partial<Choices>): void => setChoices({ ...choices, ...change });
  const path = at`/api/layers/${layer.name}/joins`;
  const asked = { ...choices, with: other.with };
  const preview = useQuery({
    queryKey: ["join", layer.name, other.id, choices],
    queryFn: () => upload<JoinReport>(`${path}/preview`, other.files, asked),
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
    refetchOnWindowFocus: false,
  });
  const report = preview.data;
  // What is joined is what was shown, and not a second guess at the columns.
  const shown = { ...asked, ...report?.on };
  const joining = useAction(
    async () => {
      const { added } = await upload<JoinReport>(path, other.files, shown);
      notifications.show({ message: `${layer.label} now has ${added.map(({ name }) => name).join(", ")}.` });
      onClose();
    },
    { quiet: true },
  );
  const listing = useMutation({
    mutationFn: () =>
      download(`${path}/unpartnered`, `${layer.name}-no-partner.csv`, {
        method: "POST",
        body: formOf(other.files, shown),
      }),
  });
  const isReady = report && !preview.isFetching && !preview.error;
  const fields = layer.columns.flatMap(({ field, reads }) => (field === undefined || reads ? [] : field));
  return (
    <>
      {!other.with && (
        <TableSelect
          id={other.id}
          files={other.files}
          size="sm"
          value={choices.table}
          onChange={(table) => setChoices({ by: choices.by, table })}
        />
      )}
      {(choices.encoding || /encoding|UTF-8/.test(preview.error?.message ?? "")) && (
        <Select
          label="Encoding"
          data={ENCODINGS}
          value={choices.encoding ?? null}
          onChange={(encoding) => choose({ encoding: encoding ?? undefined })}
        />
      )}
      <Radio.Group
        label="Pair them"
        value={choices.by}
        onChange={(by) => choose({ by, field: undefined, theirField: undefined })}
      >
        <Group mt={4}>
          <Radio value="column" label="By a shared column" />
          <Radio value="place" label="By place: at the same address" />
        </Group>
      </Radio.Group>
      {report?.on && choices.by === "column" && (
        <Group grow>
          <Select
            label={`Column of ${layer.label}`}
            allowDeselect={false}
            searchable
            data={fields}
            value={choices.field ?? report.on.field}
            onChange={(field) => choose({ ...report.on, field: field as string })}
          />
          <Select
            label={`Column of ${report.with}`}
            allowDeselect={false}
            searchable
            data={report.theirColumns}
            value={choices.theirField ?? report.on.theirField}
            onChange={(theirField) => choose({ ...report.on, theirField: theirField as string })}
          />
        </Group>
      )}
      {report && (
        <MultiSelect
          label="Columns to bring over"
          data={report.theirColumns}
          value={choices.columns?.split("\n") ?? report.added.map(({ from }) => from)}
          onChange={(columns) => choose({ columns: columns.join("\n") || undefined })}
        />
      )}
      {preview.error ? (
        <Failure title="Cannot pair them" error={preview.error} />
      ) : report ? (
        <JoinFindings report={report} layer={layer.label} />
      ) : (
        <Text size="sm" role="status">
          Pairing…
        </Text>
      )}
      {joining.error && <Failure title="Cannot join them" error={joining.error} />}
      <Text size="xs" c="dimmed">
        The values are copied as they are now, and later crawls keep them. They start private. Undo a join among the
        layer's edits.
      </Text>
      <Group justify="space-between">
        <Button
          variant="default"
          leftSection={<Download size={16} />}
          disabled={!isReady || report.rows.alone + report.features.alone === 0}
          loading={listing.isPending}
          onClick={() => listing.mutate()}
        >
          Those with no partner
        </Button>
        <Button
          disabled={!isReady || report.features.alone === report.features.total}
          loading={joining.isPending}
          onClick={() => joining.mutate()}
        >
          Join
        </Button>
      </Group>
    </>
  );
}
