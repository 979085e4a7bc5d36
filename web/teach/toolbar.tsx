import { Button, CloseButton, Group, Popover, SegmentedControl, Stack, Text, Title } from "@mantine/core";
import { Link2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Draft, type Level, showing, withoutDetail } from "./draft.ts";
import type { Change } from "./use-draft.ts";

const LEVELS = [
  { value: "list", label: "List page" },
  { value: "detail", label: "Detail page" },
];

interface Props {
  draft: Draft;
  change: Change;
  undo?(): void;
  onStartOver(): void;
  children: ReactNode;
}

export function Toolbar({ draft, change, undo, onStartOver, children }: Props): ReactNode {
  const { list, detail, source } = draft.teaching;
  const first = draft.linked ? Object.values(draft.pages)[0] : draft.pages[list.pages[0] ?? ""];
  return (
    <Group className="teach-toolbar" gap="xs">
      <Title order={1} size="h5" lineClamp={1} flex="1 1 12rem">
        {source ? `Teach ${source} again` : `Teach ${first?.title || first?.url}`}
      </Title>
      {detail ? (
        <Group gap={2}>
          <SegmentedControl
            size="xs"
            aria-label="Kind of page"
            data={LEVELS}
            value={draft.level}
            onChange={(level) => change((now) => showing(now, level as Level))}
          />
          <CloseButton aria-label="Stop reading detail pages" onClick={() => change(withoutDetail)} />
        </Group>
      ) : (
        <Button
          variant="default"
          size="xs"
          leftSection={<Link2 size={15} />}
          disabled={!list.examples.length || draft.choosing === "link"}
          onClick={() => change((now) => ({ ...now, cursor: undefined, choosing: "link" }))}
        >
          Follow a link for details
        </Button>
      )}
      <Button
        variant="default"
        size="xs"
        leftSection={<Undo2 size={15} />}
        disabled={!undo}
        data-repeats
        onClick={undo}
      >
        Undo
      </Button>
      <Popover withArrow shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <Button variant="default" size="xs">
            Start over
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap="xs">
            <Text size="sm">
              {source ? "Your changes to this source are not saved." : "This page and its examples are not saved."}
            </Text>
            <Button size="xs" color="red.9" onClick={onStartOver}>
              Discard them
            </Button>
          </Stack>
        </Popover.Dropdown>
      </Popover>
      {children}
    </Group>
  );
}
