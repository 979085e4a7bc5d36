import { ActionIcon, Alert, Badge, Button, Card, Group, Progress, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { ImageryImport } from "../../server/contract/imagery.ts";
import type { NamedImagery } from "../../server/model/town/imagery.ts";
import { at, post, useAction } from "../api.ts";
import { ConfirmRemoval } from "../parts/confirm-removal.tsx";
import { forScreen } from "../parts/for-screen.ts";
import { FormDialog } from "../parts/form-dialog.tsx";

const KINDS: Record<NamedImagery["kind"], string> = {
  orthophoto: "Orthophoto",
  xyz: "XYZ",
  wmts: "WMTS",
  wms: "WMS",
  arcgis: "ArcGIS",
  preset: "Preset",
  setting: "XYZ",
  sample: "Sample",
};

interface Props {
  imagery: NamedImagery;
  isDefault: boolean;
  isShown: boolean;
  onShow(): void;
}

export function ImageryCard({ imagery, isDefault, isShown, onShow }: Props): ReactNode {
  const { name, kind, origin, maxZoom, attribution, missesTown, fault } = imagery;
  const makeDefault = useAction(() => post("/api/imagery/change", { name, default: true }));
  const isFixed = kind === "sample" || kind === "setting";
  return (
    <Card component="section" aria-label={name} p="sm" bd={isShown ? "1px solid teal.9" : undefined}>
      <Group gap={6}>
        <Text fw={600}>{name}</Text>
        {isDefault && <Badge>Maps open with this</Badge>}
        {fault && <Badge color="orange">Gave no picture</Badge>}
        {missesTown && <Badge color="orange">Covers no part of the town</Badge>}
      </Group>
      <Text size="sm" c="dimmed">
        {KINDS[kind]} · {origin} · sharp to zoom {maxZoom}
      </Text>
      <Text size="sm" c="dimmed">
        {attribution || "No attribution"}
      </Text>
      <Group gap={6} mt="xs">
        <Button size="compact-sm" variant="default" aria-label={`Show ${name}`} aria-pressed={isShown} onClick={onShow}>
          Show
        </Button>
        {!isDefault && (
          <Button
            size="compact-sm"
            variant="default"
            loading={makeDefault.isPending}
            onClick={() => makeDefault.mutate()}
          >
            Open maps with this
          </Button>
        )}
        <Group gap={2} ml="auto">
          {!isFixed && kind !== "preset" && <AttributionEditor {...imagery} />}
          {!isFixed && (
            <ConfirmRemoval name={name} remove={() => post("/api/imagery/remove", { name })}>
              Maps will no longer offer it.{" "}
              {kind === "preset" ? "You can add it again." : "It is kept, and can be put back."}
            </ConfirmRemoval>
          )}
        </Group>
      </Group>
    </Card>
  );
}

function AttributionEditor({ name, attribution }: NamedImagery): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <ActionIcon variant="subtle" color="gray" aria-label={`Change the attribution of ${name}`} onClick={open}>
        <Pencil size={16} />
      </ActionIcon>
      {opened && (
        <FormDialog
          title={name}
          verb="Save"
          act={(fields) => post("/api/imagery/change", { name, ...fields })}
          onClose={close}
        >
          <TextInput name="attribution" label="Attribution" data-autofocus defaultValue={attribution} />
        </FormDialog>
      )}
    </>
  );
}

export function ImportCard({ id, name, status, progress, error, isQuestion }: ImageryImport): ReactNode {
  const cancel = useAction(() => post(at`/api/imagery/imports/${id}/cancel`));
  const replace = useAction(() => post(at`/api/imagery/imports/${id}/replace`));
  if (isQuestion) {
    return (
      <Alert color="orange" title={`Replace ${name}?`}>
        {forScreen(error ?? "")}
        <Group gap="xs" mt="xs">
          <Button size="xs" variant="default" onClick={() => cancel.mutate()}>
            Discard the new one
          </Button>
          <Button size="xs" color="red" loading={replace.isPending} onClick={() => replace.mutate()}>
            Replace the stored one
          </Button>
        </Group>
      </Alert>
    );
  }
  if (status === "failed") {
    return (
      <Alert
        color="red"
        title={`${name} was not imported`}
        withCloseButton
        closeButtonLabel="Dismiss"
        onClose={() => cancel.mutate()}
      >
        {forScreen(error ?? "")}
      </Alert>
    );
  }
  return (
    <Card p="sm">
      <Group justify="space-between">
        <Text fw={600}>{name}</Text>
        <Button size="compact-sm" variant="default" onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      </Group>
      <Progress my="xs" value={progress * 100} aria-label={`Importing ${name}`} />
      <Text size="sm" c="dimmed">
        {status === "waiting"
          ? "Waiting for another import"
          : progress
            ? `Cutting tiles: ${Math.floor(progress * 100)}%`
            : "Reading the files"}
        . You can leave this screen.
      </Text>
    </Card>
  );
}
