import { Button, NativeSelect, Stack, Switch, Text, TextInput } from "@mantine/core";
import { Radar } from "lucide-react";
import { type ReactNode, useState } from "react";
import { messageOf } from "../../../server/model/errors.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { defaultNearDistance, readNearDistance, unitOf } from "../../../server/model/town/distance.ts";
import { useMapSetup } from "../../parts/town.ts";
import { NEAR_KEY } from "../fields.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { type Change, lookChange, useView, type View } from "../view.ts";
import { FilterChip } from "./filter-chip.tsx";

interface Props {
  layer: ShownLayer;
  layers: ShownLayer[];
  canAdd: boolean;
}

/** "Within 500 ft of Schools", as a chip that opens its editor. */
export function NearFilter({ layer, layers, canAdd }: Props): ReactNode {
  const [view, change] = useView();
  const [isEditing, setEditing] = useState(false);
  const country = useMapSetup().data?.town?.country;
  const { near, within = defaultNearDistance(country), nearWhere = [] } = view.looks.get(layer.name) ?? {};
  if (!near && !isEditing) {
    return (
      canAdd && (
        <Button
          size="xs"
          variant="default"
          justify="flex-start"
          fw={400}
          leftSection={<Radar size={14} />}
          onClick={() => setEditing(true)}
        >
          Near another layer
        </Button>
      )
    );
  }
  const remove = (): void => {
    setEditing(false);
    change(withoutNear(view, layer.name));
  };
  return (
    <FilterChip
      title="Near"
      subject="nearness"
      words={near ? `${within} of ${labelOf(near)}${nearWhere.length ? ` (${nearWhere.join(", ")})` : ""}` : "any"}
      isEditing={isEditing}
      onEditing={setEditing}
      onRemove={remove}
    >
      <NearEditor layer={layer} layers={layers} country={country} />
    </FilterChip>
  );
}

/** The columns of the nearest feature go too, and so must whatever names them. */
export function withoutNear({ looks, layer: open, sort }: View, layer: string): Change {
  const { where = [], colour = "" } = looks.get(layer) ?? {};
  return {
    ...lookChange(layer, {
      near: undefined,
      within: undefined,
      nearWhere: [],
      where: where.filter((one) => !NEAR_KEY.test(one)),
    }),
    ...(NEAR_KEY.test(colour) && lookChange(layer, { colour: undefined })),
    ...(open === layer && NEAR_KEY.test(sort ?? "") && { sort: undefined }),
  };
}

function NearEditor({ layer, layers, country }: Omit<Props, "canAdd"> & { country?: string }): ReactNode {
  const [view, change] = useView();
  const [fault, setFault] = useState<string>();
  const { near = "", within = defaultNearDistance(country), nearWhere = [] } = view.looks.get(layer.name) ?? {};
  const theirs = layers.find(({ name }) => name === near)?.where.filter((one) => !NEAR_KEY.test(one)) ?? [];

  function setDistance(typed: string): void {
    try {
      // The field says which unit a bare number is in.
      const { label } = readNearDistance(/^[\d.,]+$/.test(typed.trim()) ? `${typed.trim()} ${unitOf(country)}` : typed);
      setFault(undefined);
      change(lookChange(layer.name, { within: label }));
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  return (
    <Stack gap="xs">
      <NativeSelect
        size="xs"
        label="Near a feature of"
        value={near}
        data={[
          ...(near ? [] : [{ value: "", label: "Choose a layer" }]),
          ...layers.map(({ name, label }) => ({ value: name, label })),
        ]}
        onChange={({ target }) => change(lookChange(layer.name, { near: target.value, within, nearWhere: [] }))}
      />
      <TextInput
        key={within}
        size="xs"
        label="Within"
        description={unitOf(country) === "ft" ? "In feet, or as 0.5 mi" : "In metres, or as 2 km"}
        defaultValue={within}
        error={fault}
        onBlur={({ currentTarget }) => setDistance(currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && setDistance(currentTarget.value)}
      />
      {theirs.length + nearWhere.length > 0 && (
        <Switch
          size="xs"
          label={`Only those with ${(nearWhere.length ? nearWhere : theirs).join(", ")}`}
          checked={nearWhere.length > 0}
          onChange={({ target }) => change(lookChange(layer.name, { nearWhere: target.checked ? theirs : [] }))}
        />
      )}
      <Text size="xs" c="dimmed">
        It is measured between lots, lines and outlines where there are any, and otherwise between pins.
      </Text>
    </Stack>
  );
}
