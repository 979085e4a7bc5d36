import type { LayerSpecification, SourceSpecification } from "maplibre-gl";
import { groupBy } from "../../../server/lib/group-by.ts";
import type { District } from "../../../server/model/layer/layer-filter.ts";
import { absolute, at, withQuery } from "../../api.ts";
import { INK } from "../../parts/base-style.ts";
import type { View } from "../view.ts";
import { outline } from "./marks.ts";

const COLOURS = ["#e599f7", "#ffd43b", "#74c0fc", "#ffa94d"];

/** The sets of areas that are switched on, with their labels, and the outline of each area that is filtered by. */
export function areaSetStyle(
  view: View,
  districts: District[],
): { sources: Record<string, SourceSpecification>; layers: LayerSpecification[] } {
  const sets = [
    ...groupBy(
      districts.filter(({ role }) => role === "areas"),
      ({ file }) => file,
    ),
  ];
  const drawn = sets.flatMap(([file, areas], index) => {
    const chosen = areas.filter(({ name, set }) =>
      [`${file}/${name}`, `${set}/${name}`].some((full) => view.district.includes(full)),
    );
    const isShown = view.areas.includes(file);
    const source = `areas ${file}`;
    const data = absolute(withQuery(at`/api/areas/${file}`, { asOf: view.asOf, revision: areas[0].fileId }));
    const layers = [
      ...(isShown ? setLayers(source, COLOURS[index % COLOURS.length] as string) : []),
      ...outline(`${source} chosen`, {
        source,
        filter: ["in", ["get", "name"], ["literal", chosen.map(({ name }) => name)]],
      }),
    ];
    return isShown || chosen.length ? [{ source, data, layers }] : [];
  });
  return {
    sources: Object.fromEntries(drawn.map(({ source, data }) => [source, { type: "geojson", data }])),
    layers: drawn.flatMap(({ layers }) => layers),
  };
}

function setLayers(source: string, colour: string): LayerSpecification[] {
  return [
    { id: `${source} fill`, source, type: "fill", paint: { "fill-color": colour, "fill-opacity": 0.14 } },
    {
      id: `${source} casing`,
      source,
      type: "line",
      paint: { "line-color": INK, "line-width": 2.6, "line-opacity": 0.6 },
    },
    { id: `${source} line`, source, type: "line", paint: { "line-color": colour, "line-width": 1.3 } },
    {
      id: `${source} labels`,
      source,
      type: "symbol",
      layout: { "text-field": ["get", "name"], "text-size": 14, "text-font": ["sans-serif"], "text-padding": 12 },
      paint: { "text-color": INK, "text-halo-color": "#ffffff", "text-halo-width": 1.8 },
    },
  ];
}
