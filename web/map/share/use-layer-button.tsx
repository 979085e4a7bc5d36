import { Alert, Button, Checkbox, List, Modal, Stack, Tabs, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Plug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { absolute, at, withQuery } from "../../api.ts";
import { CopyField } from "../../parts/copy-field.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { changedAddress, NO_SELECTION } from "../view.ts";
import { ArcgisLink } from "./arcgis-link.tsx";
import { ReadToken } from "./read-token.tsx";

export function UseLayerButton({ layer }: { layer: ShownLayer }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Button size="xs" px={8} flex={1} variant="default" leftSection={<Plug size={14} />} onClick={open}>
        Use this layer
      </Button>
      <Modal opened={isOpen} onClose={close} title={`Use ${layer.label} elsewhere`} size="40rem">
        <Addresses layer={layer} />
      </Modal>
    </>
  );
}

/** Addresses that stay current: each gives the layer as its last good crawl left it. */
function Addresses({ layer }: { layer: ShownLayer }): ReactNode {
  const { name } = layer;
  const [token, setToken] = useState("");
  const [keepsFilters, setKeepsFilters] = useState(true);
  const url = (path: string): string => absolute((token ? at`/token/${token}` : "") + path);
  const filtered = (path: string): string =>
    url(withQuery(path, keepsFilters ? { ...layer.filter, asOf: undefined } : { merged: layer.filter.merged }));
  const closed = { layer: undefined, table: undefined, sort: undefined, time: undefined, asOf: undefined };
  const embedded = url(`/embed${changedAddress({ ...NO_SELECTION, ...closed, layers: name })}`);
  return (
    <Stack>
      <ReadToken layer={name} token={token} onChange={setToken} />
      {layer.filter.asOf && (
        <Alert color="orange" p="xs">
          The map is at an earlier date. These addresses give the layer as it is now: for that date, use Export.
        </Alert>
      )}
      <Tabs defaultValue="gis" keepMounted={false}>
        <Tabs.List mb="md">
          <Tabs.Tab value="gis">QGIS and ArcGIS</Tabs.Tab>
          <Tabs.Tab value="links">Live links</Tabs.Tab>
          <Tabs.Tab value="database">Database</Tabs.Tab>
          <Tabs.Tab value="embed">Embed</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="gis">
          <CopyField
            label="OGC API Features"
            description={`The layer is the collection “${name}”, and follows every good crawl.`}
            value={url("/ogc")}
          />
          <List size="sm" mt="md" spacing="xs">
            <List.Item>
              <b>QGIS:</b> Layer → Add Layer → Add WFS / OGC API - Features Layer → New. Paste the address, connect, and
              add the layer.
            </List.Item>
            <List.Item>
              <b>ArcGIS Pro:</b> Insert → Connections → Server → New OGC API Server. Paste the address, and add the
              layer from the Catalog pane.
            </List.Item>
            <List.Item>
              <b>ArcGIS Online:</b> Add → Add layer from URL, with the type OGC feature layer.
            </List.Item>
          </List>
          <ArcgisLink layer={name} url={url} />
        </Tabs.Panel>
        <Tabs.Panel value="links">
          <Stack gap="sm">
            {layer.isFiltered && (
              <Checkbox
                label="Keep the map's filters"
                checked={keepsFilters}
                onChange={() => setKeepsFilters(!keepsFilters)}
              />
            )}
            <CopyField
              label="GeoJSON"
              description="For web maps and scripts."
              value={filtered(at`/layers/${name}.geojson`)}
            />
            <CopyField
              label="CSV"
              description="For Excel (Data → From Web) and Power BI."
              value={filtered(at`/layers/${name}.csv`)}
            />
            <CopyField
              label="Vector tiles"
              description="TileJSON, for MapLibre and the like."
              value={filtered(at`/tiles/${name}.json`)}
            />
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="database">
          {layer.view ? (
            <CopyField
              label="View in PostgreSQL"
              description="Typed and read-only. Ask the database's administrator for a login. Its key is id."
              value={`layers."${layer.view}"`}
            />
          ) : (
            <Text size="sm">
              This server keeps its data in its own folder, which takes no connections. On PostgreSQL, each layer is
              also a view.
            </Text>
          )}
        </Tabs.Panel>
        <Tabs.Panel value="embed">
          <Stack gap="sm">
            <CopyField
              label="HTML for another site"
              description="This layer with its present colours, filters and position. Anyone who sees the page can read the whole layer."
              value={`<iframe src="${embedded.replaceAll("&", "&amp;")}" title="Map of ${layer.label}" width="100%" height="480" style="border: 0" loading="lazy"></iframe>`}
            />
            <Button component="a" href={embedded} target="_blank" variant="default">
              Open the embedded map
            </Button>
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}
