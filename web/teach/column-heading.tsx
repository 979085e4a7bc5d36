import { ActionIcon, Group, Menu, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { ArrowLeft, ChevronDown, Link2, List, type LucideIcon, MapPin, Plus, Table2, Trash2, Type } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Field, isNestedField } from "../../server/contract/teaching.ts";
import { addField, blankField, changeField, changeKind, moveLeft, removeField, toggleAddress } from "./columns.ts";
import type { Change } from "./use-draft.ts";

export const KINDS: { kind: Field["kind"]; label: string; icon: LucideIcon }[] = [
  { kind: "text", label: "One value", icon: Type },
  { kind: "list", label: "A list of values", icon: List },
  { kind: "link", label: "A link's address", icon: Link2 },
  { kind: "table", label: "A nested table", icon: Table2 },
];

interface Props {
  field: Field;
  siblings: Field[];
  colours: Map<string, string>;
  /** The names of the fields that locate a record. A nested field cannot be one. */
  address?: string[];
  change: Change;
}

export function ColumnHeading(props: Props): ReactNode {
  const { field, siblings, colours, address, change } = props;
  const [typed, setTyped] = useState<string>();
  const Icon = address?.includes(field.name) ? MapPin : (KINDS.find(({ kind }) => kind === field.kind)?.icon ?? Table2);

  function rename(): void {
    const name = typed?.trim();
    setTyped(undefined);
    if (!name || name === field.name) return;
    if (siblings.every((other) => other.name !== name)) change((now) => changeField(now, field, { name }));
    else notifications.show({ color: "orange", message: `There is a field named "${name}". Choose another name.` });
  }

  return (
    <>
      <Group className="teach-heading" gap={0} wrap="nowrap" bg={colours.get(field.id) ?? "gray.2"}>
        <TextInput
          variant="unstyled"
          size="xs"
          flex={1}
          maxLength={100}
          aria-label={`Name of the field ${field.name}`}
          leftSection={<Icon size={14} aria-hidden />}
          value={typed ?? field.name}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
          onBlur={rename}
          onKeyDown={({ key }) => key === "Enter" && rename()}
        />
        <ColumnMenu {...props} />
      </Group>
      {field.fields && (
        <div className="teach-nested">
          {field.fields.map((inner) => (
            <div key={inner.id}>
              <ColumnHeading field={inner} siblings={field.fields ?? []} colours={colours} change={change} />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

function ColumnMenu({ field, siblings, address, change }: Props): ReactNode {
  const item = (label: string, Icon: LucideIcon, act: Parameters<Change>[0], disabled = false): ReactNode => (
    <Menu.Item key={label} leftSection={<Icon size={15} />} disabled={disabled} onClick={() => change(act)}>
      {label}
    </Menu.Item>
  );
  const otherKinds = KINDS.filter(({ kind }) => kind !== field.kind && (kind === "text" || kind === "list"));
  return (
    <Menu position="top-end" shadow="md">
      <Menu.Target>
        <ActionIcon variant="subtle" color="dark" aria-label={`Options for ${field.name}`}>
          <ChevronDown size={15} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {isNestedField(field) ? (
          KINDS.map(({ kind, label }) =>
            item(`Add inside: ${label.toLowerCase()}`, Plus, (now) => addField(now, blankField(kind), field)),
          )
        ) : (
          <>
            {address &&
              item(address.includes(field.name) ? "Leave out of the address" : "Use in the address", MapPin, (now) =>
                toggleAddress(now, address, field),
              )}
            {otherKinds.map(({ kind, label, icon }) =>
              item(`Make it ${label.toLowerCase()}`, icon, (now) => changeKind(now, field, kind)),
            )}
          </>
        )}
        <Menu.Divider />
        {item("Move left", ArrowLeft, (now) => moveLeft(now, field), siblings[0] === field)}
        {item("Remove", Trash2, (now) => removeField(now, field), !address && siblings.length === 1)}
      </Menu.Dropdown>
    </Menu>
  );
}
