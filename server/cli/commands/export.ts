import { extname } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../../model/errors.ts";
import { EXPORT_FORMATS, FORMAT_NAMES, type FormatName } from "../../model/layer/export-formats.ts";
import { GEOMETRY_CHOICES } from "../../model/layer/shape.ts";
import { download } from "../support/download.ts";
import { type FilterFlags, filterQuery, withFilterFlags } from "../support/filter-flags.ts";
import { say } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

interface ExportOptions extends FilterFlags {
  format?: string;
  output?: string;
  crs?: string;
  geometry?: string;
}

const FORMATS = [...FORMAT_NAMES, "xsd"];
const ENDINGS: Record<string, string> = { json: "geojson", zip: "shp" };

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write a layer, or the part of it that passes a filter")
    .argument("<layer>", "the layer's name")
    .addOption(
      new Option("--format <format>", "by default, the output's ending, or geojson; xsd is the schema of the XML")
        .choices(FORMATS)
        .argParser(readFormat),
    )
    .option("-o, --output <file>", "write to this file, not standard output")
    .option("--crs <code>", "the coordinate system, such as EPSG:2249; not for GeoJSON or KML")
    .addOption(
      new Option(
        "--geometry <kind>",
        "every pin, or every shape with lots too; by default, what each feature came with",
      ).choices(GEOMETRY_CHOICES),
    );
  withFilterFlags(command).action(exportLayer);
}

function readFormat(given: string): string {
  const format = given.toLowerCase();
  if (FORMATS.includes(format)) return format;
  throw new InvalidArgumentError(`The formats are ${FORMATS.join(", ")}.`);
}

function formatOf({ format, output = "" }: ExportOptions): string {
  const ending = extname(output).slice(1).toLowerCase();
  return format ?? ENDINGS[ending] ?? (FORMATS.includes(ending) ? ending : "geojson");
}

function exportLayer(layer: string, options: ExportOptions, command: Command): Promise<void> {
  const { output, crs, geometry } = options;
  const format = formatOf(options);
  if (!output && process.stdout.isTTY && EXPORT_FORMATS[format as FormatName]?.binary) {
    throw new UsageError("This format is not text. Name a file with -o.");
  }
  const query = filterQuery(options, { crs, geometry });
  return withApi(command, async (api) => {
    await download(api, `/layers/${encodeURIComponent(layer)}.${format}?${query}`, output);
    if (output && format === "shp" && !/\.(zip|shz)$/i.test(output)) {
      say("A Shapefile is several files, so this is a zip archive. End its name in .zip to open it.");
    }
  });
}
