import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { Random } from "../../../server/sample/random.ts";
import { addEveryRole } from "../../support/accounts.ts";
import { areasOf } from "../../support/areas.ts";
import { applied, comparable, readerOf } from "../../support/changes.ts";
import { ANY_DATABASE } from "../../support/databases.ts";
import { folderWith } from "../../support/folder.ts";
import { csvOf, importInto } from "../../support/imports.ts";
import { doorsCsv, listPage, shops, TOWN } from "../../support/northby.ts";
import { serviceOn } from "../../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const SEEDS = (process.env.TEST_CHANGES_SEEDS ?? "1").split(",").map(Number);
const EXPORTS_TRIED = 2;
/** Where the earlier values are lost, a feature that is the same may be listed too. */
const FORGOTTEN = ["volatile", "source-added", "source-removed", "source-moved"];
const FORGETTING_STEPS = ["volatile", "remove", "move", "respell", "correct", "undo"];

beforeAll(() => addEveryRole(service));

/** A layer of a crawled site and two files, with all that can happen to it. `pick` chooses from a list. */
async function townOf(seed, pick) {
  const { api } = service;
  const town = { layer: `shops-${seed}` };
  const rowsFrom = (from) =>
    shops(8, from).map(({ name, address, phone }) => ({ business: name, address, phone, fee: "$10" }));
  const lists = { site: shops(8), a: rowsFrom(4), b: rowsFrom(9) };
  let count = 100;
  const file = (name, text) => [join(folderWith({ [name]: text }), name)];
  const published = async (run) =>
    run.status === "held" && service.ended((await api.post(`/api/runs/${run.id}/publish`)).id);
  const load = async (part, layer = town.layer) =>
    published(
      await importInto(service, layer, lists[part], { source: `${part}-${seed}`, key: "business", replace: "true" }),
    );
  const site = await service.site(() => listPage(lists.site));
  const source = await service.source(site, {
    name: `site-${seed}`,
    layer: town.layer,
    volatile: ["note"],
    repair: false,
  });
  const crawl = async () => published(await source.crawl());
  const edit = (change) => api.post(`/api/layers/${town.layer}/edits`, change);
  const anyId = async () => pick((await api.get(`/layers/${town.layer}.geojson`)).features).id;
  const addFile = async (name, text) => {
    await api.upload("/api/reference", file(name, text), { town: TOWN.name, country: TOWN.country, replace: "true" });
    await expect
      .poll(
        async () =>
          (
            await service.context.db.query(
              "select 1 from sources where published_run_id is not null and reference_revision is distinct from (select value #>> '{}' from settings where name = 'referenceRevision') and layer = $1",
              [town.layer],
            )
          ).length,
        { timeout: 20_000 },
      )
      .toBe(0);
  };
  function turnOver(part) {
    const list = lists[part];
    pick(list).phone = `617-555-0${count++}`;
    pick(list).address = pick(["12 Mill Rd", "150 Quay St", "9 Nowhere Way"]);
    list.splice(list.indexOf(pick(list)), 1);
    list.push(...(part === "site" ? shops(1, count++) : rowsFrom(count++).slice(0, 1)));
  }
  await crawl();
  await load("a");
  await load("b");
  await api.post(`/api/layers/${town.layer}/public?history=true`, { fields: ["name", "business", "address", "note"] });

  town.steps = {
    crawl: () => turnOver("site") ?? crawl(),
    crawlAgain: crawl,
    volatile: () => {
      for (const shop of lists.site.slice(0, 3)) shop.note = pick(["Open", "Shut", "Busy"]);
      return crawl();
    },
    importA: () => turnOver("a") ?? load("a"),
    importB: () => turnOver("b") ?? load("b"),
    newField: () => {
      for (const row of lists.a) row[`more${count}`] = "yes";
      return load("a");
    },
    correct: async () =>
      edit({ kind: "value", feature: await anyId(), field: pick(["phone", "note"]), value: pick(["Open", "None"]) }),
    place: async () =>
      edit({ kind: "value", feature: await anyId(), field: "address", value: `${count++ % 200} Kent Ave` }),
    hide: async () => edit({ kind: "hide", feature: await anyId() }),
    rule: () => edit({ kind: "hide-where", where: [pick(["address~Mill", "phone~617-555-0"])] }),
    respell: () => edit({ kind: "merge", field: "note", spellings: ["Shut"], into: `Closed ${count++}` }),
    add: () => edit({ kind: "add", values: { name: `Stall ${count++}`, address: "30 Dock St" } }),
    column: () => edit({ kind: "column", name: `remark ${count++}` }),
    join: () =>
      api
        .upload(
          `/api/layers/${town.layer}/joins`,
          file("j.csv", csvOf(lists.site.map(({ name }) => ({ name, [`grade${count}`]: pick(["A", "B"]) })))),
          { field: "name", theirField: "name" },
        )
        .then(() => count++),
    undo: async () => {
      const { edits } = await api.get(`/api/layers/${town.layer}/edits?only=standing`);
      const undoable = edits.filter(({ change }) => change.kind !== "column");
      if (undoable.length) await api.post(`/api/layers/${town.layer}/edits/${pick(undoable).id}/undo`);
    },
    remove: async () => {
      const name = `${pick(["a", "b"])}-${seed}`;
      if ((await api.get("/api/sources")).some((one) => one.name === name))
        await api.post(`/api/sources/${name}/remove`);
    },
    move: () => load(pick(["a", "b"]), `elsewhere-${seed}-${count++}`),
    reference: () =>
      addFile("doors.csv", doorsCsv().replace(/^(\d*[02468],Mill Rd),.*/gm, `$1,-71.095,42.30${count++ % 10}`)),
    areas: () =>
      addFile(
        pick(["zoning.geojson", "flood.geojson"]),
        areasOf({ [`Z${count++}`]: [-71.101, pick([-71.098, -71.085])] }),
      ),
    async rename() {
      await api.post(`/api/layers/${town.layer}/rename`, { name: `${town.layer}x` });
      town.layer += "x";
    },
  };
  return town;
}

