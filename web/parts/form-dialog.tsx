import { Alert, Button, Group, Modal, Stack } from "@mantine/core";
import { Children, cloneElement, isValidElement, type ReactElement, type ReactNode, useState } from "react";
import { useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "./faults.ts";
import { onSubmitFields } from "./form.ts";
import { useUnsaved } from "./unsaved.ts";

interface Props {
  title: string;
  /** The words on the button. */
  verb: string;
  /** For what cannot be undone. */
  danger?: boolean;
  /** Takes the named fields. If it fails, the dialog stays open and says why. */
  act(fields: Record<string, string>): Promise<unknown>;
  onClose(): void;
  /** A child with a `name` is given the `error` that the server found in that field. */
  children: ReactNode;
}

/** Asks for a few fields, or only for a yes. It is open for as long as it is mounted. */
export function FormDialog({ title, verb, danger, act, onClose, children }: Props): ReactNode {
  const [isTyped, setTyped] = useState(false);
  const action = useAction((fields: Record<string, string>) => act(fields).then(onClose), { quiet: true });
  useUnsaved(isTyped && !action.isPending);
  const names = Children.toArray(children).flatMap((child) => (isField(child) ? child.props.name : []));
  const failure = faultElsewhere(action.error, names);
  return (
    <Modal opened onClose={onClose} title={title} closeOnClickOutside={!isTyped}>
      <Stack component="form" onSubmit={onSubmitFields(action.mutate)} onInput={() => setTyped(true)}>
        {Children.map(children, (child) =>
          isField(child)
            ? cloneElement(child, { error: faultAt(action.error, child.props.name) ?? child.props.error })
            : child,
        )}
        {failure && <Alert color="red">{failure}</Alert>}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" color={danger ? "red" : undefined} loading={action.isPending}>
            {verb}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

function isField(child: ReactNode): child is ReactElement<{ name: string; error?: ReactNode }> {
  return isValidElement<{ name?: string }>(child) && child.props.name !== undefined;
}
