import { labelOf } from "../../../server/model/layer/label.ts";
import type { LegendLine } from "../../../server/model/layer/printed-map.ts";
import { dateAndTime, dateOf } from "../../parts/wording.ts";
import { FADED } from "../canvas/pin-style.ts";
import { type Colouring, HEAT_RAMP, MIXED } from "../colours.ts";
import { describeFilter } from "../conditions.ts";
import type { ShownLayer } from "../shown-layers.ts";
import type { View } from "../view.ts";

/** Each layer with its colours, and with its own filters, since paper cannot be asked what it leaves out. */
export function legendOf(layers: ShownLayer[], colourings: Map<string, Colouring>, view: View): LegendLine[] {
  const lines = layers.flatMap((layer): LegendLine[] => {
    const { label, colour, colourBy, fields, where, filter, features, pinned } = layer;
    const colouring = colourings.get(layer.name);
    const colours =
      layer.show === "heat"
        ? [{ label: "Fewer to most", colours: HEAT_RAMP }]
        : (colouring?.entries ?? []).map((entry) => ({ label: entry.label, colours: [entry.colour] }));
    const filters = fields.flatMap((field) => {
      const described = describeFilter(field, where);
      return described ? `${field.label}: ${described}` : [];
    });
    const notes = [
      ...filters.map((described) => `Only ${described}`),
      ...(filter.near
        ? [`Only near ${labelOf(String(filter.near))}${filter.within ? `, within ${filter.within}` : ""}`]
        : []),
      ...(features > pinned
        ? [
            `Not located, so not shown: ${(features - pinned).toLocaleString("en")} of the layer's ${features.toLocaleString("en")}`,
          ]
        : []),
    ];
    return [
      {
        label: colouring && colourBy ? `${label}, by ${colourBy.label}` : label,
        isHeading: true,
        colours: colours.length ? [] : [colour],
        opacity: !colouring && colourings.has(view.layer ?? "") ? FADED : 1,
      },
      ...colours,
      ...(colouring && colourBy?.type === "text" ? [{ label: "Several values at one marker", colours: [MIXED] }] : []),
      ...notes.map((note) => ({ label: note })),
    ];
  });
  const outlines = view.areas.map((file) => ({
    label: `Outlined: ${labelOf(file.replace(/\..*/, ""))}`,
    isHeading: true,
  }));
  return [...lines, ...outlines];
}

export function subtitleOf({ asOf, q, district, polygon }: View, town?: string): string {
  const parts = [
    town,
    dateOf(new Date().toISOString()),
    asOf && `As it was on ${dateAndTime(asOf)}`,
    district.length > 0 && `Only in ${district.map((name) => name.replace(/\.\w+\//, " ")).join(", ")}`,
    polygon && "Only in the outlined area",
    q && `Only with "${q}"`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function creditsOf(layers: ShownLayer[], imagery?: string): string {
  const sources = layers.map(({ label, sources, observedAt }) => {
    const names = sources.map(({ name }) => name).join(", ");
    return `${label} from ${names}${observedAt ? `, read on ${dateOf(observedAt)}` : ""}`;
  });
  return [sources.length > 0 && `Sources: ${sources.join("; ")}.`, imagery && `Imagery: ${imagery}`]
    .filter(Boolean)
    .join(" ");
}
