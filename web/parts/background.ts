import { useLocalStorage } from "@mantine/hooks";
import type { StyleSpecification } from "maplibre-gl";
import { useMemo } from "react";
import { defaultImagery, type NamedImagery } from "../../server/model/town/imagery.ts";
import { baseStyle } from "./base-style.ts";
import { useMapSetup } from "./town.ts";

export interface BackgroundChoice {
  /** The imagery's name, or `null` for the plain map. Left out, or unknown, it is the town's default. */
  name?: string | null;
  /** From 0 to 1. */
  opacity?: number;
}

export interface Background {
  imagery: NamedImagery | null;
  opacity: number;
  choices: NamedImagery[];
  /** What to draw one's own sources and layers on. It is shared, so copy it to add to it. */
  style: StyleSpecification;
  choose(choice: BackgroundChoice): void;
}

/**
 * What lies under a map's pins, for `BackgroundControl`. The browser remembers the choice across screens, unless the
 * screen holds it itself (in its URL, say) and passes it as a state pair.
 */
export function useBackground(held?: [BackgroundChoice, (choice: BackgroundChoice) => void]): Background {
  const remembered = useLocalStorage<BackgroundChoice>({
    key: "geoglean-background",
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const [{ name, opacity = 1 }, setChoice] = held ?? remembered;
  const choices = useMapSetup().data?.imageryChoices ?? [];
  const imagery = name === null ? null : (choices.find((choice) => choice.name === name) ?? defaultImagery(choices));
  const style = useMemo(() => baseStyle(imagery, opacity), [imagery, opacity]);
  return { imagery, opacity, choices, style, choose: (choice) => setChoice({ name, opacity, ...choice }) };
}
