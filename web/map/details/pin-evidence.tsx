import { Anchor, Badge, Group, Text } from "@mantine/core";
import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { labelOf } from "../../../server/model/layer/label.ts";
import { locationsOf } from "../../../server/model/layer/layer.ts";
import { at } from "../../api.ts";
import { forScreen } from "../../parts/for-screen.ts";
import type { FeatureView } from "../selection.ts";

const PRECISIONS: Record<string, string> = {
  door: "Address point",
  manual: "Pinned by a person",
  place: "Named place",
  file: "From the file",
  stretch: "Along the street",
};

/** What was looked up, what was found, and each step of the score. */
export function PinEvidence({ feature: { geocoding, query, explanation } }: { feature: FeatureView }): ReactNode {
  const [pin, ...others] = locationsOf(geocoding);
  return (
    <div className="pin-evidence" data-doubt={!pin || undefined}>
      <Group justify="space-between" gap="xs" wrap="nowrap" align="flex-start">
        <Text size="sm" fw={600}>
          {pin?.blurMetres ? `Within ${pin.blurMetres} m of the pin` : (pin?.address ?? "No pin")}
        </Text>
        <Badge flex="none" color={pin ? "teal" : "orange"}>
          {pin ? (PRECISIONS[pin.precision] ?? labelOf(pin.precision)) : labelOf(geocoding.status)}
        </Badge>
      </Group>
      {pin?.parcel && <Text size="xs">Parcel {pin.parcel}</Text>}
      {others.map(({ address, placeId, parcel, lon, lat }) => (
        <Text key={`${lon} ${lat}`} size="sm">
          Also at{" "}
          {placeId ? (
            <Anchor component={Link} href={at`/places/${placeId}`} inherit underline="always">
              {address}
            </Anchor>
          ) : (
            address
          )}
          {parcel && `, parcel ${parcel}`}
        </Text>
      ))}
      <Text size="xs">
        {forScreen(explanation)}
        {geocoding.status === "ambiguous" &&
          ` It could be: ${geocoding.rivals.map((rival) => rival.address).join("; ")}.`}
      </Text>
      {query && (
        <Text size="xs" c="dimmed" lineClamp={4}>
          Looked up: “{query}”
        </Text>
      )}
      <ul aria-label="Evidence">
        {[...geocoding.evidence.entries()].map(([step, { note, penalty }]) => (
          <li key={step}>
            {penalty > 0 ? <Minus size={13} aria-hidden /> : <Check size={13} aria-hidden />}
            <span>{note.charAt(0).toUpperCase() + note.slice(1)}</span>
            {penalty > 0 && <span>−{penalty.toFixed(2)}</span>}
          </li>
        ))}
        {pin && (
          <li className="score">
            <span>Score</span>
            <span>{geocoding.score.toFixed(2)}</span>
          </li>
        )}
      </ul>
    </div>
  );
}