test.each(SEEDS)(
  "any export and the changes since make the present export: seed %i",
  { timeout: 600_000 },
  async (seed) => {
    const random = new Random(String(seed));
    const pick = (list) => random.pick(list);
    const town = await townOf(seed, pick);
    const readers = ["staff", "visitor"].flatMap((who) =>
      ["", "merged=yes"].map((query) => ({
        who,
        query,
        reader: readerOf(service, who === "staff" ? undefined : {}),
        exports: [],
      })),
    );
    const waiting = [...Object.keys(town.steps), "undo", "undo", "volatile", "volatile", "importA", "importB", "crawl"];
    const done = [];
    let listed = 0;

    while (waiting.length) {
      done.push(...waiting.splice(waiting.indexOf(pick(waiting)), 1));
      await town.steps[done.at(-1)]();
      for (const { who, query, reader, exports } of readers) {
        const now = {
          ...(await reader.exported(town.layer, query)),
          time: new Date().toISOString(),
          step: done.length,
        };
        const present = comparable(now.features);
        const earlier = exports.length
          ? [exports.at(-1), ...Array.from({ length: EXPORTS_TRIED - 1 }, () => pick(exports))]
          : [];
        for (const old of earlier) {
          const before = comparable(old.features);
          for (const since of [old.cursor, old.time]) {
            const about = `${who} ${query}, since ${since} (${done.slice(0, old.step)}), after ${done.slice(old.step)}`;
            const { lines, cursor } = await reader.changes(town.layer, since, query);
            expect(comparable(applied(old.features, lines)), about).toEqual(present);
            expect(cursor).toBe(now.cursor);
            const misnamed = ({ id, change }) =>
              (change === "gone") !== !present[id] || (change === "added") !== !(before[id] || !present[id]);
            expect(lines.filter(misnamed), about).toEqual([]);
            const isExcused = ({ why }) =>
              who === "visitor"
                ? done.slice(old.step).some((step) => FORGETTING_STEPS.includes(step))
                : FORGOTTEN.includes(why);
            expect(
              lines.filter((line) => isDeepStrictEqual(before[line.id], present[line.id]) && !isExcused(line)),
              about,
            ).toEqual([]);
            listed += lines.length;
          }
        }
        exports.push(now);
      }
      await sleep(2);
    }
    expect(listed).toBeGreaterThan(100);
  },
);
