import {
  Button,
  Card,
  FileButton,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Table,
  Text,
  TextInput,
} from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import type { Town } from "../../server/model/town/reference.ts";
import type { AliasKind } from "../../server/model/town/town.ts";
import { post, upload, useAction } from "../api.ts";
import { ConfirmRemoval } from "../parts/confirm-removal.tsx";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { onSubmitFields } from "../parts/form.ts";
import { Allowed } from "../parts/session.tsx";
import { useUnsaved } from "../parts/unsaved.ts";

interface Alias {
  kind: AliasKind;
  alias: string;
  means: string;
}

const KINDS: Record<AliasKind, { label: string; alias: string; means: string }> = {
  street: { label: "A street", alias: "Route 9", means: "Main Street" },
  place: { label: "A place", alias: "Town Hall", means: "5 Main Street" },
  town: { label: "The town", alias: "A postal name", means: "" },
};

export function AliasList({ town }: { town: Town }): ReactNode {
  const { streets = {}, places = {}, towns = [] } = town.aliases ?? {};
  const aliases: Alias[] = [
    ...Object.entries(streets).map(([alias, means]) => ({ kind: "street" as const, alias, means })),
    ...Object.entries(places).map(([alias, means]) => ({ kind: "place" as const, alias, means })),
    ...towns.map((alias) => ({ kind: "town" as const, alias, means: town.name })),
  ];
  return (
    <Stack>
      <Allowed to="editor">
        <AliasForm townName={town.name} />
      </Allowed>
      {aliases.length === 0 ? (
        <Text size="sm" c="dimmed">
          There are no aliases yet. Add one when listings use a name that the town's files do not have.
        </Text>
      ) : (
        <Table aria-label="Aliases">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>People write</Table.Th>
              <Table.Th>It means</Table.Th>
              <Table.Th colSpan={2}>Kind</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {aliases.map((one) => (
              <Table.Tr key={`${one.kind} ${one.alias}`}>
                <Table.Td>{one.alias}</Table.Td>
                <Table.Td>{one.means}</Table.Td>
                <Table.Td>{one.kind}</Table.Td>
                <Table.Td w={48}>
                  <Allowed to="editor">
                    <ConfirmRemoval
                      name={one.alias}
                      remove={() => post("/api/reference/aliases/remove", { kind: one.kind, alias: one.alias })}
                    >
                      It will no longer stand for {one.means}, and listings that use it may lose their pins.
                    </ConfirmRemoval>
                  </Allowed>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Stack>
  );
}

function AliasForm({ townName }: { townName: string }): ReactNode {
  const [{ kind, alias, means }, setAlias] = useState<Alias>({ kind: "street", alias: "", means: "" });
  const isTown = kind === "town";
  const add = useAction(
    () =>
      post("/api/reference/aliases", { kind, alias, means: isTown ? undefined : means }).then(() =>
        setAlias({ kind, alias: "", means: "" }),
      ),
    { quiet: true },
  );
  useUnsaved(alias !== "" || means !== "");
  const resetChooser = useRef<() => void>(null);
  const load = useAction(async (file: File) => {
    resetChooser.current?.();
    return upload("/api/reference", [], { mapping: await file.text() });
  });
  const change = (changes: Partial<Alias>): void => {
    add.reset();
    setAlias({ kind, alias, means, ...changes });
  };
  return (
    <Card component="form" onSubmit={onSubmitFields(() => add.mutate())}>
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs">
        <NativeSelect
          label="Another name for"
          data={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
          value={kind}
          onChange={({ target }) => change({ kind: target.value as AliasKind })}
        />
        <TextInput
          label="People write"
          required
          withAsterisk={false}
          placeholder={KINDS[kind].alias}
          value={alias}
          error={faultAt(add.error, "alias")}
          onChange={({ target }) => change({ alias: target.value })}
        />
        <TextInput
          label="It means"
          required
          withAsterisk={false}
          readOnly={isTown}
          placeholder={KINDS[kind].means}
          value={isTown ? townName : means}
          error={faultAt(add.error, "means") ?? faultElsewhere(add.error, ["alias"])}
          errorProps={{ role: "alert" }}
          onChange={({ target }) => change({ means: target.value })}
        />
      </SimpleGrid>
      <Group gap="xs" mt="sm">
        <Button type="submit" loading={add.isPending}>
          Add alias
        </Button>
        <FileButton accept=".yaml,.yml,.json" resetRef={resetChooser} onChange={(file) => file && load.mutate(file)}>
          {(props) => (
            <Button {...props} variant="default" loading={load.isPending}>
              Load a mapping file
            </Button>
          )}
        </FileButton>
      </Group>
    </Card>
  );
}
