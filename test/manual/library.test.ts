import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { folderWith } from "../support/folder.ts";

test("the library's example runs against the built package", () => {
  const shops = { "Mill Pharmacy": "12 Mill Rd", "Quay Books": "4 Quay St", "Far Shop": "9 Nowhere Ln" };
  const items = Object.entries(shops).map(([name, address]) => `<li><h3>${name}</h3><p>${address}</p></li>`);
  const cwd = folderWith({
    "example.mjs": /```js\n(.*?)```/s.exec(readFileSync(packageFile("docs/developing/library.md"), "utf8"))[1],
    "shops.html": `<ul>${items.join("")}</ul>`,
    "doors.csv": "number,street,lon,lat\n12,Mill Road,-71.1,42.3\n4,Quay Street,-71.101,42.301\n",
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packageFile("."), join(cwd, "node_modules/geoglean"));
  const printed = execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8", env: {} });
  expect(printed).toBe("Mill Pharmacy [ -71.1, 42.3 ]\nQuay Books [ -71.101, 42.301 ]\nFar Shop unknown-street\n");
});
