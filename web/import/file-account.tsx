import { Alert, List } from "@mantine/core";
import type { ReactNode } from "react";
import { forTheScreen } from "../town/words.ts";

/** What was read of a file and what was left out. */
export function FileAccount({ sentences }: { sentences: string[] }): ReactNode {
  if (!sentences.length) return null;
  return (
    <Alert color="yellow" py="xs" role="status" title="How the file is read">
      <List size="sm">
        {sentences.map((sentence) => (
          <List.Item key={sentence}>{forTheScreen(sentence)}</List.Item>
        ))}
      </List>
    </Alert>
  );
}
