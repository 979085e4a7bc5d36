import { PasswordInput } from "@mantine/core";
import type { ReactNode } from "react";
import { MIN_PASSWORD_LENGTH } from "../../server/model/account.ts";

interface Props {
  name: string;
  label: string;
  error?: string;
  first?: boolean;
}

export function NewPassword({ first = false, ...field }: Props): ReactNode {
  return (
    <PasswordInput
      {...field}
      description={`At least ${MIN_PASSWORD_LENGTH} characters`}
      minLength={MIN_PASSWORD_LENGTH}
      autoComplete="new-password"
      data-autofocus={first || undefined}
      required
    />
  );
}
