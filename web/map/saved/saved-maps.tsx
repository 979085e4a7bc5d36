import { Button, Group, Modal, Stack, Text, TextInput, UnstyledButton } from "@mantine/core";
import { Bookmark, Mail } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { ListedMap } from "../../../server/contract/saved-maps.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { at, post, useAction, useApi } from "../../api.ts";
import { ConfirmRemoval } from "../../parts/confirm-removal.tsx";
import { faultAt } from "../../parts/faults.ts";
import { onSubmitFields } from "../../parts/form.ts";
import { askingFirst, Declined } from "../../parts/question.tsx";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import { Digests } from "./digests.tsx";

/** Opens a view that has a name, names this one, and leads to each one's digests. */
export function SavedMaps({ map }: { map?: MapLibre }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [mailed, setMailed] = useState<string>();
  const [path, navigate] = useLocation();
  const query = useApi<ListedMap[]>("/api/maps");
  const canEdit = useCan("editor");
  const failing = canEdit && query.data?.some((saved) => saved.failing);

  function open({ view }: ListedMap): void {
    const [zoom, lat, lon] = view.split("#")[1]?.split("/").map(Number) ?? [];
    navigate(`${path}?${view}`);
    if (zoom !== undefined && Math.abs(lat ?? Number.NaN) <= 90 && Number.isFinite(lon))
      map?.jumpTo({ zoom, center: [lon as number, lat as number] });
    setOpen(false);
  }

  return (
    <>
      <Button
        size="compact-xs"
        variant="subtle"
        color={failing ? "red" : undefined}
        leftSection={<Bookmark size={13} />}
        onClick={() => setOpen(true)}
      >
        Saved maps{failing && ": not all sent"}
      </Button>
      <Modal opened={isOpen && !mailed} onClose={() => setOpen(false)} title="Saved maps" size="lg">
        <Stack>
          {canEdit && <SaveForm />}
          <Loaded query={query} what="the saved maps">
            {(maps) => (
              <Stack gap={4}>
                {!maps.length && <Text size="sm">No map is saved yet.</Text>}
                {maps.map((saved) => (
                  <Group key={saved.id} gap="xs" wrap="nowrap">
                    <UnstyledButton flex={1} miw={0} py={4} onClick={() => open(saved)}>
                      <Text fw={600} c="teal.9" truncate>
                        {saved.name}
                      </Text>
                      <Text size="xs" c="dimmed" truncate>
                        {saved.layers.map(labelOf).join(", ") || "Its layers have been removed"}
                      </Text>
                    </UnstyledButton>
                    {canEdit && (
                      <>
                        <Button
                          size="xs"
                          variant={saved.failing ? "light" : "default"}
                          color="red.9"
                          leftSection={<Mail size={14} />}
                          aria-description={saved.name}
                          onClick={() => setMailed(saved.name)}
                        >
                          {saved.failing
                            ? `${saved.failing} not sent`
                            : saved.subscribers
                              ? counted(saved.subscribers, "subscriber")
                              : "Mail a digest"}
                        </Button>
                        <ConfirmRemoval name={saved.name} remove={() => post(at`/api/maps/${saved.name}/remove`)}>
                          Its digests end. Its layers stay as they are.
                        </ConfirmRemoval>
                      </>
                    )}
                  </Group>
                ))}
              </Stack>
            )}
          </Loaded>
        </Stack>
      </Modal>
      {mailed && <Digests map={mailed} onClose={() => setMailed(undefined)} />}
    </>
  );
}

function SaveForm(): ReactNode {
  const saving = useAction(
    ({ name }: Record<string, string>) =>
      askingFirst((replace) => post("/api/maps", { name, view: location.search + location.hash, replace })),
    { quiet: true },
  );
  const error = saving.error instanceof Declined ? undefined : (faultAt(saving.error, "name") ?? saving.error?.message);
  return (
    <Group component="form" gap="xs" align="flex-start" onSubmit={onSubmitFields(saving.mutate)}>
      <TextInput
        name="name"
        label="Name this map"
        description="With its layers, filters, colours and place"
        inputWrapperOrder={["label", "input", "description", "error"]}
        required
        withAsterisk={false}
        maxLength={80}
        flex={1}
        data-autofocus
        error={error}
      />
      <Button type="submit" mt={25} loading={saving.isPending}>
        Save
      </Button>
    </Group>
  );
}
