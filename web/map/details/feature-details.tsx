import { Anchor, Button, Group, Text, Title } from "@mantine/core";
import { Building2, Crosshair, LandPlot, MapPinPen } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { BY_HAND } from "../../../server/model/layer/edit.ts";
import { at, withQuery } from "../../api.ts";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import { useMapSetup } from "../../parts/town.ts";
import { ago, dateAndTime } from "../../parts/wording.ts";
import { abuttersOf } from "../abutters/use-abutters.ts";
import { showFootprint } from "../canvas/camera.ts";
import { footprintOf } from "../canvas/footprint.ts";
import { FieldValues } from "../edits/field-values.tsx";
import { MAX_EDITS, useEdits } from "../edits/use-edits.ts";
import { type Field, titleOf } from "../fields.ts";
import { RowSources } from "../merged/row-story.tsx";
import { type FeatureView, useFeature } from "../selection.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { useView } from "../view.ts";
import { FeatureHistory } from "./feature-history.tsx";
import { PinEvidence } from "./pin-evidence.tsx";

const WEB_ADDRESS = /^https?:\/\/\S+$/i;

interface Props {
  map?: MapLibre;
  layer: ShownLayer;
  id: string;
  isPublic: boolean;
}

/** A feature's fields, the evidence for its pin, and its history. One that has gone still has its history. */
export function FeatureDetails({ map, layer, id, isPublic }: Props): ReactNode {
  const query = useFeature(layer, id);
  if (layer.merged && query.error)
    return (
      <div className="feature-details">
        <RowSources layer={layer} id={id} isPublic={isPublic} />
      </div>
    );
  return (
    <div className="feature-details">
      <Loaded query={query} what="the listing">
        {(feature) => (
          <>
            <Title order={2} size="h4">
              {titleOf(layer.fields, feature)}
            </Title>
            {!isPublic && !layer.merged ? (
              <FieldValues layer={layer} feature={feature} show={linked} />
            ) : (
              <Values fields={layer.fields.filter(({ isOwn }) => isOwn)} feature={feature} />
            )}
            <Values fields={layer.fields.filter(({ key }) => feature.added?.[key] !== undefined)} feature={feature} />
            {layer.merged && <RowSources layer={layer} id={id} isPublic={isPublic} />}
            {!layer.merged && feature.url !== BY_HAND.url && (
              <Text size="xs" c="dimmed">
                Last seen <time title={dateAndTime(feature.lastSeen)}>{ago(feature.lastSeen)}</time>
                {WEB_ADDRESS.test(feature.url) && <> on {linked(feature.url, new URL(feature.url).host)}</>}
              </Text>
            )}
            {!isPublic && (
              <section aria-label="Location">
                <h3 className="eyebrow">Location</h3>
                <PinEvidence feature={feature} />
                <PinActions map={map} layer={layer} feature={feature} />
              </section>
            )}
          </>
        )}
      </Loaded>
      {!isPublic && !layer.merged && !query.isPending && query.data?.url !== BY_HAND.url && (
        <FeatureHistory layer={layer} id={id} />
      )}
    </div>
  );
}

function Values({ fields, feature }: { fields: Field[]; feature: FeatureView }): ReactNode {
  const filled = fields.filter((field) => field.textIn(feature));
  if (!filled.length) return null;
  return (
    <dl>
      {filled.map((field) => (
        <div key={field.key}>
          <dt>{field.label}</dt>
          <dd>{linked(field.textIn(feature))}</dd>
        </div>
      ))}
    </dl>
  );
}

function PinActions({ map, layer, feature }: { map?: MapLibre; layer: ShownLayer; feature: FeatureView }): ReactNode {
  const { geocoding, query } = feature;
  const pin = footprintOf(feature);
  const placeId = geocoding.status === "matched" && geocoding.location.placeId;
  const [, change] = useView();
  const hasParcels = useMapSetup().data?.hasParcels;
  // A decision reaches the addresses that sources give, and not those that edits do.
  const edits = useEdits(layer, { feature: feature.id, only: "standing", limit: MAX_EDITS }).data?.edits;
  const canDecide = useCan("editor") && !edits?.some(({ hasPlaced }) => hasPlaced);
  const look = { size: "compact-xs", h: 26, variant: "default" };
  return (
    <Group gap={6} mt="xs">
      {map && pin && (
        <Button {...look} leftSection={<Crosshair size={13} />} onClick={() => showFootprint(map, pin, true)}>
          Zoom
        </Button>
      )}
      {placeId && (
        <Button {...look} component={Link} href={at`/places/${placeId}`} leftSection={<Building2 size={13} />}>
          This place
        </Button>
      )}
      {pin && hasParcels && (
        <Button
          {...look}
          leftSection={<LandPlot size={13} />}
          onClick={() =>
            change(abuttersOf(layer.merged ? { text: query } : { layer: layer.name, feature: feature.id }))
          }
        >
          Abutters
        </Button>
      )}
      {query && canDecide && (
        <Button
          {...look}
          variant={pin ? "default" : "filled"}
          component={Link}
          href={withQuery("/review", { address: query })}
          leftSection={<MapPinPen size={13} />}
        >
          {pin ? "Correct the pin" : "Review this address"}
        </Button>
      )}
    </Group>
  );
}

/** Only a web address becomes a link. */
function linked(text: string, label = text): ReactNode {
  if (!WEB_ADDRESS.test(text)) return text;
  return (
    <Anchor href={text} target="_blank" rel="noreferrer" inherit underline="always">
      {label}
    </Anchor>
  );
}
