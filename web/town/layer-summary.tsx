import { Alert, Badge, ColorSwatch, List, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { ReferenceRole, RejectedRows } from "../../server/model/town/reference.ts";
import { forScreen } from "../parts/for-screen.ts";
import { counted } from "../parts/wording.ts";
import { ROLES } from "./words.ts";

interface Props {
  role: ReferenceRole;
  entryCount: number;
  rejected: RejectedRows[];
  warnings?: string[];
}

/** A layer's role and size, in one line. */
export function LayerSummary({ role, entryCount, rejected, warnings = [] }: Props): ReactNode {
  const { label, noun, colour } = ROLES[role];
  const rejectedCount = rejected.reduce((sum, { count }) => sum + count, 0);
  return (
    <span className="layer-summary">
      <ColorSwatch component="span" color={colour} size={10} withShadow={false} />
      <Text span size="sm" c="dimmed">
        {label}: {counted(entryCount, noun)}
      </Text>
      {rejectedCount > 0 && (
        <Badge component="span" color="orange">
          {rejectedCount.toLocaleString("en")} rejected
        </Badge>
      )}
      {warnings.length > 0 && (
        <Badge component="span" color="orange">
          {counted(warnings.length, "column")} to check
        </Badge>
      )}
    </span>
  );
}

export function Warnings({ warnings = [] }: { warnings?: string[] }): ReactNode {
  return warnings.map((warning) => (
    <Alert key={warning} color="orange" p="xs">
      {warning}
    </Alert>
  ));
}

export function Rejections({ rejected }: { rejected: RejectedRows[] }): ReactNode {
  if (rejected.length === 0) return null;
  return (
    <div>
      <Text size="sm" fw={500}>
        Rejected rows
      </Text>
      <List size="sm">
        {rejected.map(({ count, reason, example }) => (
          <List.Item key={reason}>
            {counted(count, "row")}: {forScreen(reason)} (first at {example})
          </List.Item>
        ))}
      </List>
    </div>
  );
}
