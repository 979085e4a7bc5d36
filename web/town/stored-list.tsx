import { Accordion, Stack, Table, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { fileOf, type StoredLayer } from "../../server/model/town/reference.ts";
import { post } from "../api.ts";
import { ConfirmRemoval } from "../parts/confirm-removal.tsx";
import { Allowed } from "../parts/session.tsx";
import { LayerSummary, Rejections, Warnings } from "./layer-summary.tsx";
import { meaningLabel, ROLES } from "./words.ts";

export function StoredList({ layers, linked }: { layers: StoredLayer[]; linked: string[] }): ReactNode {
  const roles = Object.keys(ROLES);
  const ordered = layers.toSorted((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role));
  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        In use
      </Title>
      <Accordion variant="contained" chevronPosition="left" className="layer-list">
        {ordered.map((layer) => (
          <StoredItem key={layer.name} layer={layer} isLinked={linked.includes(fileOf(layer))} />
        ))}
      </Accordion>
    </Stack>
  );
}

function StoredItem({ layer, isLinked }: { layer: StoredLayer; isLinked: boolean }): ReactNode {
  const { name, columns, rejected } = layer;
  return (
    <Accordion.Item value={name}>
      <div className="layer-head">
        <Accordion.Control>
          <Text span display="block" size="sm" fw={600}>
            {name}
          </Text>
          <LayerSummary {...layer} />
        </Accordion.Control>
        <Allowed to="editor">
          <ConfirmRemoval name={name} remove={() => post("/api/reference/remove", { name })}>
            Addresses will no longer be matched against it. It is kept, and can be put back.
            {isLinked && " It will no longer be read from its link."}
          </ConfirmRemoval>
        </Allowed>
      </div>
      <Accordion.Panel>
        <Stack gap="sm">
          <Warnings warnings={layer.warnings} />
          <Rejections rejected={rejected} />
          <Table fz="xs" verticalSpacing={3} layout="fixed" aria-label={`The columns of ${name}`}>
            <Table.Tbody>
              {Object.entries(columns).map(([meaning, column]) => (
                <Table.Tr key={meaning}>
                  <Table.Th scope="row">{meaningLabel(meaning)}</Table.Th>
                  <Table.Td>{column}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
          <Text size="xs" c="dimmed">
            {isLinked
              ? "To correct what it holds, add its link again."
              : "To correct or update it, drop the file here again."}
          </Text>
        </Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}
