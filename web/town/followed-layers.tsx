import { Alert, Anchor, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ShownRun } from "../../server/model/source/run.ts";
import { post } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { Failure } from "../parts/states.tsx";
import { counted } from "../parts/wording.ts";
import { sourceLink } from "../sources/queries.ts";

/** What a change to the town has done to the layers' pins. `version` is any text that changes with the town. */
export function FollowedLayers({ version }: { version: string }): ReactNode {
  const follow = useMutation({ mutationFn: () => post<ShownRun[]>("/api/reference/follow"), meta: { quiet: true } });
  useDidUpdate(() => follow.mutate(), [version]);
  if (follow.error)
    return <Failure title="Cannot tell what became of the layers" error={follow.error} onRetry={follow.mutate} />;
  const runs = follow.data?.filter(({ status }) => status !== "discarded") ?? [];
  if (runs.length === 0) return null;
  const isWell = runs.every(({ status }) => status === "published");
  return (
    <Alert
      color={isWell ? "teal" : "orange"}
      title="The layers were geocoded again"
      withCloseButton
      closeButtonLabel="Close"
      onClose={follow.reset}
    >
      {runs.map(({ id, source, status, report }) => (
        <Text key={id} size="sm">
          <Anchor component={Link} href={sourceLink(source, id)} inherit c="inherit" underline="always">
            {source}
          </Anchor>
          {status === "published"
            ? `: ${counted(report?.changes?.moved ?? 0, "pin")} moved.`
            : ` keeps its old pins, and the run is ${status}. ${forScreen(report?.reasons.join(" ") ?? "")}`}
        </Text>
      ))}
    </Alert>
  );
}
