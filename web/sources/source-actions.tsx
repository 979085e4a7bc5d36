import { ActionIcon, Button, type ButtonProps, Group, Menu, Modal, Stack, Text, TextInput } from "@mantine/core";
import { Ellipsis, FileUp, GraduationCap, History, Pause, Play, Settings, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { at, post, useAction, withQuery } from "../api.ts";
import { Allowed, useCan } from "../parts/session.tsx";
import { leave } from "../parts/unsaved.ts";
import { counted } from "../parts/wording.ts";
import type { Health } from "./queries.ts";
import { EarlierSettings } from "./settings/earlier-settings.tsx";
import { SettingsForm } from "./settings/settings-form.tsx";

export function RunNow({ source, ...look }: { source: Health } & ButtonProps): ReactNode {
  const start = useAction(() => post(at`/api/sources/${source.name}/crawl`));
  if (!useCan("editor")) return null;
  if (source.imported) {
    return (
      <Button
        {...look}
        component={Link}
        href={withQuery("/import", { layer: source.layer, source: source.name })}
        leftSection={<FileUp size={14} />}
      >
        Import again
      </Button>
    );
  }
  return (
    <Button
      {...look}
      leftSection={<Play size={14} />}
      disabled={source.state === "running"}
      loading={start.isPending}
      onClick={() => start.mutate()}
    >
      Run now
    </Button>
  );
}

export function SourceActions({ source }: { source: Health }): ReactNode {
  const { name, paused, imported } = source;
  const [dialog, setDialog] = useState<"settings" | "earlier" | "remove">();
  const act = useAction((verb: string) => post(at`/api/sources/${name}/${verb}`));
  const isBusy = source.state === "running";
  const close = (): void => setDialog(undefined);
  if (!useCan("editor")) return null;
  return (
    <>
      <Button variant="default" leftSection={<Settings size={15} />} onClick={() => setDialog("settings")}>
        Settings
      </Button>
      <RunNow source={source} />
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" size={36} aria-label="More actions">
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {source.taught && (
            <Menu.Item
              component={Link}
              href={withQuery("/teach", { source: name })}
              leftSection={<GraduationCap size={15} />}
            >
              Teach again
            </Menu.Item>
          )}
          <Menu.Item leftSection={<History size={15} />} disabled={isBusy} onClick={() => act.mutate("replay")}>
            {imported ? "Geocode again" : "Read the saved pages again"}
          </Menu.Item>
          {(source.schedule || paused) && (
            <Menu.Item
              leftSection={paused ? <Play size={15} /> : <Pause size={15} />}
              onClick={() => act.mutate(paused ? "resume" : "pause")}
            >
              {paused ? "Resume the schedule" : "Pause the schedule"}
            </Menu.Item>
          )}
          <Menu.Item leftSection={<Undo2 size={15} />} onClick={() => setDialog("earlier")}>
            Put back earlier settings
          </Menu.Item>
          <Allowed to="admin">
            <Menu.Item
              c="var(--mantine-color-error)"
              leftSection={<Trash2 size={15} />}
              disabled={isBusy}
              onClick={() => setDialog("remove")}
            >
              Remove
            </Menu.Item>
          </Allowed>
        </Menu.Dropdown>
      </Menu>
      <Modal opened={dialog === "settings"} onClose={() => leave(close)} title={`Settings of ${name}`} size="lg">
        <SettingsForm source={source} onDone={close} />
      </Modal>
      <Modal opened={dialog === "earlier"} onClose={close} title={`Earlier settings of ${name}`} size="lg">
        <EarlierSettings name={name} onDone={close} />
      </Modal>
      <Modal opened={dialog === "remove"} onClose={close} title={`Remove ${name}?`}>
        <Removal source={source} onCancel={close} />
      </Modal>
    </>
  );
}

function Removal({ source, onCancel }: { source: Health; onCancel(): void }): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState("");
  const remove = useAction(() => post(at`/api/sources/${source.name}/remove`).then(() => navigate("/sources")));
  return (
    <Stack>
      <Text size="sm">
        Its {counted(source.features, "record")}, their history and its saved pages are deleted. This cannot be undone.
        If its layer has other sources, the records' names and addresses stay in its list of changes. To keep them and
        stop crawling, pause the schedule.
      </Text>
      <TextInput
        label={`Type "${source.name}" to confirm`}
        data-autofocus
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Group justify="flex-end">
        <Button variant="default" onClick={onCancel}>
          Keep it
        </Button>
        <Button color="red" disabled={typed !== source.name} loading={remove.isPending} onClick={() => remove.mutate()}>
          Remove for good
        </Button>
      </Group>
    </Stack>
  );
}
