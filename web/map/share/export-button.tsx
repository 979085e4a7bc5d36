import { ActionIcon, Autocomplete, Button, Group, Modal, Radio, SimpleGrid, Stack, Text } from "@mantine/core";
import { useDisclosure, useLocalStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LayerCount } from "../../../server/contract/layers.ts";
import type { Projection } from "../../../server/model/layer/export-formats.ts";
import { EXPORT_FORMATS, FORMAT_NAMES, type FormatName } from "../../../server/model/layer/export-formats.ts";
import { at, download, useApi, withQuery } from "../../api.ts";
import { Failure } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import { hasShapes, layerPath, type ShownLayer } from "../shown-layers.ts";

const USES: Record<FormatName, string> = {
  geojson: "Web maps and any GIS",
  csv: "Spreadsheets and scripts",
  xml: "Other systems, with a schema",
  gpkg: "QGIS and ArcGIS Pro",
  shp: "Older GIS programs",
  kml: "Google Earth",
  fgb: "Large layers in a GIS",
  xlsx: "With numbers and dates typed",
};

/** With no label, it is an icon. */
export function ExportButton({ layer, label }: { layer: ShownLayer; label?: string }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      {label ? (
        <Button size="xs" px={8} flex="none" variant="default" leftSection={<Download size={14} />} onClick={open}>
          {label}
        </Button>
      ) : (
        <ActionIcon
          variant="subtle"
          color="gray.7"
          size={24}
          title="Export"
          aria-label={`Export ${layer.label}`}
          onClick={open}
        >
          <Download size={15} />
        </ActionIcon>
      )}
      <Modal opened={isOpen} onClose={close} title={`Export ${layer.label}`} size="32rem">
        <ExportForm layer={layer} onDone={close} />
      </Modal>
    </>
  );
}

/** The format and the coordinate system are remembered, since a town works in one. */
function ExportForm({ layer, onDone }: { layer: ShownLayer; onDone(): void }): ReactNode {
  const [choice, setChoice] = useLocalStorage<{ format: FormatName; system: string }>({
    key: "geoglean-export",
    defaultValue: { format: "geojson", system: "" },
    getInitialValueInEffect: false,
  });
  const { format, system } = choice;
  const { projects } = EXPORT_FORMATS[format];
  const [chosenGeometry, setGeometry] = useState(String(layer.filter.geometry ?? ""));
  const geometry = chosenGeometry || undefined;
  const count = useApi<LayerCount>(layerPath(layer, "/count", { geometry })).data;
  const projections = useApi<Projection[]>(projects ? "/api/projections" : undefined).data ?? [];
  const crs = projects ? (/EPSG:\d+/i.exec(system)?.[0] ?? (system.trim() || undefined)) : undefined;
  const saving = useMutation({
    mutationFn: () =>
      download(
        withQuery(at`/layers/${layer.name}.${format}`, { ...layer.filter, crs, geometry }),
        `${layer.name}.${format === "shp" ? "shp.zip" : format}`,
      ),
    meta: { quiet: true },
    onSuccess: onDone,
  });
  return (
    <Stack>
      <Text size="sm" role="status">
        {count ? describeCount(count, layer) : "Counting…"}
      </Text>
      <Radio.Group
        label="Format"
        value={format}
        onChange={(chosen) => setChoice({ system, format: chosen as FormatName })}
      >
        <SimpleGrid cols={2} spacing="sm" mt="xs">
          {FORMAT_NAMES.map((name) => (
            <Radio key={name} value={name} label={EXPORT_FORMATS[name].label} description={USES[name]} />
          ))}
        </SimpleGrid>
      </Radio.Group>
      {(hasShapes(layer) || layer.hasLots) && (
        <Radio.Group label="Geometry" value={chosenGeometry} onChange={setGeometry}>
          <Group mt="xs">
            <Radio value="" label={hasShapes(layer) ? "Lines and polygons, where there are any" : "Pins"} />
            {hasShapes(layer) && <Radio value="pin" label="Only pins" />}
            {layer.hasLots && (
              <Radio value="shape" label={hasShapes(layer) ? "Lots too" : "Lots, where they are known"} />
            )}
          </Group>
        </Radio.Group>
      )}
      <Autocomplete
        label="Coordinate system"
        description={
          projects ? "Choose one that is meant for the town, or type an EPSG code." : "This format has only the one."
        }
        placeholder="Longitude and latitude (WGS 84)"
        clearable
        disabled={!projects}
        data={projections.map(({ code, name }) => `${name} · ${code}`)}
        value={projects ? system : ""}
        onChange={(typed) => setChoice({ format, system: typed })}
      />
      {saving.error && <Failure title="Cannot export the layer" error={saving.error} />}
      <Group justify="flex-end">
        <Button leftSection={<Download size={16} />} loading={saving.isPending} onClick={() => saving.mutate()}>
          Download
        </Button>
      </Group>
    </Stack>
  );
}

function describeCount({ features, pinned }: LayerCount, layer: ShownLayer): string {
  const all = counted(layer.features, layer.merged ? "merged row" : "record");
  const which =
    features === layer.features ? `All ${all}` : `The ${features.toLocaleString("en")} of ${all} that pass the filters`;
  const when = layer.filter.asOf ? ", as they were at the slider's time" : "";
  return `${which}${when}.${layer.hidden ? ` Hidden by edits, and left out: ${layer.hidden.toLocaleString("en")}.` : ""}${features > pinned ? ` Without a pin: ${(features - pinned).toLocaleString("en")}.` : ""}`;
}
