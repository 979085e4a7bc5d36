import {
  Button,
  Checkbox,
  Group,
  Modal,
  MultiSelect,
  SegmentedControl,
  Select,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { Printer } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useState } from "react";
import { framesOf, MAX_PRINTED_COLUMNS, type PrintedMap } from "../../../server/model/layer/printed-map.ts";
import { unitOf } from "../../../server/model/town/distance.ts";
import { download, formOf } from "../../api.ts";
import { useBackground } from "../../parts/background.ts";
import { Failure } from "../../parts/states.tsx";
import type { MapSetup } from "../../parts/town.ts";
import type { Colouring } from "../colours.ts";
import { fieldChoices } from "../fields.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { useView } from "../view.ts";
import { creditsOf, legendOf, subtitleOf } from "./captions.ts";
import { withPrintMap } from "./draw-map.ts";
import { numbered } from "./numbering.ts";

interface Props {
  map: MapLibre;
  setup: MapSetup;
  layers: ShownLayer[];
  colourings: Map<string, Colouring>;
}

const LETTER_COUNTRIES = ["US", "CA", "MX"];
const FIRST_COLUMNS = 3;
const MAX_TITLE_LENGTH = 120;

export function PrintButton(props: Props): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" px="sm" leftSection={<Printer size={16} />} aria-label="Print" onClick={open}>
        Print
      </Button>
      <Modal opened={isOpen} onClose={close} title="Print the map" size="30rem">
        <PrintForm {...props} onDone={close} />
      </Modal>
    </>
  );
}

function PrintForm({ map, setup: { town }, layers: all, colourings, onDone }: Props & { onDone(): void }): ReactNode {
  const [view] = useView();
  const { imagery } = useBackground([view.background, () => {}]);
  const layers = all.filter(({ isVisible }) => isVisible);
  const listable = layers.filter(({ show, pinned }) => show !== "heat" && pinned);
  const [title, setTitle] = useState(
    new Intl.ListFormat("en-GB").format(layers.map(({ label }) => label)).slice(0, MAX_TITLE_LENGTH),
  );
  const [format, setFormat] = useState<PrintedMap["format"]>("pdf");
  const [paper, setPaper] = useState<PrintedMap["paper"]>(
    LETTER_COUNTRIES.includes(town?.country ?? "") ? "Letter" : "A4",
  );
  const [isLandscape, setLandscape] = useState(true);
  const [table, setTable] = useState<{ layer: ShownLayer; keys: string[] }>();
  const listed = format === "pdf" ? table : undefined;
  const list = (layer?: ShownLayer): void =>
    setTable(layer && { layer, keys: layer.fields.slice(0, FIRST_COLUMNS).map(({ key }) => key) });

  const printing = useMutation({
    mutationFn: () =>
      withPrintMap(map, framesOf({ paper, isLandscape }).map, async (drawing) => {
        const fields =
          listed?.keys.flatMap((key) => listed.layer.fields.find((field) => field.key === key) ?? []) ?? [];
        const { style, table } = listed
          ? await numbered(drawing.map, map.getStyle(), listed.layer, fields)
          : { style: map.getStyle(), table: undefined };
        const { blob, lacksImagery } = await drawing.picture(style);
        const page = {
          ...{ format, paper, isLandscape, title: title.trim(), table, metresPerPoint: drawing.metresPerPoint },
          unit: unitOf(town?.country),
          subtitle: subtitleOf(view, town?.name),
          legend: legendOf(layers, colourings, view),
          credits: creditsOf(layers, imagery?.attribution || imagery?.name),
        };
        const body = formOf([new File([blob], "map.png"), new File([JSON.stringify(page)], "page.json")], {});
        await download("/api/print", `${page.title || "map"}.${format}`, { method: "POST", body });
        if (lacksImagery)
          notifications.show({
            color: "yellow",
            message: "Some imagery could not be loaded. The plain map is printed there.",
          });
      }),
    meta: { quiet: true },
    onSuccess: onDone,
  });

  return (
    <Stack>
      <Text size="sm">
        The page holds all that the map shows now, with a legend, scale, north arrow, date and sources.
      </Text>
      <TextInput
        label="Title"
        maxLength={MAX_TITLE_LENGTH}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
        data-autofocus
      />
      <Group gap="xs">
        <SegmentedControl
          aria-label="Format"
          value={format}
          onChange={(value) => setFormat(value as typeof format)}
          data={[
            { value: "pdf", label: "PDF" },
            { value: "png", label: "PNG" },
          ]}
        />
        <SegmentedControl
          aria-label="Paper"
          value={paper}
          onChange={(value) => setPaper(value as typeof paper)}
          data={["Letter", "A4"]}
        />
        <SegmentedControl
          aria-label="Orientation"
          value={isLandscape ? "Landscape" : "Portrait"}
          onChange={(value) => setLandscape(value === "Landscape")}
          data={["Landscape", "Portrait"]}
        />
      </Group>
      <Checkbox
        label="Number the features, and list them in a table"
        description={format === "png" ? "Only a PDF has pages for the table." : undefined}
        disabled={format === "png" || !listable.length}
        checked={Boolean(listed)}
        onChange={({ target }) =>
          list(target.checked ? (listable.find(({ name }) => name === view.layer) ?? listable[0]) : undefined)
        }
      />
      {listed && listable.length > 1 && (
        <Select
          label="Layer"
          allowDeselect={false}
          data={listable.map(({ name, label }) => ({ value: name, label }))}
          value={listed.layer.name}
          onChange={(chosen) => list(listable.find(({ name }) => name === chosen))}
        />
      )}
      {listed && (
        <MultiSelect
          label="Columns"
          maxValues={MAX_PRINTED_COLUMNS}
          data={fieldChoices(listed.layer.fields)}
          value={listed.keys}
          onChange={(keys) => setTable({ ...listed, keys })}
        />
      )}
      {printing.error && <Failure title="Cannot print the map" error={printing.error} />}
      <Group justify="flex-end">
        <Button
          leftSection={<Printer size={16} />}
          loading={printing.isPending}
          disabled={listed?.keys.length === 0}
          onClick={() => printing.mutate()}
        >
          Download
        </Button>
      </Group>
    </Stack>
  );
}
