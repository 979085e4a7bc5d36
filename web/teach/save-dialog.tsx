import { Accordion, Alert, Button, Group, Modal, MultiSelect, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { Preview } from "../../server/contract/teaching.ts";
import { at, post, useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { onSubmitFields } from "../parts/form.ts";
import { ListKind } from "../parts/list-kind.tsx";
import { askingFirst } from "../parts/question.tsx";
import { SchedulePicker } from "../parts/schedule-picker.tsx";
import { townZone } from "../parts/wording.ts";
import { choicesOf, settingsOf } from "./choices.ts";
import { type Choices, type Draft, showing, withChoices } from "./draft.ts";
import { PagingCheck, usePagingProofs } from "./paging-check.tsx";
import type { Change } from "./use-draft.ts";
import type { Previewing } from "./use-preview.ts";

const OVERRULE = { title: "Save over that change?", yes: "Save mine" };

interface Props {
  draft: Draft;
  change: Change;
  onOpen(isOpen: boolean): void;
  onSaved(): void;
}

export function SaveButton({
  previewing,
  isOpen,
  ...props
}: Props & { previewing: Previewing; isOpen: boolean }): ReactNode {
  const { preview, isLearning, error } = previewing;
  const isReady = !isLearning && !error && preview?.records.length && !preview.detail?.fault;
  return (
    <>
      <Button size="xs" disabled={!isReady} onClick={() => props.onOpen(true)}>
        Name and save
      </Button>
      <Modal opened={isOpen} onClose={() => props.onOpen(false)} title="Save as a source" size="lg">
        {preview && <SaveForm {...props} preview={preview} />}
      </Modal>
    </>
  );
}

/** What it holds is part of the draft, so closing it loses nothing. */
function SaveForm({ draft, change, preview, onOpen, onSaved }: Props & { preview: Preview }): ReactNode {
  const { teaching, revision } = draft;
  const [, navigate] = useLocation();
  const fields = [...new Set(preview.records.flatMap(({ record }) => Object.keys(record)))];
  const choices = choicesOf(draft);
  const choose = (changes: Partial<Choices>): void => change((now) => withChoices(now, changes));
  const proofs = usePagingProofs(draft);

  const saving = useAction(
    async (runsNow: boolean): Promise<void> => {
      const settings = settingsOf(draft);
      const { name } = await askingFirst(
        (replace) => post<{ name: string }>("/api/teach/save", { teaching, settings, revision, replace }),
        OVERRULE,
      );
      if (runsNow)
        await post(at`/api/sources/${name}/crawl`).catch(({ message }) =>
          notifications.show({ color: "orange", title: "Saved, but not run", message, autoClose: false }),
        );
      onSaved();
      navigate(at`/sources/${name}`);
    },
    { quiet: true },
  );
  const fault = (key: string): string | undefined =>
    faultAt(saving.error, `settings.${key}`) ?? faultAt(saving.error, key);
  const failure = faultElsewhere(
    saving.error,
    ["name", "start", "layer", "key", "schedule", "timezone"].flatMap((key) => [key, `settings.${key}`]),
  );

  const allFields = [...teaching.list.fields, ...(teaching.detail?.fields ?? [])].map(({ name }) => name);
  const removed = choices.key?.filter((name) => !fields.includes(name) && !allFields.includes(name)) ?? [];
  const keyFault =
    fault("key") ??
    (removed.length > 0 && `You removed ${removed.join(" and ")}. Choose what identifies a record now.`);
  const [isMoreOpen, setMoreOpen] = useState(false);

  function pointAtNext(): void {
    change((now) => ({ ...showing(now, "list"), choosing: "next" }));
    onOpen(false);
  }

  const isWaiting = proofs.isPending || removed.length > 0 || choices.archive === undefined;
  return (
    <Stack component="form" onSubmit={onSubmitFields(() => saving.mutate(true))}>
      <TextInput
        label="Name"
        description="Letters, digits, spaces and hyphens. The map layer takes this name too."
        required
        maxLength={63}
        disabled={Boolean(teaching.source)}
        data-autofocus={!teaching.source || undefined}
        error={fault("name")}
        value={choices.name}
        onFocus={(event) => event.target.select()}
        onChange={(event) => choose({ name: event.target.value })}
      />
      <ListKind isArchive={choices.archive} onChange={(archive) => choose({ archive })} />
      <SchedulePicker
        cron={choices.schedule || undefined}
        timezone={choices.timezone ?? townZone()}
        onChange={({ cron, timezone }) => choose({ schedule: cron ?? "", timezone })}
      />
      {(fault("schedule") ?? fault("timezone")) && (
        <Text size="xs" c="var(--mantine-color-error)" role="alert">
          {fault("schedule") ?? fault("timezone")}
        </Text>
      )}
      <Textarea
        label="Where the list starts"
        description="One address to a line. Write {page} in place of a page number, and the pages are counted up."
        required
        autosize
        maxRows={5}
        error={fault("start") ?? faultAt(proofs.error, "settings.start")}
        value={choices.start}
        onChange={(event) => choose({ start: event.target.value, paging: undefined })}
      />
      <PagingCheck proofs={proofs} draft={draft} choose={choose} onPoint={pointAtNext} />
      <Accordion
        variant="contained"
        value={isMoreOpen || keyFault || fault("layer") ? "more" : null}
        onChange={(value) => setMoreOpen(value !== null)}
      >
        <Accordion.Item value="more">
          <Accordion.Control>
            <Text size="sm">Layer, and what identifies a record</Text>
          </Accordion.Control>
          <Accordion.Panel>
            <Stack gap="xs" onFocus={() => setMoreOpen(true)}>
              <TextInput
                label="Layer"
                description="Several sources can feed one layer."
                placeholder={choices.name}
                error={fault("layer")}
                value={choices.layer ?? ""}
                onChange={(event) => choose({ layer: event.target.value })}
              />
              <MultiSelect
                label="Fields that identify a record"
                description="A record that keeps these is the same one, changed. Choose a case, licence or listing number if there is one."
                placeholder={choices.key?.length ? undefined : "The first field and the address"}
                data={fields}
                error={keyFault}
                value={choices.key ?? []}
                onChange={(key) => choose({ key })}
              />
            </Stack>
          </Accordion.Panel>
        </Accordion.Item>
      </Accordion>
      {failure && (
        <Alert color="red" title="It is not saved">
          {failure}
        </Alert>
      )}
      <Group justify="flex-end" gap="xs" pos="sticky" bottom={0} py="xs" bg="white" style={{ zIndex: 1 }}>
        {choices.archive === undefined && <Text size="sm">First say what kind of list it is.</Text>}
        <Button variant="default" disabled={isWaiting || saving.isPending} onClick={() => saving.mutate(false)}>
          Save only
        </Button>
        <Button type="submit" disabled={isWaiting} loading={saving.isPending}>
          Save and run now
        </Button>
      </Group>
    </Stack>
  );
}
