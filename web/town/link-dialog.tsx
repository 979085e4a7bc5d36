import { Alert, Button, Group, Modal, NativeSelect, Stack, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { type ReactNode, useState } from "react";
import type { AddedLink } from "../../server/contract/town.ts";
import { DEFAULT_LINK_SCHEDULE } from "../../server/model/town/link.ts";
import { post, useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { onSubmitFields } from "../parts/form.ts";
import { askingFirst } from "../parts/question.tsx";
import { type Schedule, SchedulePicker } from "../parts/schedule-picker.tsx";
import { townZone } from "../parts/wording.ts";
import type { TownFields } from "./drafts.ts";
import { ROLES } from "./words.ts";

const ROLE_CHOICES = [
  { value: "", label: "Work it out" },
  ...Object.entries(ROLES).map(([value, { label }]) => ({ value, label })),
];

/** A link with one layer is added at once. One with several first shows them to choose from. */
export function LinkDialog({ town, onClose }: { town: TownFields; onClose(): void }): ReactNode {
  const [choices, setChoices] = useState<string[]>();
  const [schedule, setSchedule] = useState<Schedule>({ cron: DEFAULT_LINK_SCHEDULE, timezone: townZone() });
  const add = useAction(
    async ({ role, ...fields }: Record<string, string>): Promise<void> => {
      const link = { ...town, ...fields, ...asSent(schedule), mapping: JSON.stringify(role ? { role } : {}) };
      const added = await askingFirst((replace) => post<AddedLink>("/api/reference/links", { ...link, replace }));
      if ("choices" in added) return setChoices(added.choices);
      notifications.show({ message: `Added ${added.layers.map(({ name }) => name).join(", ")}` });
      onClose();
    },
    { quiet: true },
  );
  const failure = faultElsewhere(add.error, ["data"]);
  return (
    <Modal opened onClose={onClose} title="Add a file from a link" closeOnClickOutside={false}>
      <Stack component="form" onSubmit={onSubmitFields(add.mutate)}>
        <TextInput
          name="data"
          label="Link"
          description="An ArcGIS layer, another data service, or a file. Every row is read, so a large one takes minutes."
          placeholder="https://gis.example.org/…/FeatureServer/0"
          required
          withAsterisk={false}
          data-autofocus
          error={faultAt(add.error, "data")}
          onChange={() => setChoices(undefined)}
        />
        {choices && (
          <NativeSelect
            name="layer"
            label="Layer"
            description={`The link has ${choices.length}. Choose one, then add it.`}
            autoFocus
            data={[...new Set(choices)]}
          />
        )}
        <NativeSelect name="role" label="What it holds" data={ROLE_CHOICES} />
        <SchedulePicker {...schedule} onChange={setSchedule} />
        {failure && <Alert color="red">{failure}</Alert>}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={add.isPending}>
            Add
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

/** A schedule in the town's zone names none, and so follows that zone when it changes. */
export function asSent({ cron, timezone }: Schedule): { schedule: string | null; timezone?: string } {
  return { schedule: cron ?? null, timezone: timezone === townZone() ? undefined : timezone };
}
