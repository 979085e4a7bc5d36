import { Command } from "commander";
import { VERSION } from "../lib/version.ts";
import { addAbuttersCommand } from "./commands/abutters.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addChangesCommand } from "./commands/changes.ts";
import { addCompareCommand } from "./commands/compare.ts";
import { addCountCommand } from "./commands/count.ts";
import { addCrawlCommands } from "./commands/crawl.ts";
import { addDemoCommand } from "./commands/demo.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addEditCommand } from "./commands/edit.ts";
import { addExportCommand } from "./commands/export.ts";
import { addGeocodeCommand } from "./commands/geocode.ts";
import { addGeoparseCommand } from "./commands/geoparse.ts";
import { addImageryCommand } from "./commands/imagery.ts";
import { addImportCommand } from "./commands/import.ts";
import { addJoinCommand } from "./commands/join.ts";
import { addLayerCommand } from "./commands/layer.ts";
import { addMapCommand } from "./commands/map.ts";
import { addMergedCommand } from "./commands/merged.ts";
import { addExtract } from "./commands/pages/extract.ts";
import { addLearn } from "./commands/pages/learn.ts";
import { addOntology } from "./commands/pages/ontology.ts";
import { addRepair } from "./commands/pages/repair.ts";
import { addParseCommand } from "./commands/parse.ts";
import { addPlaceCommand } from "./commands/place.ts";
import { addReferenceCommand } from "./commands/reference.ts";
import { addRunCommand } from "./commands/run.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSourceCommand } from "./commands/source.ts";
import { addStatsCommand } from "./commands/stats.ts";
import { addStatusCommand } from "./commands/status.ts";
import { addTokenCommand } from "./commands/token.ts";
import { addUserCommand } from "./commands/user.ts";
import { addWorkerCommand } from "./commands/worker.ts";

/**
 * The commands by the job that they serve, as the help lists them. Each imports its heavy parts inside its action, so
 * that it does not pay to load the others.
 */
const JOBS: Record<string, ((program: Command) => void)[]> = {
  Start: [addDemoCommand, addServeCommand, addDoctorCommand],
  "Set up the town": [addReferenceCommand, addImageryCommand],
  "Make layers and keep them current": [
    addImportCommand,
    addSourceCommand,
    addCrawlCommands,
    addStatusCommand,
    addRunCommand,
    addEditCommand,
    addJoinCommand,
    addMergedCommand,
  ],
  "Answer a question": [
    addGeocodeCommand,
    addPlaceCommand,
    addAbuttersCommand,
    addChangesCommand,
    addCountCommand,
    addStatsCommand,
    addCompareCommand,
  ],
  Share: [addExportCommand, addMapCommand, addLayerCommand],
  "Run a server": [addUserCommand, addTokenCommand, addWorkerCommand, addBackupCommands],
  "Read pages and text, with no database": [
    addLearn,
    addExtract,
    addRepair,
    addOntology,
    addParseCommand,
    addGeoparseCommand,
  ],
};

export function buildProgram(): Command {
  const program = new Command("geoglean")
    .description("Turns what a town publishes into map layers")
    .version(VERSION)
    .option("--data <dir>", "the data folder (default: GEOGLEAN_DATA, or ./geoglean-data)")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  for (const [job, commands] of Object.entries(JOBS)) {
    program.commandsGroup(`${job}:`);
    for (const addCommand of commands) addCommand(program);
  }
  return program.commandsGroup("Help:").helpCommand("help [command]", "show what a command takes");
}
