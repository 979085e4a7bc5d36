import { Anchor, Button, Menu, Switch, Text } from "@mantine/core";
import { ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../parts/wording.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { lookChange, mergedChange, useView } from "../view.ts";
import { LineUpDialog } from "./line-up-dialog.tsx";
import { SuggestionsDialog } from "./suggestions.tsx";
import { VacanciesDialog } from "./vacancies-dialog.tsx";

const DIALOGS = {
  "Vacant addresses": VacanciesDialog,
  "Rows that may be one business": SuggestionsDialog,
  "How the fields line up": LineUpDialog,
};

/** On a layer's card: the switch to its merged view, what that leaves out, and the ways to check it. */
export function MergedControls({ layer, isOpen }: { layer: ShownLayer; isOpen: boolean }): ReactNode {
  const [, change] = useView();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Dialog = dialog && DIALOGS[dialog];
  const { name, merged, observedAt, where, filter } = layer;
  const disputed = "src_status=disputed";
  return (
    <>
      {isOpen && (observedAt || merged) && (
        <Switch
          size="xs"
          label="One row for each business or home"
          checked={Boolean(merged)}
          onChange={({ target }) => change(mergedChange(name, target.checked))}
        />
      )}
      {merged && (
        <Text size="xs" c={merged.error ? "var(--mantine-color-error)" : "dimmed"} role="status">
          {merged.error?.message ??
            (merged.summary ? `Merged from ${counted(merged.summary.listings, "listing")}. ` : "Merging its listings…")}
          {merged.summary?.closed ? `Not open, and left out: ${merged.summary.closed.toLocaleString("en")}. ` : ""}
          {merged.summary?.disputed ? (
            <Anchor
              component="button"
              inherit
              underline="always"
              onClick={() => change(lookChange(name, { where: [...new Set([...where, disputed])] }))}
            >
              {merged.summary.disputed.toLocaleString("en")} may have closed
            </Anchor>
          ) : null}
        </Text>
      )}
      {isOpen && merged && !filter.asOf && (
        <Menu withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <Button size="xs" variant="default" justify="flex-start" fw={400} leftSection={<ListChecks size={14} />}>
              Check the inventory
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {Object.keys(DIALOGS).map((title) => (
              <Menu.Item key={title} onClick={() => setDialog(title as keyof typeof DIALOGS)}>
                {title}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
      {Dialog && <Dialog layer={layer} onClose={() => setDialog(undefined)} />}
    </>
  );
}
