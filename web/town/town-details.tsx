import { Autocomplete, Button, Group, Stack, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { ReferenceView } from "../../server/contract/town.ts";
import type { Town } from "../../server/model/town/reference.ts";
import { post, useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { onSubmitFields } from "../parts/form.ts";
import { Failure } from "../parts/states.tsx";
import { useUnsaved } from "../parts/unsaved.ts";

const FIELDS = ["name", "region", "timezone"] as const;
const ZONES = Intl.supportedValuesOf("timeZone");

type Field = (typeof FIELDS)[number];

/** Sends only what was changed here, so that it undoes no colleague's correction. */
export function TownDetails({ town, regions, timezone }: ReferenceView & { town: Town }): ReactNode {
  const [changes, setChanges] = useState<Partial<Record<Field, string>>>({});
  const save = useAction(() => post("/api/reference/town", changes).then(() => setChanges({})), { quiet: true });
  const isChanged = FIELDS.some((field) => changes[field] !== undefined && changes[field] !== (town[field] ?? ""));
  useUnsaved(isChanged);
  const shown = (field: Field): { value: string; error?: string } => ({
    value: changes[field] ?? town[field] ?? "",
    error: faultAt(save.error, field),
  });
  const change = (field: Field, value: string): void => {
    save.reset();
    setChanges({ ...changes, [field]: value });
  };
  const failure = faultElsewhere(save.error, [...FIELDS]);
  return (
    <Stack component="form" gap="xs" onSubmit={onSubmitFields(() => save.mutate())}>
      <TextInput
        label="Town's name"
        description="Links, reviews and pins stay as they are when it is corrected."
        {...shown("name")}
        onChange={({ target }) => change("name", target.value)}
      />
      <TextInput
        label="State or province"
        description="An address in another gets no pin. Left empty, it is where the files lie."
        placeholder={town.region ? undefined : regions.join(", ")}
        {...shown("region")}
        onChange={({ target }) => change("region", target.value)}
      />
      <Autocomplete
        label="Time zone"
        description="For days, months and new schedules. Left empty, it is where the files lie."
        placeholder={town.timezone ? undefined : timezone}
        data={ZONES}
        limit={8}
        {...shown("timezone")}
        onChange={(value) => change("timezone", value)}
      />
      {failure && <Failure title="Nothing was changed" error={new Error(failure)} />}
      <Group>
        <Button type="submit" disabled={!isChanged} loading={save.isPending}>
          Save
        </Button>
      </Group>
    </Stack>
  );
}
