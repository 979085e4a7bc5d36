import { once } from "node:events";
import { pipeline } from "node:stream/promises";
import { examineData } from "../../app/doctor/examine-data.ts";
import { writeBackup } from "../../store/backup/write-backup.ts";
import { type Route, route } from "../http/route.ts";

export const operationRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/doctor",
    summary: "Checks of the database, the accounts, the reference and the sources",
    role: "admin",
    handle: ({ db, settings }) => examineData(db, settings),
  }),
  route({
    method: "post",
    path: "/api/backup",
    summary: "Make a backup, of the database and the imagery",
    role: "admin",
    gives: "application/gzip",
    async handle({ db, dataFolder }, _, __, response): Promise<void> {
      const backup = writeBackup(db, dataFolder);
      // A backup that cannot begin fails while there is still time to say why.
      await once(backup, "readable");
      await pipeline(backup, response.attachment(`geoglean-${new Date().toISOString().slice(0, 10)}.tar.gz`));
    },
  }),
];
