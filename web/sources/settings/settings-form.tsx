import { Button, Group, Stack, Tabs } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import type { SourceInFull } from "../../../server/contract/sources.ts";
import { at, post, useAction, useApi } from "../../api.ts";
import { faultAt, faultElsewhere } from "../../parts/faults.ts";
import { askingFirst, Declined } from "../../parts/question.tsx";
import { Failure, Loaded, Loading } from "../../parts/states.tsx";
import { useUnsaved } from "../../parts/unsaved.ts";
import type { Health } from "../queries.ts";
import type { Path } from "./labels.ts";
import { type Form, TABS } from "./tabs.tsx";

interface Props {
  source: Health;
  onDone(): void;
}

export function SettingsForm(props: Props): ReactNode {
  const stored = useApi<SourceInFull>(at`/api/sources/${props.source.name}/definition`);
  if (!stored.isFetchedAfterMount) return <Loading what="the settings" />;
  return (
    <Loaded query={stored} what="the settings">
      {(full) => <Editor {...props} stored={full} />}
    </Loaded>
  );
}

/** Sends only what was changed, with what it was changed from, so that a colleague's other changes stand. */
function Editor({ source, stored, onDone }: Props & { stored: SourceInFull }): ReactNode {
  const [{ definition, fields, revision }] = useState(stored);
  const [edits, setEdits] = useState<Partial<Record<Path, unknown>>>({});
  const tabs = TABS.filter(({ forFiles }) => forFiles || !source.imported);
  const [tab, setTab] = useState<string | null>(tabs[0]?.name ?? null);
  const openedAs = (path: string): unknown =>
    path.split(".").reduce((part, key) => (part as Record<string, unknown>)[key], definition as unknown);
  const changes = Object.entries(edits)
    .map(([path, to]) => ({
      path,
      from: openedAs(path),
      to: path === "start" || (path === "where" && to) ? filled(to as string[]) : to,
    }))
    .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
  useUnsaved(changes.length > 0);

  const send = (replace?: true): Promise<unknown> =>
    post(at`/api/sources/${source.name}/settings`, { revision, changes, replace });
  const save = useAction(
    (_sent: typeof edits) => askingFirst(send, { title: "Save over their change?", yes: "Save mine" }).then(onDone),
    {
      quiet: true,
    },
  );
  // A fault stands until its setting is changed.
  const fault = (path: Path): string | undefined =>
    edits[path] === save.variables?.[path] ? faultAt(save.error, path) : undefined;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const firstAtFault = (error: Error): string | undefined =>
      tabs.find(({ paths }) => paths.some((path) => faultAt(error, path)))?.name;
    save.mutate(edits, { onError: (error) => setTab(firstAtFault(error) ?? tab) });
  };
  const form: Form = {
    source,
    fields,
    opened: definition,
    get: <T,>(path: Path) => (path in edits ? edits[path] : openedAs(path)) as T,
    set: (more) => setEdits((earlier) => ({ ...earlier, ...more })),
    fault,
  };
  const hasFailed =
    !(save.error instanceof Declined) &&
    faultElsewhere(
      save.error,
      tabs.flatMap(({ paths }) => paths),
    );
  return (
    <Stack component="form" onSubmit={submit} {...{ noValidate: true }}>
      <Tabs value={tab} onChange={setTab} mih={330}>
        <Tabs.List mb="md">
          {tabs.map(({ name, paths }) => (
            <Tabs.Tab
              key={name}
              value={name}
              rightSection={
                paths.some(fault) && (
                  <CircleAlert size={14} color="var(--mantine-color-error)" aria-label="has an error" />
                )
              }
            >
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {tabs.map(({ name, Panel }) => (
          <Tabs.Panel key={name} value={name}>
            <Stack gap="sm">
              <Panel form={form} />
            </Stack>
          </Tabs.Panel>
        ))}
      </Tabs>
      {hasFailed && save.error && <Failure title="The settings were not saved" error={save.error} />}
      <Group justify="flex-end">
        <Button variant="default" onClick={onDone}>
          Cancel
        </Button>
        <Button type="submit" loading={save.isPending}>
          Save
        </Button>
      </Group>
    </Stack>
  );
}

function filled(lines: string[]): string[] {
  return lines.map((line) => line.trim()).filter(Boolean);
}
