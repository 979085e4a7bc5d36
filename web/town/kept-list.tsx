import { Button, Card, Group, Stack, Text, Title } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";
import type { KeptCopy } from "../../server/model/town/kept.ts";
import { post, useAction } from "../api.ts";
import { Allowed } from "../parts/session.tsx";
import { dateAndTime } from "../parts/wording.ts";

interface Props<Copy> {
  copies: Copy[];
  /** The route that puts one back. */
  path: string;
  describe(copy: Copy): ReactNode;
}

/** The files or the imagery that were replaced or removed. */
export function KeptList<Copy extends KeptCopy>({ copies, path, describe }: Props<Copy>): ReactNode {
  const restore = useAction(async ({ name, copy }: Copy) => {
    await post(path, { name, copy });
    notifications.show({ message: `Put back ${name}` });
  });
  if (copies.length === 0) return null;
  return (
    <Stack component="section" aria-label="Replaced or removed" gap="xs">
      <Title order={2} size="h5">
        Replaced or removed
      </Title>
      {copies.map((one) => (
        <Card key={one.copy} p="xs">
          <Group justify="space-between" wrap="nowrap" gap="xs">
            <Stack gap={0} miw={0}>
              <Text size="sm" fw={600} truncate>
                {one.name}
              </Text>
              {describe(one)}
              <Text size="xs" c="dimmed">
                In use until {dateAndTime(String(one.keptAt))}
              </Text>
            </Stack>
            <Allowed to="editor">
              <Button
                size="compact-sm"
                variant="default"
                flex="none"
                aria-label={`Put back ${one.name}`}
                disabled={restore.isPending}
                onClick={() => restore.mutate(one)}
              >
                Put back
              </Button>
            </Allowed>
          </Group>
        </Card>
      ))}
    </Stack>
  );
}
