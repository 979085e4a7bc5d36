import { Button, Switch, Table, Text, TextInput } from "@mantine/core";
import { Layers } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LayerGrant } from "../../server/contract/access.ts";
import type { ListedLayer } from "../../server/contract/layers.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { at, post, useAction, useApi } from "../api.ts";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { counted } from "../parts/wording.ts";
import { FieldsDialog } from "./field-chooser.tsx";
import { Listing } from "./listing.tsx";

export function PublicLayers(): ReactNode {
  const layers = useApi<ListedLayer[]>("/api/layers");
  const open = useApi<string[]>("/api/public-layers");
  const histories = useApi<string[]>("/api/public-histories");
  return (
    <Loaded query={open} what="the public layers">
      {(names) => (
        <Loaded query={layers} what="the layers">
          {(list) => (
            <Listing
              about="Anyone who can reach this server may read a public layer: its embedded map, tiles, exports, feed and OGC collection. Sources and saved pages stay private, and so does its history unless you publish that too."
              headings={["Layer", "Features", "Sources", "Access", "Fields", "History", ""]}
              rows={list.map((layer) => (
                <LayerRow
                  key={layer.name}
                  layer={layer}
                  isPublic={names.includes(layer.name)}
                  hasPublicHistory={histories.data?.includes(layer.name)}
                />
              ))}
              empty={
                <Empty icon={Layers} title="No layers yet">
                  Teach a source first. Its layer is private until you make it public here.
                </Empty>
              }
            />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

interface RowProps {
  layer: ListedLayer;
  isPublic: boolean;
  /** Left out until it is known. */
  hasPublicHistory?: boolean;
}

function LayerRow({ layer: { name, features, sources }, isPublic, hasPublicHistory }: RowProps): ReactNode {
  const [dialog, setDialog] = useState<"public" | "history" | "rename">();
  const label = labelOf(name);
  const path = at`/api/layers/${name}`;
  const grant = useApi<LayerGrant>(isPublic ? `${path}/grant` : undefined).data;
  const given = grant?.choices.filter(({ name }) => grant.publicFields?.includes(name)).length;
  const withdraw = useAction((verb: string) => post(`${path}/${verb}`));
  const onClose = (): void => setDialog(undefined);
  return (
    <Table.Tr>
      <Table.Td fw={600}>{label}</Table.Td>
      <Table.Td>{features.toLocaleString("en")}</Table.Td>
      <Table.Td>{sources.map((source) => source.name).join(", ")}</Table.Td>
      <Table.Td w={140}>
        <Switch
          label={isPublic ? "Public" : "Private"}
          aria-label={`${label} is public`}
          checked={isPublic}
          onChange={() => (isPublic ? withdraw.mutate("private") : setDialog("public"))}
        />
      </Table.Td>
      <Table.Td w={110}>
        {isPublic && grant && (
          <Button
            size="compact-xs"
            variant="default"
            aria-label={`The public fields of ${label}: ${given} of ${grant.choices.length}`}
            onClick={() => setDialog("public")}
          >
            {given} of {grant.choices.length}
          </Button>
        )}
      </Table.Td>
      <Table.Td w={140}>
        {hasPublicHistory !== undefined && (
          <Switch
            label={hasPublicHistory ? "Public" : "Private"}
            aria-label={`The history of ${label} is published`}
            disabled={!isPublic}
            checked={hasPublicHistory}
            onChange={() => (hasPublicHistory ? withdraw.mutate("public?history=false") : setDialog("history"))}
          />
        )}
      </Table.Td>
      <Table.Td ta="right">
        <Button size="xs" variant="subtle" aria-label={`Rename ${label}`} onClick={() => setDialog("rename")}>
          Rename
        </Button>
        {dialog === "public" && (
          <FieldsDialog
            title={isPublic ? `The public fields of ${label}` : `Make ${label} public?`}
            verb={isPublic ? "Save" : "Make public"}
            layer={name}
            label="With these fields"
            value={isPublic ? grant?.publicFields : undefined}
            act={(fields) => post(`${path}/public?history=${Boolean(hasPublicHistory)}`, { fields })}
            onClose={onClose}
          >
            <Text size="sm">
              Anyone will be able to download its {counted(features, "feature")}, with their pins, as each crawl leaves
              them.
              {!hasPublicHistory && " Its history stays private."}
            </Text>
          </FieldsDialog>
        )}
        {dialog === "history" && (
          <FormDialog
            title={`Publish the history of ${label}?`}
            verb="Publish"
            act={() => post(`${path}/public?history=true`)}
            onClose={onClose}
          >
            <Text size="sm">
              Anyone will be able to read it as it was at any date, with the records that have since been removed or
              hidden, and the values that have been corrected.
            </Text>
          </FormDialog>
        )}
        {dialog === "rename" && (
          <FormDialog
            title={`Rename ${label}`}
            verb="Rename"
            act={(fields) => post(`${path}/rename`, fields)}
            onClose={onClose}
          >
            <TextInput name="name" label="New name" defaultValue={name} autoComplete="off" data-autofocus required />
            <Text size="sm">
              Who may read it stays the same. Links, embedded maps and GIS projects that have the old name stop working.
            </Text>
          </FormDialog>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
