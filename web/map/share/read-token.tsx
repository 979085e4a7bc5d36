import { Button, Group, Text, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";
import type { LayerGrant, NewToken } from "../../../server/contract/access.ts";
import { at, post, useAction, useApi } from "../../api.ts";
import { useSession } from "../../parts/session.tsx";

/** Says who can open a layer's addresses, and takes or makes the token that a private one's need. */
export function ReadToken({
  layer,
  token,
  onChange,
}: {
  layer: string;
  token: string;
  onChange(token: string): void;
}): ReactNode {
  const caller = useSession().data;
  const publicLayers = useApi<string[]>("/api/public-layers").data;
  const grant = useApi<LayerGrant>(publicLayers?.includes(layer) ? at`/api/layers/${layer}/grant` : undefined).data;
  const kept = grant?.choices.flatMap(({ name }) => (grant.publicFields?.includes(name) ? [] : name)).join(", ");
  const making = useAction(async () => {
    const name = `${layer} ${new Date().toISOString().slice(0, 19).replace("T", " ").replaceAll(":", ".")}`;
    const made = await post<NewToken>("/api/tokens", { name, layers: [layer] });
    const left = made.privateFields[layer]?.join(", ");
    onChange(made.token);
    if (left)
      notifications.show({
        title: "The token leaves out some fields",
        message: `${left}. To give it those, open Accounts.`,
        autoClose: false,
      });
  });
  if (!caller || !publicLayers) return null;
  if (caller.kind === "local")
    return (
      <Text size="sm" c="dimmed">
        Until the server has an account, these addresses work only on its own machine.
      </Text>
    );
  if (publicLayers.includes(layer))
    return (
      <Text size="sm" c="dimmed">
        This layer is public, so these addresses work for anyone.
        {kept && ` They leave out its private fields: ${kept}.`}
      </Text>
    );
  const isAdmin = caller.role === "admin";
  return (
    <Group align="flex-end" gap="xs" wrap="nowrap">
      <TextInput
        flex={1}
        label="Read token"
        description={`This layer is private, so its addresses need a token in them. ${isAdmin ? "Paste one, or make one for this layer." : "Ask an admin for one."}`}
        autoComplete="off"
        value={token}
        onChange={({ currentTarget }) => onChange(currentTarget.value.trim())}
      />
      {isAdmin && (
        <Button variant="default" loading={making.isPending} onClick={() => making.mutate()}>
          Make a token
        </Button>
      )}
    </Group>
  );
}
