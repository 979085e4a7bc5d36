import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import CheapRuler from "cheap-ruler";
import { UsageError } from "../../model/errors.ts";
import { areaLabel, titleFieldAmong } from "../../model/layer/label.ts";
import { locationsOf } from "../../model/layer/layer.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { NewAlert } from "../../model/source/alert.ts";
import type { Run } from "../../model/source/run.ts";
import type { Area } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import type { Source } from "../../store/sources/sources.ts";
import { loadReference } from "../../store/town/reference.ts";
import type { Outcome } from "./find-changes.ts";

const MAX_LISTED = 50;

type Inside = (pin: [number, number]) => boolean;

export interface AreaWatch {
  consider(outcome: Outcome): void;
  alert(): NewAlert | undefined;
}

/** Collects the changes that a run makes in the source's chosen area. A first run is all additions, and no news. */
export async function watchArea(sql: Sql, run: Run, source: Source): Promise<AreaWatch | undefined> {
  const { area } = run.settings.notify;
  if (!area || !source.publishedRunId) return undefined;
  const alertOf = (title: string, body: string): NewAlert => ({
    kind: "area",
    runId: run.id,
    title: `${source.name}: ${title}`,
    body,
  });
  const inside = await readArea(sql, area);
  if (inside instanceof UsageError) {
    return { consider: () => {}, alert: () => alertOf("its area is not being watched", inside.message) };
  }
  const lines: string[] = [];
  let count = 0;
  return {
    consider({ version, shown, before }: Outcome): void {
      const feature = shown ?? before;
      if (!version || version.change === "redrawn" || !feature) return;
      const places = [shown, before?.gone ? undefined : before].flatMap((side) =>
        side ? locationsOf(side.geocoding) : [],
      );
      if (!places.some(({ lon, lat }) => inside([lon, lat])) || count++ >= MAX_LISTED) return;
      lines.push(`${version.change}: ${titleOf(feature.record).slice(0, 100)} (${feature.query.slice(0, 100)})`);
    },
    alert(): NewAlert | undefined {
      if (!count) return undefined;
      const where =
        typeof area === "string"
          ? areaLabel({ file: "districts", name: area })
          : `the ${area.radiusMetres} m around ${area.lat}, ${area.lon}`;
      const more = count > MAX_LISTED ? [`and ${count - MAX_LISTED} more`] : [];
      return alertOf(
        `${count} ${count === 1 ? "change" : "changes"} in ${where}`,
        [...lines.sort(), ...more].join("\n"),
      );
    },
  };
}

function titleOf(record: DataRecord): string {
  return textsOf(record[titleFieldAmong(Object.keys(record)) ?? ""])[0] ?? "";
}

/** A test for lying in the area, or the error of naming a district that the reference lacks. */
export async function readArea(sql: Sql, area: Area): Promise<Inside | UsageError> {
  if (typeof area !== "string") {
    const ruler = new CheapRuler(area.lat, "meters");
    return (pin) => ruler.distance(pin, [area.lon, area.lat]) <= area.radiusMetres;
  }
  const districts = (await loadReference(sql, ["districts"]))?.layers.flatMap((layer) => layer.entries) ?? [];
  const shapes = districts
    .filter(({ attributes }) => attributes.name?.localeCompare(area, "en", { sensitivity: "base" }) === 0)
    .flatMap(({ geometry }) => (geometry.type === "Polygon" || geometry.type === "MultiPolygon" ? [geometry] : []));
  if (shapes.length) return (pin) => shapes.some((shape) => booleanPointInPolygon(pin, shape));
  const names = districts.map(({ attributes }) => attributes.name).slice(0, MAX_LISTED);
  const advice = names.length ? `Its districts are: ${names.join(", ")}.` : "Add its districts with `reference add`.";
  return new UsageError(`The area to watch, "${area}", is not a district of the town. ${advice}`);
}
