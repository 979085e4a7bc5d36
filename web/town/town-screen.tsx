import "./town.css";
import { Anchor, Button, Center, Stack, Tabs, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { Link2, MapPinned } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { GeocodeJson } from "../../server/contract/geocoding.ts";
import type { ReferenceView } from "../../server/contract/town.ts";
import { useApi, withQuery } from "../api.ts";
import { FileDrop } from "../parts/file-drop.tsx";
import { MapScreenFrame } from "../parts/map-screen-frame.tsx";
import { Allowed, useCan } from "../parts/session.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { useMapSetup } from "../parts/town.ts";
import { useUnsaved } from "../parts/unsaved.ts";
import { AliasList } from "./alias-list.tsx";
import { DraftList } from "./draft-list.tsx";
import { useDrafts } from "./drafts.ts";
import { FollowedLayers } from "./followed-layers.tsx";
import { KeptList } from "./kept-list.tsx";
import { LayerSummary } from "./layer-summary.tsx";
import { LinkDialog } from "./link-dialog.tsx";
import { LinkList } from "./link-list.tsx";
import { StoredList } from "./stored-list.tsx";
import { TableGeocoder } from "./table-geocoder.tsx";
import { TownDetails } from "./town-details.tsx";
import { countryName, isName, TownForm, unnamedTown } from "./town-form.tsx";
import { TownMap } from "./town-map.tsx";
import { TryAddress } from "./try-address.tsx";

const TYPING_MS = 600;

export function TownScreen(): ReactNode {
  return (
    <Loaded query={useApi<ReferenceView>("/api/reference")} what="the town">
      {(reference) => <TownWorkbench {...reference} />}
    </Loaded>
  );
}

function TownWorkbench(reference: ReferenceView): ReactNode {
  const { town: stored, layers, kept, links, regions, timezone } = reference;
  // Until it has files, the town can still be named.
  const settled = layers.length ? stored : null;
  const [typed, setTyped] = useState(stored ?? unnamedTown);
  const { name, country } = settled ?? typed;
  const [restedName] = useDebouncedValue(name.trim(), TYPING_MS);
  const named = isName(restedName) && country ? { town: restedName, country } : undefined;
  const canEdit = useCan("editor");
  const drafts = useDrafts(named);
  useUnsaved(drafts.all.length > 0);
  const [opened, setOpened] = useState<string | null>(null);
  const [isLinking, setLinking] = useState(false);
  const [address, setAddress] = useState("");
  const answer = useApi<GeocodeJson>(address && settled ? withQuery("/api/geocode", { q: address }) : undefined);
  const bounds = useMapSetup().data?.bounds ?? undefined;

  const previews = drafts.all.flatMap((draft) => draft.layers);
  const alone = previews.filter((layer) => layer.name === opened);
  const map =
    bounds || previews.some(({ role }) => role) ? (
      // A new map for a new reference, whose tiles have the same addresses.
      <TownMap
        key={JSON.stringify([layers, bounds])}
        bounds={bounds}
        previews={alone.length ? alone : previews}
        tried={answer.data}
      />
    ) : (
      <Center h="100%">
        <Empty icon={MapPinned} title="Your town appears here">
          Each file is drawn before it is added, so that you can see that it lies in the right place.
        </Empty>
      </Center>
    );
  const followed = canEdit && <FollowedLayers key="followed" version={JSON.stringify([stored, layers, kept])} />;
  const files = (
    <Stack>
      <Allowed to="editor">
        <FileDrop label="Drop the town's files, or choose them" onFiles={drafts.drop}>
          Address points or street centrelines are enough. Parcels, the assessor's table, parks, districts and the town
          limit add to them. CSV, XLSX, GeoJSON, Shapefile, GeoPackage, geodatabase, KML or OpenStreetMap, zipped or
          not.
        </FileDrop>
        <Button variant="default" leftSection={<Link2 size={16} />} disabled={!named} onClick={() => setLinking(true)}>
          {named ? "Add from a link" : "Name the town to add from a link"}
        </Button>
        {isLinking && named && <LinkDialog town={{ ...named, town: name.trim() }} onClose={() => setLinking(false)} />}
      </Allowed>
      {drafts.all.length > 0 && (
        <DraftList
          drafts={drafts}
          town={named && { ...named, town: name.trim() }}
          stored={layers}
          opened={opened}
          onOpen={setOpened}
        />
      )}
      <LinkList links={links} />
      {layers.length > 0 && <StoredList layers={layers} linked={links.map(({ file }) => file)} />}
      <KeptList
        copies={kept}
        path="/api/reference/restore"
        describe={(file) => file.layers.map((layer) => <LayerSummary key={layer.name} {...layer} rejected={[]} />)}
      />
    </Stack>
  );

  if (!settled) {
    return (
      <MapScreenFrame
        title="Set up your town"
        about="geoglean places listings with your town's own address data, and nothing else."
        map={map}
      >
        {followed}
        {canEdit ? <TownForm town={typed} onChange={setTyped} /> : <Text>Ask an editor to add the town's files.</Text>}
        {files}
      </MapScreenFrame>
    );
  }
  const about = (
    <>
      {[regions.join(" and ") || settled.region, countryName(settled.country)].filter(Boolean).join(", ")}, in the time
      zone {timezone}. Listings are placed with these files.{" "}
      <Allowed to="editor">
        You can also{" "}
        <Anchor component={Link} href="/imagery" inherit underline="always">
          add imagery
        </Anchor>{" "}
        or{" "}
        <Anchor component={Link} href="/teach" inherit underline="always">
          teach a site
        </Anchor>
        .
      </Allowed>
    </>
  );
  return (
    <MapScreenFrame title={settled.name} about={about} map={map}>
      {followed}
      <TryAddress answer={address ? answer : undefined} onTry={setAddress} />
      <Tabs defaultValue="files" keepMountedMode="display-none">
        <Tabs.List mb="md">
          <Tabs.Tab value="files">Files</Tabs.Tab>
          <Tabs.Tab value="aliases">Aliases</Tabs.Tab>
          <Tabs.Tab value="table">Geocode a table</Tabs.Tab>
          {canEdit && <Tabs.Tab value="details">Name and zone</Tabs.Tab>}
        </Tabs.List>
        <Tabs.Panel value="files">{files}</Tabs.Panel>
        <Tabs.Panel value="aliases">
          <AliasList town={settled} />
        </Tabs.Panel>
        <Tabs.Panel value="table">
          <TableGeocoder />
        </Tabs.Panel>
        {canEdit && (
          <Tabs.Panel value="details">
            <TownDetails {...reference} town={settled} />
          </Tabs.Panel>
        )}
      </Tabs>
    </MapScreenFrame>
  );
}
