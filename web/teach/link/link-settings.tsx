import { Button, Group, Input, MultiSelect, Select, Stack, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { LinkPreview } from "../../../server/contract/links.ts";
import type { SourceHealth } from "../../../server/contract/sources.ts";
import { freeName } from "../../../server/model/layer/field-names.ts";
import type { SourceSettings } from "../../../server/model/source/source.ts";
import { at, post, useAction, useApi } from "../../api.ts";
import { faultAt, faultElsewhere } from "../../parts/faults.ts";
import { onSubmitFields } from "../../parts/form.ts";
import { type Schedule, SchedulePicker } from "../../parts/schedule-picker.tsx";
import { townZone } from "../../parts/wording.ts";

export type Link = { data: string } & Partial<
  Pick<SourceSettings, "match" | "table" | "query" | "where" | "address" | "key">
>;

interface Props {
  link: Link;
  preview: LinkPreview;
  /** The preview is of the link as it now stands. */
  isReady: boolean;
  onChange(link: Link): void;
}

const NIGHTLY = "0 3 * * *";
const OPERATORS = Object.entries({
  "=": "is",
  "!=": "is not",
  "~": "contains",
  ">=": "is at least",
  "<=": "is at most",
}).map(([value, label]) => ({ value, label }));

export function LinkSettings({ link, preview, isReady, onChange }: Props): ReactNode {
  const [, navigate] = useLocation();
  const taken = useApi<SourceHealth[]>("/api/sources").data?.flatMap(({ name, layer }) => [name, layer]);
  const isTaken = (name: string): boolean =>
    Boolean(taken?.some((other) => other.toLowerCase() === name.toLowerCase()));
  const [typed, setName] = useState<string>();
  const name = typed ?? freeName(nameFrom(preview.title), isTaken);
  const [{ cron, timezone }, setSchedule] = useState<Schedule>({ cron: NIGHTLY, timezone: townZone() });
  // A condition that leaves no row must still be there to change.
  const [fields] = useState(preview.fields);
  const [condition, setCondition] = useState({ column: "", operator: "=", value: "" });
  const whereOf = ({ column, operator, value }: typeof condition): string[] | undefined =>
    column && value.trim() ? [`${column} ${operator} ${value}`] : undefined;
  function apply(changes: Partial<typeof condition> = {}): void {
    setCondition({ ...condition, ...changes });
    onChange({ ...link, where: whereOf({ ...condition, ...changes }) });
  }
  const saving = useAction(
    async (): Promise<void> => {
      await post("/api/links", {
        ...link,
        name,
        schedule: cron,
        timezone: timezone === townZone() ? undefined : timezone,
      });
      await post(at`/api/sources/${name}/crawl`).catch(({ message }) =>
        notifications.show({ color: "orange", title: "Saved, but not run", message, autoClose: false }),
      );
      navigate(at`/sources/${name}`);
    },
    { quiet: true },
  );
  const isApplied = String(whereOf(condition)) === String(link.where);
  const canSave = isReady && isApplied && taken && !isTaken(name);
  const columns = (part: "address" | "key", label: string, description: string): ReactNode => (
    <MultiSelect
      label={label}
      description={description}
      data={fields}
      searchable
      value={link[part] ?? preview[part] ?? []}
      onChange={(chosen) => onChange({ ...link, [part]: chosen.length ? chosen : undefined })}
    />
  );
  return (
    <Stack component="form" gap="sm" onSubmit={onSubmitFields(() => (canSave ? saving.mutate() : apply()))}>
      <TextInput
        label="Name"
        description="The map layer takes this name too."
        required
        maxLength={63}
        error={
          isTaken(name) && saving.isIdle ? "A source or a layer has this name already." : faultAt(saving.error, "name")
        }
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <SchedulePicker cron={cron} timezone={timezone} onChange={setSchedule} />
      <Input.Wrapper label="Only the rows where" labelElement="div">
        <Group gap="xs" grow>
          <Select
            aria-label="Column"
            placeholder="Every row"
            data={fields}
            searchable
            clearable
            value={condition.column || null}
            onChange={(column) => apply({ column: column ?? "" })}
          />
          <Select
            aria-label="Test"
            data={OPERATORS}
            allowDeselect={false}
            value={condition.operator}
            onChange={(operator) => apply({ operator: operator ?? "=" })}
          />
          <TextInput
            aria-label="Value"
            value={condition.value}
            onChange={(event) => setCondition({ ...condition, value: event.target.value })}
            onBlur={() => apply()}
            onKeyDown={(event) => event.key === "Enter" && apply()}
          />
        </Group>
      </Input.Wrapper>
      {columns(
        "address",
        "Address",
        preview.hasPoints
          ? "Rows keep their own positions. This says which place each is."
          : "The columns that say where a row is.",
      )}
      {columns("key", "What identifies a row", "It tells a changed row from a new one.")}
      <Input.Error>{faultElsewhere(saving.error, ["name"])}</Input.Error>
      <Button type="submit" disabled={!canSave} loading={saving.isPending} w="fit-content">
        Save and run
      </Button>
    </Stack>
  );
}

function nameFrom(title = ""): string {
  return (
    title
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ")
      .slice(0, 60)
      .trim() || "data"
  );
}
