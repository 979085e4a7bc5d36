import { useHotkeys } from "@mantine/hooks";
import { LngLatBounds, type Map as MapLibre, Marker } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { AddressUnderReview } from "../../server/contract/review.ts";
import type { Choice } from "../../server/model/town/decision.ts";
import type { Location } from "../../server/model/town/geocoding.ts";
import { useBackground } from "../parts/background.ts";
import { BackgroundControl } from "../parts/background-control.tsx";
import { useMapSetup } from "../parts/town.ts";
import { useMap } from "../parts/use-map.tsx";

type Point = Pick<Location, "lon" | "lat">;

const DOOR_ZOOM = 18;
const NUDGES: [key: string, x: number, y: number][] = [
  ["ArrowLeft", -1, 0],
  ["ArrowRight", 1, 0],
  ["ArrowUp", 0, -1],
  ["ArrowDown", 0, 1],
];
const NUDGE_PIXELS = { "": 8, "shift+": 80 };

interface Props {
  subject?: Pick<AddressUnderReview, "geocoding" | "candidates" | "near">;
  draft?: Choice;
  /** Where a corrected text lies. */
  found?: Location;
  onDraft(choice: Choice): void;
  onMove(centre: Point): void;
}

export function ReviewMap({ subject, draft, found, onDraft, onMove }: Props): ReactNode {
  const background = useBackground();
  const { map, canvas } = useMap(background.style, useMapSetup().data?.bounds ?? undefined);
  const propose = useEffectEvent(onDraft);

  useEffect(() => {
    if (!map) return;
    const moved = (): void => onMove({ lon: map.getCenter().lng, lat: map.getCenter().lat });
    moved();
    map.on("moveend", moved);
    map.on("click", ({ lngLat, originalEvent }) => {
      if (originalEvent.target === map.getCanvas()) propose({ kind: "pin", lon: lngLat.lng, lat: lngLat.lat });
    });
  }, [map, onMove]);

  useEffect(() => {
    if (!map || !subject) return;
    const { geocoding, candidates, near } = subject;
    const pins = geocoding.status === "matched" ? [geocoding.location] : [];
    const markers = [
      ...candidates.map((location, at) => numbered(at + 1, location, () => propose({ kind: "candidate", location }))),
      ...pins.map((pin) => new Marker({ color: "#087f5b" }).setLngLat(pin)),
    ].map((marker) => marker.addTo(map));
    frame(map, pins.length ? pins : [...candidates, ...(near ? [near] : [])]);
    return () => {
      for (const marker of markers) marker.remove();
    };
  }, [map, subject]);

  const pin = draft?.kind === "pin" ? draft : undefined;
  const proposed = pin ?? (draft?.kind === "candidate" ? draft.location : found);
  useEffect(() => {
    if (!map || !proposed) return;
    const marker = new Marker({ color: "#e8590c", draggable: true }).setLngLat(proposed).addTo(map);
    marker.on("dragend", () => propose({ kind: "pin", lon: marker.getLngLat().lng, lat: marker.getLngLat().lat }));
    if ("address" in proposed) map.easeTo({ center: proposed, zoom: DOOR_ZOOM });
    else if (!map.getBounds().contains(proposed)) map.panTo(proposed);
    return () => void marker.remove();
  }, [map, proposed]);

  useHotkeys(map && pin ? pinKeys(map, pin, onDraft) : []);
  return (
    <div className="review-map">
      {canvas}
      <BackgroundControl map={map} background={background} />
    </div>
  );
}

function pinKeys(map: MapLibre, pin: Point, onDraft: Props["onDraft"]): [string, () => void][] {
  const nudge = (right: number, down: number) => (): void => {
    const { x, y } = map.project(pin);
    const { lng, lat } = map.unproject([x + right, y + down]);
    onDraft({ kind: "pin", lon: lng, lat });
  };
  const zoom = (by: number) => (): void => void map.easeTo({ center: pin, zoom: map.getZoom() + by });
  return [
    ...NUDGES.flatMap(([key, x, y]) =>
      Object.entries(NUDGE_PIXELS).map(([held, pixels]): [string, () => void] => [
        held + key,
        nudge(x * pixels, y * pixels),
      ]),
    ),
    ...["[plus]", "shift+[plus]", "="].map((key): [string, () => void] => [key, zoom(1)]),
    ["-", zoom(-1)],
  ];
}

function numbered(number: number, location: Location, onClick: () => void): Marker {
  const element = Object.assign(document.createElement("button"), {
    className: "review-candidate",
    textContent: String(number),
    ariaLabel: `Candidate ${number}, ${location.address}`,
    onclick: onClick,
  });
  return new Marker({ element }).setLngLat(location);
}

function frame(map: MapLibre, points: Point[]): void {
  const bounds = points.reduce((all, point) => all.extend(point), new LngLatBounds());
  if (points.length) map.fitBounds(bounds, { padding: 60, maxZoom: DOOR_ZOOM - 1, animate: false });
}
