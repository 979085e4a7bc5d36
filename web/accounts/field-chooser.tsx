import { Checkbox, SimpleGrid, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { GrantChoice, LayerGrant } from "../../server/contract/access.ts";
import { at, useApi } from "../api.ts";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Loaded } from "../parts/states.tsx";

interface ChooserProps {
  layer: string;
  label: string;
  /** Left out, it shows what a new grant has, which is also what the server gives for no list. */
  value?: string[] | null;
  onChange(fields: string[]): void;
}

const WHY: Record<NonNullable<GrantChoice["leftOutAs"]>, string> = {
  personal: "Looks personal",
  own: "Not from the source",
};

export function FieldChooser({ layer, label, value, onChange }: ChooserProps): ReactNode {
  return (
    <Loaded query={useApi<LayerGrant>(at`/api/layers/${layer}/grant`)} what="its fields">
      {({ choices }) => (
        <Checkbox.Group
          label={label}
          description="Fields that are not ticked stay private, as do any that appear later"
          value={value ?? choices.flatMap(({ name, leftOutAs }) => (leftOutAs ? [] : name))}
          onChange={onChange}
        >
          <SimpleGrid cols={2} spacing="xs" mt="xs">
            {choices.map(({ name, leftOutAs }) => (
              <Checkbox key={name} value={name} label={name} description={leftOutAs && WHY[leftOutAs]} />
            ))}
          </SimpleGrid>
          {!choices.length && <Text size="sm">It has no fields yet. Choose them after its first crawl.</Text>}
        </Checkbox.Group>
      )}
    </Loaded>
  );
}

interface DialogProps extends Omit<ChooserProps, "onChange"> {
  title: string;
  verb: string;
  act(fields?: string[]): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

export function FieldsDialog({ title, verb, act, onClose, children, ...chooser }: DialogProps): ReactNode {
  const [fields, setFields] = useState<string[]>();
  return (
    <FormDialog title={title} verb={verb} act={() => act(fields)} onClose={onClose}>
      {children}
      <FieldChooser {...chooser} value={fields ?? chooser.value} onChange={setFields} />
    </FormDialog>
  );
}
