import { afterAll } from "vitest";
import { endFile } from "./file-end.ts";
import { removeFolders } from "./folder.ts";
import { dropDatabases } from "./postgres.ts";

afterAll(async () => {
  await endFile();
  await dropDatabases();
  removeFolders();
});
