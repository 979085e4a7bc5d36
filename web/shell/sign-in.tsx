import { Alert, Button, Card, Center, Modal, PasswordInput, Stack, Text, TextInput, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { absolute, post, useAction } from "../api.ts";
import { INK } from "../parts/base-style.ts";
import { onSubmitFields } from "../parts/form.ts";
import { SESSION_PATH, useSession } from "../parts/session.tsx";
import { OfficeSignIn } from "./office-sign-in.tsx";

/** Escape must not close a dialog that lies beneath. */
const KEEPS_KEYS = { "data-mantine-stop-propagation": true };

/** Stands in for any screen, so that a link still leads where it should after signing in. */
export function SignIn(): ReactNode {
  useDocumentTitle("Sign in · geoglean");
  const about = useSession().data?.offersSso
    ? "Your office account needs no other password."
    : "An admin can give you an account, or a new password.";
  return (
    <Center component="main" mih="100dvh" p="md" bg={INK}>
      <SignInForm about={about} />
    </Center>
  );
}

/** Covers a screen whose sign-in has ended. The screen stays beneath, with all that was typed into it. */
export function SignInAgain({ name }: { name: string }): ReactNode {
  return (
    <Modal.Root opened onClose={() => {}} zIndex={500} size={380} padding={0} centered>
      <Modal.Overlay color={INK} backgroundOpacity={1} />
      <Modal.Content aria-label="Sign in again" {...KEEPS_KEYS}>
        <SignInForm name={name} about="Your sign-in has ended. Sign in again, and your work will be as you left it." />
      </Modal.Content>
    </Modal.Root>
  );
}

function SignInForm({ name, about }: { name?: string; about: string }): ReactNode {
  const signIn = useAction((fields: object) => post(SESSION_PATH, fields), { quiet: true });
  const offersSso = useSession().data?.offersSso;
  const field = { required: true, withAsterisk: false, ...KEEPS_KEYS };
  return (
    <Card component="form" onSubmit={onSubmitFields(signIn.mutate)} w={380} maw="100%" p="xl" shadow="xl">
      <Stack>
        <img src={absolute("/icon.svg")} alt="" width={44} height={44} />
        <Title order={1} size="h3">
          Sign in to geoglean
        </Title>
        <Text size="sm" c="dimmed">
          {about}
        </Text>
        <OfficeSignIn apart={name !== undefined} {...KEEPS_KEYS} />
        <TextInput
          {...field}
          name="name"
          label="Name"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus={!name && !offersSso}
          defaultValue={name}
        />
        <PasswordInput {...field} name="password" label="Password" autoComplete="current-password" data-autofocus />
        {signIn.error && <Alert color="red">{signIn.error.message}</Alert>}
        <Button type="submit" variant={offersSso ? "default" : undefined} loading={signIn.isPending} {...KEEPS_KEYS}>
          Sign in
        </Button>
      </Stack>
    </Card>
  );
}
