import { CloseButton, Combobox, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { MapPinned } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { GeocodeJson } from "../../../server/contract/geocoding.ts";
import { useApi, withQuery } from "../../api.ts";
import type { Position } from "./footprint.ts";

export interface Found {
  at: Position;
  label: string;
}

const TYPING_MS = 150;
const ZOOMS: Record<string, number> = { house: 18, poi: 17, street: 16.5 };

/** Completes an address from the town's reference, and goes there. */
export function AddressSearch({ map, onFound }: { map: MapLibre; onFound(found?: Found): void }): ReactNode {
  const combobox = useCombobox();
  const [text, setText] = useState("");
  // Enter may come before the suggestions do.
  const [isEntered, setEntered] = useState(false);
  const [q] = useDebouncedValue(text.trim(), TYPING_MS);
  const suggested = useApi<GeocodeJson>(q ? withQuery("/api/geocode/suggest", { q }) : undefined, {
    keepPrevious: true,
  });
  const places = suggested.data?.features ?? [];
  const isCurrent = suggested.data?.geocoding.query === text.trim();
  // Enter must never go to a suggestion for what was typed before.
  const { selectFirstOption, resetSelectedOption } = combobox;
  useEffect(
    () => void (isCurrent ? selectFirstOption() : resetSelectedOption()),
    [isCurrent, selectFirstOption, resetSelectedOption],
  );

  const goToFirst = useEffectEvent(() => {
    setEntered(false);
    if (places.length) go("0");
    else combobox.openDropdown();
  });
  useEffect(() => void (isEntered && isCurrent && goToFirst()), [isEntered, isCurrent]);

  function go(index: string): void {
    const { geometry, properties } = places[Number(index)] as GeocodeJson["features"][number];
    setText(properties.geocoding.label);
    combobox.closeDropdown();
    onFound({ at: geometry.coordinates as Position, label: properties.geocoding.label });
    map.flyTo({
      center: geometry.coordinates as Position,
      zoom: ZOOMS[properties.geocoding.type] ?? 15,
      maxDuration: 1500,
    });
  }

  function type(typed: string): void {
    setText(typed);
    setEntered(false);
    if (typed.trim()) combobox.openDropdown();
    else {
      combobox.closeDropdown();
      onFound(undefined);
    }
  }

  const nothing = isCurrent ? "The town's files have no such address." : "Searching…";
  return (
    <Combobox store={combobox} onOptionSubmit={go} shadow="md">
      <Combobox.Target withExpandedAttribute>
        <TextInput
          className="address-search"
          aria-label="Go to an address"
          placeholder="Go to an address"
          leftSection={<MapPinned size={16} />}
          rightSection={text && <CloseButton size="sm" aria-label="Clear the address" onClick={() => type("")} />}
          value={text}
          onChange={(event) => type(event.currentTarget.value)}
          onKeyDown={({ key }) =>
            key === "Enter" && setEntered(!combobox.dropdownOpened || combobox.getSelectedOptionIndex() < 0)
          }
          onBlur={() => combobox.closeDropdown()}
        />
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Options aria-label="Addresses">
          {places.map(({ geometry, properties: { geocoding } }, index) => (
            <Combobox.Option key={`${geocoding.label} ${geometry.coordinates}`} value={String(index)}>
              {geocoding.label}
            </Combobox.Option>
          ))}
        </Combobox.Options>
        {places.length === 0 && <Combobox.Empty role="status">{suggested.error?.message ?? nothing}</Combobox.Empty>}
      </Combobox.Dropdown>
    </Combobox>
  );
}
