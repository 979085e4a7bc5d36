import { Center, Stack, Tabs, Text, Title } from "@mantine/core";
import { type UseQueryResult, useQueryClient } from "@tanstack/react-query";
import { Images } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ImageryView } from "../../server/contract/imagery.ts";
import type { Bounds } from "../../server/model/layer/bounds.ts";
import { defaultImagery } from "../../server/model/town/imagery.ts";
import { useApi } from "../api.ts";
import { type Background, type BackgroundChoice, useBackground } from "../parts/background.ts";
import { BackgroundControl } from "../parts/background-control.tsx";
import { FIT } from "../parts/create-map.ts";
import { MapScreenFrame } from "../parts/map-screen-frame.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { useMapSetup } from "../parts/town.ts";
import { useMap } from "../parts/use-map.tsx";
import { KeptList } from "../town/kept-list.tsx";
import { ImageryCard, ImportCard } from "./imagery-card.tsx";
import { OrthophotoForm } from "./orthophoto-form.tsx";
import { ServiceForm } from "./service-form.tsx";

const WATCH_MS = 1000;

export function ImageryScreen(): ReactNode {
  const view = useImagery();
  const choice = useState<BackgroundChoice>({});
  const background = useBackground(choice);
  const town = useMapSetup().data?.bounds ?? undefined;
  const shown = view.data?.imagery.find(({ name }) => name === background.imagery?.name);
  const isAway = shown?.missesTown || shown?.kind === "orthophoto";
  const frame = isAway ? shown.bounds : (town ?? shown?.bounds);
  const show = (name: string): void => background.choose({ name });
  const map =
    frame || shown ? (
      <ImageryMap background={background} frame={frame} />
    ) : (
      <Center h="100%">
        <Empty icon={Images} title="Your imagery appears here">
          Import an orthophoto, or add a service.
        </Empty>
      </Center>
    );
  return (
    <MapScreenFrame
      title="Imagery"
      about="The aerial pictures under the pins. Where there are none, maps show the town's own streets."
      map={map}
    >
      <Loaded query={view} what="the imagery">
        {({ imagery, imports }) => (
          <Stack gap="xs">
            {imports.map((one) => (
              <ImportCard key={one.id} {...one} />
            ))}
            {imagery.map((one) => (
              <ImageryCard
                key={one.name}
                imagery={one}
                isDefault={one === defaultImagery(imagery)}
                isShown={one === shown}
                onShow={() => show(one.name)}
              />
            ))}
            {imagery.length + imports.length === 0 && (
              <Text size="sm">
                There is no imagery yet. Import the town's orthophoto, or add a service that has one.
              </Text>
            )}
          </Stack>
        )}
      </Loaded>
      <Title order={2} size="h5" mb={-10}>
        Add imagery
      </Title>
      <Tabs defaultValue="files" keepMountedMode="display-none">
        <Tabs.List mb="md">
          <Tabs.Tab value="files">From files</Tabs.Tab>
          <Tabs.Tab value="service">From a service</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="files">
          <OrthophotoForm taken={background.choices.map(({ name }) => name)} onStarted={show} />
        </Tabs.Panel>
        <Tabs.Panel value="service">
          <ServiceForm hasUsgs={background.choices.some(({ kind }) => kind === "preset")} onAdded={show} />
        </Tabs.Panel>
      </Tabs>
      <KeptList
        copies={view.data?.kept ?? []}
        path="/api/imagery/restore"
        describe={({ origin }) => (
          <Text size="sm" c="dimmed">
            {origin}
          </Text>
        )}
      />
    </MapScreenFrame>
  );
}

/** Watches while an import is under way. When one ends, every map learns of it. */
function useImagery(): UseQueryResult<ImageryView> {
  const [isImporting, setImporting] = useState(false);
  const view = useApi<ImageryView>("/api/imagery", { refreshMs: isImporting && WATCH_MS });
  const queries = useQueryClient();
  const urls = view.data?.imagery.map(({ url }) => url).join();
  useEffect(() => setImporting(Boolean(view.data?.imports.some(({ status }) => status !== "failed"))), [view.data]);
  useEffect(() => void (urls && queries.invalidateQueries({ queryKey: ["/api/map"] })), [queries, urls]);
  return view;
}

function ImageryMap({ background, frame }: { background: Background; frame?: Bounds }): ReactNode {
  const { map, canvas } = useMap(background.style, frame);
  useEffect(() => void (frame && map?.fitBounds(frame, { ...FIT, maxZoom: 19, animate: false })), [map, frame]);
  return (
    <>
      {canvas}
      <BackgroundControl map={map} background={background} />
    </>
  );
}
