import { Button, CloseButton, Popover, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  words: string;
  /** What the filter is on, where the title does not say so. */
  subject?: string;
  isEditing: boolean;
  onEditing(isEditing: boolean): void;
  onRemove(): void;
  children: ReactNode;
}

/** A filter in words, which opens its editor. */
export function FilterChip({
  title,
  words,
  subject = title,
  isEditing,
  onEditing,
  onRemove,
  children,
}: Props): ReactNode {
  return (
    <div className="filter-chip">
      <Popover
        opened={isEditing}
        onDismiss={() => onEditing(false)}
        position="bottom-start"
        width={300}
        shadow="lg"
        trapFocus
        returnFocus
      >
        <Popover.Target>
          <UnstyledButton className="filter-words" onClick={() => onEditing(!isEditing)}>
            <b>{title}:</b> {words}
          </UnstyledButton>
        </Popover.Target>
        <Popover.Dropdown>
          {children}
          <Button size="xs" mt="sm" fullWidth variant="light" onClick={() => onEditing(false)}>
            Done
          </Button>
        </Popover.Dropdown>
      </Popover>
      <CloseButton size="sm" aria-label={`Remove the filter on ${subject}`} onClick={onRemove} />
    </div>
  );
}
