import type { Bounds } from "../../model/layer/bounds.ts";
import type { District, Selection } from "../../model/layer/layer-filter.ts";
import { hasExtra } from "../../model/layer/layer-shapes.ts";
import { givesShapeSql } from "../features/shape-sql.ts";
import { anyOf, type Bind } from "./condition-sql.ts";

/** An area, as conditions. Only those that are used may bind their values. */
interface AreaTests {
  holds(point: string): string;
  meetsShape(): string;
}

/** That a row `f` is in each of the filter's areas: by any of its pins, or by the shape that it gives. */
export function areaConditions({ layer, filter }: Selection, bind: Bind): string[] {
  const { bbox, polygon, districts = [], geometry } = filter;
  const givesShape = givesShapeSql(layer, geometry);
  const isIn = ({ holds, meetsShape }: AreaTests): string[] => [
    holds("f.geom"),
    ...(hasExtra(layer, "others") ? [atOtherPin(holds("other.geom"))] : []),
    ...(givesShape ? [`${givesShape} and ${meetsShape()}`] : []),
  ];
  const alternatives = [
    bbox ? halvesOf(bbox).map((half) => box(half, bind)) : [],
    polygon ? [ring(polygon, bind)] : [],
    districts.map((one) => district(one, bind)),
  ];
  return alternatives.flatMap((areas) => (areas.length ? anyOf(areas.flatMap(isIn)) : []));
}

/** A box whose west is past its east spans the 180th meridian. */
function halvesOf([west, south, east, north]: Bounds): Bounds[] {
  return west > east
    ? [
        [west, south, 180, north],
        [-180, south, east, north],
      ]
    : [[west, south, east, north]];
}

function box(bounds: Bounds, bind: Bind): AreaTests {
  const [w, s, e, n] = bounds.map(bind);
  const envelope = `ST_MakeEnvelope(${w}, ${s}, ${e}, ${n}, 4326)`;
  return {
    // The index's boxes are rounded outwards, so the coordinates are compared too.
    holds: (point) =>
      `${point} && ${envelope} and ST_X(${point}) between ${w} and ${e} and ST_Y(${point}) between ${s} and ${n}`,
    meetsShape: () => `ST_Intersects(f.shape, ${envelope})`,
  };
}

function ring(corners: [number, number][], bind: Bind): AreaTests {
  const drawn = `${bind(corners.join())}::text::polygon`;
  const wkt = `POLYGON((${[...corners, ...corners.slice(0, 1)].map((corner) => corner.join(" "))}))`;
  return {
    // PostgreSQL's own test takes a ring that crosses itself, as a drawn one may.
    holds: (point) => `${drawn} @> point(ST_X(${point}), ST_Y(${point}))`,
    meetsShape: () => reachesInto(`(select mended(ST_GeomFromText(${bind(wkt)}::text, 4326)))`),
  };
}

function district({ fileId, name }: District, bind: Bind): AreaTests {
  const area = `(select ST_Union(geom) from reference_entries
    where layer_id = ${bind(fileId)} and attributes ->> 'name' = ${bind(name)})`;
  return { holds: (point) => `ST_Intersects(${point}, ${area})`, meetsShape: () => reachesInto(area) };
}

/** A lot that only shares the area's border is outside it. A street that runs along the border is not. */
function reachesInto(area: string): string {
  return `case when ST_Intersects(f.shape, ${area}) then ST_Relate(f.shape, ${area}) ~ '^([^F]|F1)' end`;
}

function atOtherPin(condition: string): string {
  return `f.shape_kind <> 'lot' and exists (select from (
      select ST_SetSRID(ST_MakePoint((o ->> 'lon')::float8, (o ->> 'lat')::float8), 4326) as geom
      from json_array_elements(f.geocoding -> 'others') o) other
    where ${condition})`;
}
