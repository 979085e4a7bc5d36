import { describe, expect, onTestFinished, test } from "vitest";
import { DATABASES } from "../support/databases.ts";
import { doorAt, listPage, shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const PIN = { kind: "pin", lon: -71.095, lat: 42.301 };
const HERE = [PIN.lon, PIN.lat];

describe.each(DATABASES)("decisions on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("", () => {
    const service = serviceOn(kind);

    /** A crawled source of good shops and the given ones. `listed` can be changed before the next crawl. */
    async function sourceWith(addresses) {
      const listed = Object.entries(addresses).map(([name, address]) => ({ name, address }));
      const state = { listed, good: shops(10), wait: undefined };
      const site = await service.site(async ({ path }) => {
        if (path !== "/1") return undefined;
        await state.wait;
        return listPage([...state.good, ...state.listed]);
      });
      const source = await service.source(site);
      await source.crawl();
      const find = async (name, query) => (await source.features(query)).find((f) => f.properties.name === name);
      const pin = async (name, query) => (await find(name, query)).geometry?.coordinates;
      return Object.assign(state, source, { find, pin });
    }

    const undo = ({ id }) => service.api.post(`/api/review/decisions/${id}/undo`);
    const decide = (address, choice) => service.api.post("/api/review/decisions", { address, choice });
    const queue = async ({ name }) => (await service.api.get(`/api/review?in=${name}`)).addresses;

    test("the queue groups spellings and units of one address, the most frequent first", async () => {
      const source = await sourceWith({
        A: "1 Lone Ln",
        B: "7 Heron Way",
        C: "7 HERON WY, Apt 2, Northby",
        D: "7 Heron Way",
        E: "7 Heron Way, Southby",
      });
      expect((await queue(source)).map(({ address, count }) => [address, count])).toEqual([
        ["7 Heron Way", 3],
        ["1 Lone Ln", 1],
        ["7 Heron Way, Southby", 1],
      ]);
    });

    test("a pin holds in every source while the address is unchanged, and a new address is geocoded afresh", async () => {
      const one = await sourceWith({ Clinic: "5 Plover Rd" });
      const other = await sourceWith({ Dentist: "5 Plover Road, Suite 3", Far: "5 Plover Rd, Southby" });
      const before = `?asOf=${new Date().toISOString()}`;
      const decision = await decide("5 Plover Rd", PIN);
      expect(decision).toMatchObject({ decidedBy: expect.any(String), undoneAt: null });
      expect([await one.pin("Clinic"), await other.pin("Dentist"), await other.pin("Far")]).toEqual([
        HERE,
        HERE,
        undefined,
      ]);
      expect((await one.find("Clinic")).properties).toMatchObject({ geo_status: "matched", geo_precision: "manual" });
      expect(await one.pin("Clinic", before)).toBeUndefined();
      expect(await queue(one)).toEqual([]);

      expect((await one.crawl()).report.changes).toEqual({ added: 0, changed: 0, moved: 0, gone: 0 });
      expect(await one.pin("Clinic")).toEqual(HERE);
      one.listed[0].address = "12 Mill Rd";
      await one.crawl();
      expect(await one.pin("Clinic")).toEqual(doorAt(12, 0));

      await undo(decision);
      expect(await other.pin("Dentist")).toBeUndefined();
      expect(await queue(other)).toHaveLength(2);
      await expect(undo(decision)).rejects.toThrow("undone already");
    });

    test("a candidate, a corrected text and out of town, each over the one before", async () => {
      const source = await sourceWith({ Shop: "14 Ulker St" });
      const { candidates } = await service.api.get("/api/review/address?address=14%20Ulker%20St");
      expect(candidates.map(({ address }) => address)).toEqual(["14 Alder St"]);
      await decide("14 Ulker St", { kind: "candidate", location: candidates[0] });
      expect(await source.pin("Shop")).toEqual(doorAt(14, 1));
      await decide("14 Ulker St", { kind: "text", text: "14 Quay St" });
      const last = await decide("14 Ulker St", { kind: "outside" });
      expect([await source.pin("Shop"), await queue(source)]).toEqual([undefined, []]);
      await undo(last);
      expect(await source.pin("Shop")).toEqual(doorAt(14, 2));
    });

    test("a pin that the geocoder placed can be moved, and put back", async () => {
      const source = await sourceWith({ Annex: "177 Dock St" });
      const decision = await decide("177 Dock Street", PIN);
      expect(await source.pin("Annex")).toEqual(HERE);
      await undo(decision);
      expect(await source.pin("Annex")).toEqual(doorAt(177, 4));
    });

    test("an alias mends every number on the street, and undoing it takes the pins away", async () => {
      const source = await sourceWith({ A: "3 Old Turnpike Rd", B: "8 Old Turnpike Rd" });
      const decision = await decide("3 Old Turnpike Rd", {
        kind: "alias",
        of: "street",
        alias: "Old Turnpike Rd",
        means: "Mill Rd",
      });
      expect([await source.pin("A"), await source.pin("B")]).toEqual([doorAt(3, 0), doorAt(8, 0)]);
      await source.crawl();
      await undo(decision);
      expect([await source.pin("A"), await source.pin("B")]).toEqual([undefined, undefined]);
    });

    test("a decision leaves a held run to be published, and holds in it", async () => {
      const source = await sourceWith({ Kiosk: "2 Tern Ct" });
      source.good = source.good.slice(0, 2);
      await source.change({ repair: false });
      const held = await source.crawl();
      await decide("2 Tern Ct", PIN);
      expect((await service.api.get(`/api/sources/${source.name}`)).state).toBe("held");
      const { id } = await service.api.post(`/api/runs/${held.id}/publish`);
      expect(await service.ended(id)).toMatchObject({ status: "published", report: { figures: { records: 3 } } });
      await expect.poll(() => source.pin("Kiosk"), PATIENTLY).toEqual(HERE);
      expect((await source.crawl("replay")).status).toBe("published");
    });

    test("a decision made during a crawl reaches the layer when the crawl ends", async () => {
      const source = await sourceWith({ Stall: "9 Gull Sq" });
      source.wait = new Promise((release) => Object.assign(source, { release }));
      onTestFinished(source.release);
      const run = await source.start();
      await decide("9 Gull Sq", PIN);
      source.release();
      expect((await service.ended(run.id)).status).toBe("published");
      await expect.poll(() => source.pin("Stall"), PATIENTLY).toEqual(HERE);
    });

    test.each([
      ["", PIN, "needs an address"],
      ["1 Nowhere Rd", { kind: "pin", lon: 42.3, lat: -71.1 }, "far outside Northby"],
      ["1 Nowhere Rd", { kind: "text", text: "1 Elsewhere Rd" }, "gives no pin either"],
      ["1 Nowhere Rd", { kind: "alias", of: "street", alias: "Nowhere Rd", means: "Lost Rd" }, "the town's files lack"],
    ])("refuses %j %j", (address, choice, message) => expect(decide(address, choice)).rejects.toThrow(message));
  });
});
