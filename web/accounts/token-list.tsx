import { Alert, Button, MultiSelect, Stack, Table, Text, TextInput } from "@mantine/core";
import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { NewToken } from "../../server/contract/access.ts";
import type { ListedLayer } from "../../server/contract/layers.ts";
import type { Sent } from "../../server/contract/sent.ts";
import type { ReadToken } from "../../server/model/account.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { absolute, at, post, useApi } from "../api.ts";
import { CopyField } from "../parts/copy-field.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { ago, counted } from "../parts/wording.ts";
import { FieldChooser, FieldsDialog } from "./field-chooser.tsx";
import { Listing } from "./listing.tsx";

export function TokenList(): ReactNode {
  const tokens = useApi<Sent<ReadToken>[]>("/api/tokens");
  const [adding, setAdding] = useState(false);
  const [made, setMade] = useState<NewToken>();
  return (
    <Stack>
      {made && (
        <Alert
          title={`Copy the token for ${made.name} now: it is not shown again`}
          withCloseButton
          closeButtonLabel="Close"
          onClose={() => setMade(undefined)}
        >
          <Stack gap="xs">
            <CopyField label="Token" value={made.token} />
            <CopyField
              label="Address for QGIS and ArcGIS (OGC API Features)"
              value={absolute(`/token/${made.token}/ogc`)}
            />
            {!made.layers && (
              <CopyField label="Address for a feed reader" value={absolute(`/token/${made.token}/alerts.atom`)} />
            )}
          </Stack>
        </Alert>
      )}
      <Loaded query={tokens} what="the tokens">
        {(list) => (
          <Listing
            about="A token lets QGIS, ArcGIS, a feed reader or a script read private layers. It can change nothing."
            action={
              <Button leftSection={<Plus size={16} />} onClick={() => setAdding(true)}>
                Make a token
              </Button>
            }
            headings={["Name", "Reads", "Made by", "Last used", ""]}
            rows={list.map((token) => <TokenRow key={token.name} token={token} />)}
            empty={
              <Empty icon={KeyRound} title="No tokens yet">
                Make one for each person or program, so that you can revoke it alone.
              </Empty>
            }
          />
        )}
      </Loaded>
      {adding && <AddToken onMade={setMade} onClose={() => setAdding(false)} />}
    </Stack>
  );
}

function AddToken({ onMade, onClose }: { onMade(token: NewToken): void; onClose(): void }): ReactNode {
  const all = useApi<ListedLayer[]>("/api/layers").data ?? [];
  const [layers, setLayers] = useState<string[]>([]);
  const [chosen, setChosen] = useState(new Map<string, string[]>());
  const fields = Object.fromEntries([...chosen].filter(([layer]) => layers.includes(layer)));
  const add = ({ name }: Record<string, string>): Promise<void> =>
    post<NewToken>("/api/tokens", { name, layers: layers.length ? layers : undefined, fields }).then(onMade);
  return (
    <FormDialog title="Make a read token" verb="Make" act={add} onClose={onClose}>
      <TextInput name="name" label="Name" placeholder="QGIS in planning" autoComplete="off" data-autofocus required />
      <MultiSelect
        name="layers"
        label="Layers"
        description="With none chosen, it reads all that a viewer may, with every field"
        data={all.map(({ name }) => ({ value: name, label: labelOf(name) }))}
        value={layers}
        onChange={setLayers}
        searchable
      />
      {layers.map((layer) => (
        <FieldChooser
          key={layer}
          layer={layer}
          label={`Fields of ${labelOf(layer)}`}
          value={chosen.get(layer)}
          onChange={(names) => setChosen(new Map(chosen).set(layer, names))}
        />
      ))}
    </FormDialog>
  );
}

function TokenRow({ token: { name, layers, fields, createdBy, lastUsedAt } }: { token: Sent<ReadToken> }): ReactNode {
  const [asking, setAsking] = useState(false);
  const [choosing, setChoosing] = useState<string>();
  const revoke = (): Promise<unknown> => post(at`/api/tokens/${name}/revoke`);
  return (
    <Table.Tr>
      <Table.Td fw={600}>{name}</Table.Td>
      <Table.Td>
        {!layers?.length && (layers ? "Nothing: its layers were removed" : "Everything")}
        {layers?.map((layer) => (
          <Button key={layer} size="compact-xs" variant="default" mr={4} onClick={() => setChoosing(layer)}>
            {labelOf(layer)}: {counted(fields[layer]?.length ?? 0, "field")}
          </Button>
        ))}
        {choosing && (
          <FieldsDialog
            title={`What ${name} reads`}
            verb="Save"
            layer={choosing}
            label={`Fields of ${labelOf(choosing)}`}
            value={fields[choosing] ?? []}
            act={(names) => post(at`/api/tokens/${name}/layers/${choosing}`, { fields: names })}
            onClose={() => setChoosing(undefined)}
          />
        )}
      </Table.Td>
      <Table.Td>{createdBy}</Table.Td>
      <Table.Td>{lastUsedAt ? ago(lastUsedAt) : "Never"}</Table.Td>
      <Table.Td ta="right">
        <Button size="xs" variant="subtle" color="red" aria-label={`Revoke ${name}`} onClick={() => setAsking(true)}>
          Revoke
        </Button>
        {asking && (
          <FormDialog title={`Revoke ${name}?`} verb="Revoke" danger act={revoke} onClose={() => setAsking(false)}>
            <Text size="sm">Whatever uses this token stops working at once.</Text>
          </FormDialog>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
