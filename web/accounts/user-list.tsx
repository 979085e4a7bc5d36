import { Button, NativeSelect, Radio, Stack, Table, Text, TextInput } from "@mantine/core";
import { Plus, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Sent } from "../../server/contract/sent.ts";
import { type Account, ROLES, type Role } from "../../server/model/account.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { at, post, useAction, useApi } from "../api.ts";
import { FormDialog } from "../parts/form-dialog.tsx";
import { NewPassword } from "../parts/new-password.tsx";
import { ask } from "../parts/question.tsx";
import { SESSION_PATH, useSession } from "../parts/session.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { ago } from "../parts/wording.ts";
import { Listing } from "./listing.tsx";

const ABILITIES: Record<Role, string> = {
  viewer: "Reads and exports every layer",
  editor: "Also teaches sources, runs crawls and reviews addresses",
  admin: "Also manages accounts, tokens and public layers",
};

export function UserList(): ReactNode {
  const accounts = useApi<Sent<Account>[]>("/api/users");
  const [adding, setAdding] = useState(false);
  return (
    <Loaded query={accounts} what="the accounts">
      {(list) => (
        <>
          <Listing
            about="A viewer reads, an editor also changes sources and reviews addresses, and an admin also manages this screen."
            action={
              <Button leftSection={<Plus size={16} />} onClick={() => setAdding(true)}>
                Add a person
              </Button>
            }
            headings={["Name", "Role", "Added", ""]}
            rows={list.map((account) => (
              <UserRow
                key={account.id}
                account={account}
                isLastAdmin={list.every((other) => (other.role === "admin" && !other.isSso) === (other === account))}
              />
            ))}
            empty={
              <Empty icon={Users} title="Only this machine can open geoglean">
                Add yourself to share it with colleagues. From then on, everyone signs in.
              </Empty>
            }
          />
          {adding && <AddUser isFirst={!list.length} onClose={() => setAdding(false)} />}
        </>
      )}
    </Loaded>
  );
}

function AddUser({ isFirst, onClose }: { isFirst: boolean; onClose(): void }): ReactNode {
  async function add(fields: object): Promise<void> {
    await post("/api/users", fields);
    if (isFirst) await post(SESSION_PATH, fields);
  }
  return (
    <FormDialog title="Add a person" verb="Add" act={add} onClose={onClose}>
      <TextInput
        name="name"
        label="Name"
        description="To sign in with, so no spaces"
        autoComplete="off"
        data-autofocus
        required
      />
      <NewPassword name="password" label="Password" />
      {isFirst ? (
        <Text size="sm">The first account is an admin, and you will be signed in with it.</Text>
      ) : (
        <Radio.Group name="role" label="Role" defaultValue="viewer">
          <Stack gap="xs" mt="xs">
            {ROLES.map((role) => (
              <Radio key={role} value={role} label={labelOf(role)} description={ABILITIES[role]} />
            ))}
          </Stack>
        </Radio.Group>
      )}
    </FormDialog>
  );
}

function UserRow({
  account: { name, role, createdAt, isSso },
  isLastAdmin,
}: {
  account: Sent<Account>;
  isLastAdmin: boolean;
}): ReactNode {
  const isSelf = useSession().data?.name === name;
  const [dialog, setDialog] = useState<"password" | "remove">();
  const send = (verb: string, body: object): Promise<unknown> => post(at`/api/users/${name}/${verb}`, body);
  const setRole = useAction((chosen: string) => send("role", { role: chosen }));
  async function choose(chosen: string): Promise<void> {
    const message = "You will lose this screen at once, and only another admin can give it back.";
    if (
      !isSelf ||
      (await ask({
        title: "Give up being an admin?",
        message,
        yes: `Make me ${chosen === "editor" ? "an" : "a"} ${chosen}`,
        no: "Cancel",
      }))
    )
      setRole.mutate(chosen);
  }
  const kept = isLastAdmin && { disabled: true, title: "Make someone else who has a password an admin first." };
  const asking = { act: (fields: object) => send(dialog ?? "", fields), onClose: () => setDialog(undefined) };
  return (
    <Table.Tr>
      <Table.Td fw={600}>
        {name}{" "}
        {isSelf && (
          <Text span size="sm" c="dimmed">
            (you)
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        {isSso ? (
          `${labelOf(role)}, by their groups`
        ) : (
          <NativeSelect
            aria-label={`Role of ${name}`}
            size="xs"
            w={110}
            {...kept}
            data={ROLES.map((value) => ({ value, label: labelOf(value) }))}
            value={setRole.isPending ? setRole.variables : role}
            onChange={(event) => choose(event.target.value)}
          />
        )}
      </Table.Td>
      <Table.Td>{ago(createdAt)}</Table.Td>
      <Table.Td ta="right">
        {isSso ? (
          <Text span size="xs" c="dimmed" px="sm">
            Office account
          </Text>
        ) : (
          <Button
            size="xs"
            variant="subtle"
            aria-label={`Set password of ${name}`}
            onClick={() => setDialog("password")}
          >
            Set password
          </Button>
        )}
        <Button
          size="xs"
          variant="subtle"
          color="red"
          aria-label={`Remove ${name}`}
          {...kept}
          onClick={() => setDialog("remove")}
        >
          Remove
        </Button>
        {dialog === "password" && (
          <FormDialog title={`Set the password of ${name}`} verb="Set" {...asking}>
            <NewPassword name="password" label="New password" first />
            <Text size="sm">This signs {isSelf ? "you" : name} out everywhere.</Text>
          </FormDialog>
        )}
        {dialog === "remove" && (
          <FormDialog title={`Remove ${name}?`} verb="Remove" danger {...asking}>
            <Text size="sm">
              {isSelf && !isSso
                ? "This is your own account: you are signed out for good."
                : "They are signed out at once."}{" "}
              The work and the read tokens of {name} stay.
              {isSso && " To keep them out, have IT take them out of their group too."}
            </Text>
          </FormDialog>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
