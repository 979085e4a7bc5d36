import { AbuttersPanel } from "./abutters/abutters-panel.tsx";
import { LotPicker } from "./abutters/lot-picker.tsx";
import { abuttersOf, NO_ABUTTERS, useAbutters } from "./abutters/use-abutters.ts";
import "./map.css";
import { Button, VisuallyHidden } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { Diff, History, LandPlot, Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Allowed } from "../parts/session.tsx";
import { Failure, Loaded } from "../parts/states.tsx";
import { type MapSetup, useMapSetup } from "../parts/town.ts";
import { isoDayOf } from "../parts/wording.ts";
import { AddressSearch, type Found } from "./canvas/address-search.tsx";
import { AreaDrawer } from "./canvas/area-drawer.tsx";
import type { Position } from "./canvas/footprint.ts";
import { ChangesPanel } from "./changes/changes-panel.tsx";
import { startOfQuarter } from "./changes/periods.ts";
import { DetailsPanel } from "./details/details-panel.tsx";
import { LayerPanel } from "./panel/layer-panel.tsx";
import { PrintButton } from "./print/print-button.tsx";
import { type ShownLayer, useShownLayers } from "./shown-layers.ts";
import { TablePanel } from "./table/table-panel.tsx";
import { TimeBar } from "./time/time-bar.tsx";
import { useStage } from "./use-stage.tsx";
import { NO_SELECTION, openChange, useView } from "./view.ts";

export function MapScreen(): ReactNode {
  useDocumentTitle("Map · geoglean");
  const [view] = useView();
  const setup = useMapSetup();
  const { listed, layers } = useShownLayers(view);
  if (!setup.data || !listed.data) {
    return (
      <Loaded<unknown> query={setup.data ? listed : setup} what="the map">
        {() => null}
      </Loaded>
    );
  }
  const failure = listed.error && (
    <Failure title="Cannot refresh the layers" error={listed.error} onRetry={listed.refetch} />
  );
  return <Workspace setup={setup.data} layers={layers} failure={failure} />;
}

function Workspace({
  setup,
  layers,
  failure,
}: {
  setup: MapSetup;
  layers: ShownLayer[];
  failure: ReactNode;
}): ReactNode {
  const [view, change] = useView();
  const [draft, setDraft] = useState<Position[]>();
  const [found, setFound] = useState<Found>();
  const [pointed, setPointed] = useState<Position>();
  const [pointedLot, setPointedLot] = useState<string>();
  const abutting = useAbutters(view.abutters);
  const { map, stage, colourings } = useStage({
    ...{ setup, layers, draft },
    marks: { found: found?.at, pointed },
    lots: abutting?.list && { list: abutting.list, pointed: pointedLot },
    isBusy: Boolean(abutting),
  });
  const open = layers.find(({ name }) => name === view.layer);
  const first = open ?? layers.find((layer) => layer.isVisible) ?? layers[0];

  function endDrawing(corners?: Position[]): void {
    setDraft(undefined);
    if (corners) change({ polygon: corners.join() });
  }

  return (
    <div className="map-screen">
      <VisuallyHidden component="h1">Map</VisuallyHidden>
      <LayerPanel {...{ map, setup, layers, colourings, failure }} onDraw={() => setDraft([])} />
      <section className="map-stage" aria-label="The map and its tools">
        <div className="map-tools">
          {map && setup.town && <AddressSearch map={map} onFound={setFound} />}
          <Button.Group>
            {first && (
              <Toggle
                label="Table"
                icon={<Table2 size={16} />}
                isOn={Boolean(view.table && open)}
                onChange={(on) => change({ ...openChange(view, first.name), table: on ? "all" : undefined })}
              />
            )}
            {first && (
              <Toggle
                label="Time"
                icon={<History size={16} />}
                isOn={Boolean(view.time || view.asOf)}
                onChange={(on) => change({ time: on ? "crawls" : undefined, asOf: undefined })}
              />
            )}
            {first && (
              <Toggle
                label="Changes"
                icon={<Diff size={16} />}
                isOn={Boolean(view.since && !abutting)}
                onChange={(on) =>
                  change(
                    on
                      ? { ...NO_ABUTTERS, ...NO_SELECTION, since: startOfQuarter(isoDayOf(new Date().toISOString())) }
                      : { since: undefined },
                  )
                }
              />
            )}
            {setup.hasParcels && (
              <Toggle
                label="Abutters"
                icon={<LandPlot size={16} />}
                isOn={Boolean(abutting)}
                onChange={(on) => change(on ? abuttersOf(found && { text: found.label }) : NO_ABUTTERS)}
              />
            )}
            {map && (
              <Allowed to="viewer">
                <PrintButton {...{ map, setup, layers, colourings }} />
              </Allowed>
            )}
          </Button.Group>
        </div>
        {stage}
        {map && draft && <AreaDrawer map={map} corners={draft} onChange={setDraft} onEnd={endDrawing} />}
        {map && abutting && !draft && <LotPicker map={map} abutting={abutting} onPoint={setPointedLot} />}
        {(view.time || view.asOf) && <TimeBar layers={layers} />}
      </section>
      {view.table && open && <TablePanel map={map} layer={open} layers={layers} onPoint={setPointed} />}
      {view.since && first && !abutting && <ChangesPanel {...{ map, layers }} layer={first} since={view.since} />}
      {abutting ? (
        <AbuttersPanel abutting={abutting} country={setup.town?.country ?? ""} onPoint={setPointedLot} />
      ) : (
        <DetailsPanel map={map} layers={layers} />
      )}
    </div>
  );
}

function Toggle(props: { label: string; icon: ReactNode; isOn: boolean; onChange(on: boolean): void }): ReactNode {
  const { label, icon, isOn, onChange } = props;
  return (
    <Button
      variant={isOn ? "filled" : "default"}
      px="sm"
      leftSection={icon}
      aria-label={label}
      aria-pressed={isOn}
      onClick={() => onChange(!isOn)}
    >
      {label}
    </Button>
  );
}
