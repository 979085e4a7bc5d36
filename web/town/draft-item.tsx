import {
  Accordion,
  ActionIcon,
  Alert,
  Loader,
  NativeSelect,
  SimpleGrid,
  Stack,
  Table,
  Text,
  TextInput,
} from "@mantine/core";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { LayerPreview } from "../../server/contract/town.ts";
import { titleOfSet } from "../../server/model/town/areas.ts";
import type { Overrides, ReferenceRole } from "../../server/model/town/reference.ts";
import type { Drafts, PreviewedDraft } from "./drafts.ts";
import { LayerSummary, Rejections, Warnings } from "./layer-summary.tsx";
import { ENCODINGS, forTheScreen, meaningLabel, POSITION, ROLES } from "./words.ts";

interface Props {
  draft: PreviewedDraft;
  /** Missing while the file is first read, and if it cannot be. */
  layer?: LayerPreview;
  replaces: boolean;
  isAstray: boolean;
  drafts: Drafts;
}

/** One layer of a dropped file: what was guessed of it, and the fields that correct the guess. */
export function DraftItem({ draft, layer, replaces, isAstray, drafts }: Props): ReactNode {
  const name = layer?.name ?? draft.name;
  const problem = draft.problem ?? layer?.problem;
  const words = problem ? forTheScreen(problem) : undefined;
  const isAboutSystem = /coordinate system|not longitude and latitude/.test(words ?? "");
  return (
    <Accordion.Item value={name}>
      <div className="layer-head">
        <Accordion.Control>
          <Text span display="block" size="sm" fw={600}>
            {name}{" "}
            {replaces && (
              <Text span inherit fw={400} c="dimmed">
                has a stored namesake
              </Text>
            )}
          </Text>
          {problem && (
            <Text span size="sm" c="var(--mantine-color-error)">
              Cannot be used yet. Open it to see why.
            </Text>
          )}
          {!problem && layer?.role && <LayerSummary {...layer} role={layer.role} />}
          {!problem && isAstray && (
            <Text span size="sm" c="var(--mantine-color-orange-light-color)">
              Lies far from the town's other files. Check its coordinates.
            </Text>
          )}
        </Accordion.Control>
        {draft.isReading && <Loader size="xs" role="status" aria-label={`Reading ${name}`} />}
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`Leave out ${name}`}
          onClick={() => drafts.leaveOut(draft, name)}
        >
          <X size={16} />
        </ActionIcon>
      </div>
      <Accordion.Panel>
        <Stack gap="sm">
          {words && !isAboutSystem && (
            <Alert color="red" p="xs">
              {words}
            </Alert>
          )}
          <Warnings warnings={layer?.warnings} />
          {layer && <Rejections rejected={layer.rejected} />}
          {layer && layer.fileColumns.length > 0 && (
            <Meanings
              layer={layer}
              given={draft.corrections[name] ?? {}}
              correct={(changes) => drafts.correct(draft, name, changes)}
            />
          )}
          <Reading
            systemFault={isAboutSystem ? words : undefined}
            given={draft.corrections[draft.name] ?? {}}
            correct={(changes) => drafts.correct(draft, draft.name, changes)}
          />
        </Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}

interface Correcting {
  given: Overrides;
  correct(changes: Overrides): void;
}

function Meanings({ layer, given, correct }: Correcting & { layer: LayerPreview }): ReactNode {
  const role = given.role ?? layer.role;
  const columns: Record<string, string | undefined> = { ...layer.columns, ...given.columns };
  const inUse = Object.keys(columns).filter((meaning) => columns[meaning]);
  const offered = [...new Set([...ROLES[role ?? "doors"].meanings, ...POSITION, ...inUse])];
  const meaningOf = (column: string): string => inUse.find((meaning) => columns[meaning] === column) ?? "";
  const assign = (column: string, meaning: string): void => {
    const freed = inUse.filter((other) => columns[other] === column).map((other) => [other, ""]);
    correct({ columns: { ...given.columns, ...Object.fromEntries(freed), ...(meaning && { [meaning]: column }) } });
  };
  return (
    <>
      <NativeSelect
        label="What it holds"
        size="xs"
        value={role ?? ""}
        data={[
          ...(role ? [] : [{ value: "", label: "Choose…" }]),
          ...Object.entries(ROLES).map(([value, { label }]) => ({ value, label })),
        ]}
        onChange={({ target }) => correct({ role: target.value as ReferenceRole })}
      />
      {role === "areas" && (
        <TextInput
          label="Name of the set"
          description="Each layer gains a column of this name"
          size="xs"
          placeholder={titleOfSet(layer.name)}
          defaultValue={given.name}
          onBlur={({ target }) =>
            (target.value.trim() || undefined) !== given.name && correct({ name: target.value.trim() || undefined })
          }
        />
      )}
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={4} layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Column</Table.Th>
            <Table.Th>Examples</Table.Th>
            <Table.Th w={165}>Means</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {layer.fileColumns.map(({ name, examples }) => (
            <Table.Tr key={name}>
              <Table.Td fw={meaningOf(name) ? 600 : 400}>{name}</Table.Td>
              <Table.Td>
                <Text inherit c="dimmed" truncate>
                  {examples.join(" · ")}
                </Text>
              </Table.Td>
              <Table.Td>
                <NativeSelect
                  size="xs"
                  aria-label={`Meaning of ${name}`}
                  variant={meaningOf(name) ? "default" : "filled"}
                  value={meaningOf(name)}
                  data={[
                    { value: "", label: "Not used" },
                    ...offered.map((value) => ({ value, label: meaningLabel(value) })),
                  ]}
                  onChange={({ target }) => assign(name, target.value)}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

function Reading({ given, correct, systemFault }: Correcting & { systemFault?: string }): ReactNode {
  const setCrs = (typed: string): void => {
    const crs = typed.trim().replace(/^(?=\d+$)/, "EPSG:") || undefined;
    if (crs !== given.crs) correct({ crs });
  };
  return (
    <SimpleGrid cols={2} spacing="xs">
      <TextInput
        label="Coordinate system"
        size="xs"
        placeholder="As declared, or EPSG:2249"
        defaultValue={given.crs}
        error={systemFault}
        onBlur={({ target }) => setCrs(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && setCrs(currentTarget.value)}
      />
      <NativeSelect
        label="Text encoding"
        size="xs"
        data={ENCODINGS}
        value={given.encoding ?? ""}
        onChange={({ target }) => correct({ encoding: target.value || undefined })}
      />
    </SimpleGrid>
  );
}
