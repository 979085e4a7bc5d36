import { TextInput, type TextInputProps } from "@mantine/core";
import type { ReactNode } from "react";

export function LastZoom(props: TextInputProps): ReactNode {
  return <TextInput type="number" min={0} max={22} label="Last zoom" {...props} />;
}

/** A form's fields, without the empty ones, for which the server has defaults. */
export function filledIn(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim()));
}
