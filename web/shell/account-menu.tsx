import { Menu, PasswordInput, UnstyledButton } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { CircleUser, KeyRound, LogOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { post, useAction } from "../api.ts";
import { FormDialog } from "../parts/form-dialog.tsx";
import { NewPassword } from "../parts/new-password.tsx";
import { SESSION_PATH, useSession } from "../parts/session.tsx";

export function AccountMenu(): ReactNode {
  const caller = useSession().data;
  const [changing, setChanging] = useState(false);
  // Loading the page anew drops all that it had read.
  const signOut = useAction(() => post(`${SESSION_PATH}/end`).then(() => location.reload()));
  if (caller?.kind !== "account") return null;
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <UnstyledButton className="account" aria-label={`Account: ${caller.name}`}>
            <CircleUser size={19} aria-hidden />
            <span>{caller.name}</span>
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>Your role is {caller.role}</Menu.Label>
          {!caller.isSso && (
            <Menu.Item leftSection={<KeyRound size={16} />} onClick={() => setChanging(true)}>
              Change password
            </Menu.Item>
          )}
          <Menu.Item leftSection={<LogOut size={16} />} onClick={() => signOut.mutate()}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {changing && (
        <FormDialog title="Change your password" verb="Change" act={changePassword} onClose={() => setChanging(false)}>
          <PasswordInput
            name="current"
            label="Current password"
            autoComplete="current-password"
            data-autofocus
            required
          />
          <NewPassword name="password" label="New password" />
        </FormDialog>
      )}
    </>
  );
}

async function changePassword(fields: object): Promise<void> {
  await post(`${SESSION_PATH}/password`, fields);
  notifications.show({ message: "Your password is changed, and your other sessions have ended." });
}
