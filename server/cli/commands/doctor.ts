import type { Command } from "commander";
import type { Checkup } from "../../contract/doctor.ts";
import { GeogleanError, messageOf } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { ApiClient } from "../support/api-client.ts";
import { dataFolderOf, hasDatabase, withServerOr } from "../support/data-folder.ts";
import { counted, show, table } from "../support/say.ts";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the settings, the disk, the database and the sources, and say what to fix")
    .option("--json", "print the findings as JSON")
    .option("--send-test", "also send a test message to the webhook and the addresses that get alerts")
    .action(doctor);
}

async function doctor(
  { json, sendTest = false }: { json?: boolean; sendTest?: boolean },
  command: Command,
): Promise<void> {
  const findings = await examine(dataFolderOf(command), sendTest);
  show(json ? JSON.stringify(findings) : table(findings.map(({ level, subject, text }) => [level, subject, text])));
  const problems = findings.filter(({ level }) => level === "problem").length;
  if (problems) throw new GeogleanError(`${counted(problems, "problem")} to fix.`);
}

async function examine(dataFolder: string, sendsTest: boolean): Promise<Checkup[]> {
  const { readSettings } = await import("../../model/settings.ts");
  const { examineMachine, testAlerts } = await import("../../app/doctor/examine-machine.ts");
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    return [{ subject: "Settings", level: "problem", text: messageOf(error) }];
  }
  const ofMachine = [...(await examineMachine(settings, dataFolder)), ...(sendsTest ? await testAlerts(settings) : [])];
  let ofServer: Checkup = {
    subject: "Server",
    level: "warning",
    text: "None is running on this data folder, and schedules need one.",
  };
  const ofData = await withServerOr(
    dataFolder,
    (server) => {
      ofServer = { subject: "Server", level: "ok", text: `It answers at ${server.url}.` };
      return new ApiClient(server).get<Checkup[]>("/api/doctor");
    },
    () => examineStored(settings, dataFolder),
  ).catch((error): Checkup[] => [{ subject: "Database", level: "problem", text: messageOf(error) }]);
  return [...ofMachine, ofServer, ...ofData];
}

async function examineStored(settings: Settings, dataFolder: string): Promise<Checkup[]> {
  if (!hasDatabase(dataFolder)) {
    return [{ subject: "Database", level: "warning", text: "There is none in the data folder yet. Check --data." }];
  }
  const { withDatabase } = await import("../../store/db/open.ts");
  const { examineData } = await import("../../app/doctor/examine-data.ts");
  return withDatabase(dataFolder, settings.DATABASE_URL, (db) => examineData(db, settings));
}
