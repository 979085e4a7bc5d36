import { abuttersOf } from "../map/abutters/use-abutters.ts";
import { useMapSetup } from "../parts/town.ts";
import "./places.css";
import { Button, Card, Group, Stack, Text } from "@mantine/core";
import { LandPlot, Merge, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Place } from "../../server/model/analysis/place.ts";
import { at, post, useAction, useApi, withQuery } from "../api.ts";
import { usePathName } from "../parts/path-name.ts";
import { PinMap } from "../parts/pin-map.tsx";
import { Screen } from "../parts/screen.tsx";
import { useCan } from "../parts/session.tsx";
import { Loaded } from "../parts/states.tsx";
import { counted } from "../parts/wording.ts";
import { OccupantCard } from "./occupant-card.tsx";
import { PlaceHistory } from "./place-history.tsx";
import { useShownPart } from "./shown-part.tsx";

export function PlaceScreen(): ReactNode {
  const id = usePathName();
  const path = at`/api/places/${id}`;
  const query = useApi<Place>(path);
  const place = query.data;
  const hasParcels = useMapSetup().data?.hasParcels;
  const search = (
    <Group gap="xs">
      {hasParcels && place?.address && (
        <Button
          component={Link}
          href={withQuery("/", abuttersOf({ text: place.address }))}
          variant="default"
          leftSection={<LandPlot size={16} />}
        >
          Abutters
        </Button>
      )}
      <Button component={Link} href="/analysis?job=places" variant="default" leftSection={<Search size={16} />}>
        Find another place
      </Button>
    </Group>
  );
  return (
    <Screen title={place?.address || "Place"} about={place && summaryOf(place)} actions={search}>
      <Loaded query={query} what="the place">
        {(place) => (
          <div className="place" key={id}>
            <Occupants path={path} place={place} />
            <Stack>
              <Card p={0}>
                <PinMap pin={place.pin} height={280} />
              </Card>
              <PlaceHistory place={place} />
            </Stack>
          </div>
        )}
      </Loaded>
    </Screen>
  );
}

function summaryOf({ districts, occupants }: Place): string {
  const listings = occupants.flatMap(({ listings }) => listings).filter(({ current }) => current);
  const layers = new Set(listings.map(({ layer }) => layer));
  const now = `${counted(listings.length, "listing")} now, in ${counted(layers.size, "layer")}`;
  return [...districts.map(({ name }) => name), now].join(" · ");
}

function Occupants({ path, place: { occupants } }: { path: string; place: Place }): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const canEdit = useCan("editor");
  const change = useAction(([verb, body]: [string, object]) => post(`${path}/${verb}`, body).then(() => setTicked([])));
  const [shown, more] = useShownPart(occupants);
  const canJoin = canEdit && occupants.length > 1;
  return (
    <Stack component="section" aria-label="Businesses and homes" gap="sm">
      {canJoin && (
        <Group justify="space-between" wrap="nowrap" className="place-join">
          <Text size="sm" c="dimmed">
            Each card is one business or home. Tick those that are really one.
          </Text>
          <Button
            size="xs"
            miw="max-content"
            leftSection={<Merge size={14} />}
            disabled={ticked.length < 2 || change.isPending}
            onClick={() => change.mutate(["join", { features: ticked }])}
          >
            Join
          </Button>
        </Group>
      )}
      {shown.map((occupant) => {
        const id = occupant.listings[0]?.id ?? "";
        const onTick = (isOn: boolean): void => setTicked(isOn ? [...ticked, id] : ticked.filter((one) => one !== id));
        return (
          <OccupantCard
            key={id}
            occupant={occupant}
            isTicked={ticked.includes(id)}
            onTick={canJoin ? onTick : undefined}
            onSplit={canEdit ? (feature) => change.mutate(["split", { feature }]) : undefined}
          />
        );
      })}
      {more}
    </Stack>
  );
}
