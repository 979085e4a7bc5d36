// A year in the life of a town's businesses, and what three sources that lag and spell differently say of it.

export const DAYS = 364;
export const dayOf = (day) => new Date(Date.UTC(2025, 0, 1 + day)).toISOString().slice(0, 10);

const words = (text) => text.split(" ");
const FIRSTS = words(
  "Fable Amber Copper Silver Golden Maple Cedar Harbor River Union Central Liberty Lucky Happy Royal Little Grand Blue Green Red Velvet Marble Iron Misty Sunny Urban Village Corner North South Painted Quiet Rustic Salty Twin Wild Willow Winter Honest Brick",
);
const SECONDS = words(
  "Owl Fox Bear Moon Star Garden Bridge Anchor Lantern Kettle Oak Stone Crown Wheel Feather Harvest Meadow Compass Ribbon Sparrow Tiger Dragon Pearl Gate Tower Bell Key Leaf Wave Hill Barn Mill Orchard Pony Raven Rose Thistle Whale Window Yard",
);
const OWNERS = words("Alder Birch Elm Hazel Larch Poplar Rowan Spruce Walnut Yew Aspen Linden");
/** A trade, and the words that its signs may end in. */
const TRADES = Object.entries({
  Restaurant: ["Pizza", "Pizzeria", "Grill", "Kitchen", "Bar and Grill"],
  Cafe: ["Cafe", "Coffee", "Bakery", "Bakeshop"],
  Beauty: ["Salon", "Barbers", "Nails", "Spa"],
  Health: ["Dental", "Dentistry", "Pharmacy", "Clinic"],
  Retail: ["Books", "Bookshop", "Market", "Hardware", "Wine and Spirits"],
  Services: ["Cleaners", "Cleaning", "Realty", "Tax Service"],
});
/** Of the businesses that there are, in a year. */
const RATES = { open: 0.16, close: 0.16, move: 0.1, rename: 0.08 };
const SHARES = { takesEmptyDoor: 0.6, keepsOldPhone: 0.05, sharesBuilding: 0.15, sharesReception: 0.1, inChain: 0.1 };
/** Every so many days it is read, and it is so many days behind with each business. */
export const SOURCES = {
  licences: { every: 7, lag: [0, 7], covers: 0.9, key: "Licence No", write: asLicences },
  chamber: { every: 7, lag: [3, 21], covers: 0.85, key: "name,address", write: asChamber },
  guide: { every: 14, lag: [10, 60], covers: 0.7, key: "business", write: asGuide },
};

/** `doors` are addresses such as `12 Mill Rd`, about twice as many as there are businesses. */
export function simulate(seed, doors, count = 500) {
  const town = new Town(seed, doors);
  for (let n = 0; n < count; n++) town.open(-1000);
  for (let day = 1; day <= DAYS; day++) {
    for (const [event, rate] of Object.entries(RATES))
      for (let due = (rate * count) / 365; due > 0; due--) if (town.chance(due)) town[event](day);
  }
  const { businesses, events } = town;
  const fileOf = (source, day) =>
    businesses.flatMap((business) => {
      const lag = business.lags[source];
      const known = lag === undefined ? [] : business.states.filter((state) => state.day + lag <= day);
      return known.length ? SOURCES[source].write(business, known).map((row) => ({ row, truth: business.id })) : [];
    });
  return { businesses, events, fileOf };
}

class Town {
  businesses = [];
  events = [];
  #trading = [];
  #emptied = [];
  #chains = [];
  #names = new Set();
  #serial = 0;

  constructor(seed, doors) {
    this.state = Math.imul(seed, 0x9e3779b1);
    this.free = doors
      .map((door) => [this.random(), door])
      .sort(([a], [b]) => a - b)
      .map(([, door]) => door);
  }

  random() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return ((this.state ^ (this.state >>> 15)) >>> 0) / 2 ** 32;
  }
  chance = (share) => this.random() < share;
  pick = (items) => items[Math.floor(this.random() * items.length)];
  #phone = () =>
    `${this.pick(["617", "857"])}-${200 + Math.floor(++this.#serial / 10_000)}-${String(10_000 + ((this.#serial * 7919) % 10_000)).slice(1)}`;
  #licence = () => `BL-${10_000 + ++this.#serial}`;

  #name(trade) {
    for (let tries = 0; ; tries++) {
      const stem = `${this.pick(FIRSTS)} ${this.pick(SECONDS)}${tries > 3 ? ` ${this.pick(SECONDS)} ${this.pick(FIRSTS)}` : ""}`;
      if (!this.#names.has(stem)) return this.#names.add(stem) && `${stem} ${this.pick(trade[1])}`;
    }
  }

  #door(day) {
    const ready = this.#emptied.findIndex((left) => left.day < day);
    if (ready >= 0 && this.chance(SHARES.takesEmptyDoor)) return { before: this.#emptied.splice(ready, 1)[0] };
    if (this.#trading.length && this.chance(SHARES.sharesBuilding))
      return { beside: this.pick(this.#trading).states.at(-1) };
    return { address: this.free.pop() };
  }

  open(day) {
    const isBranch = this.chance(SHARES.inChain);
    const known = isBranch && this.#chains.length > 0 && this.chance(0.7) && this.pick(this.#chains);
    const trade = known ? known.trade : this.pick(TRADES);
    const name = known ? known.name : this.#name(trade);
    const site = known ? known.site : this.chance(0.6) && `${name.replace(/\W/g, "").toLowerCase()}.example`;
    const chain = known || (isBranch && { name, trade, site, phone: this.chance(0.5) && this.#phone() });
    if (chain && !known) this.#chains.push(chain);
    const {
      before,
      beside,
      address = (before ?? beside).address,
    } = chain ? { address: this.free.pop() } : this.#door(day);
    const lent =
      (before && this.chance(SHARES.keepsOldPhone) && before.phone) ||
      (beside && this.chance(SHARES.sharesReception) && beside.phone);
    const lags = Object.entries(SOURCES).flatMap(
      ([
        source,
        {
          lag: [least, most],
          covers,
        },
      ]) => (this.chance(covers) ? [[source, least + Math.floor(this.random() * (most - least + 1))]] : []),
    );
    const business = {
      ...{ id: this.businesses.length, chain, site, category: trade[0], trade, quirk: this.random() },
      company: `${this.pick(OWNERS)} ${this.pick(SECONDS)} Holdings LLC`,
      lags: Object.fromEntries(lags.length ? lags : [["licences", 3]]),
      states: [{ day, name, address, phone: chain?.phone || lent || this.#phone(), licence: this.#licence() }],
    };
    this.businesses.push(business);
    this.#trading.push(business);
    if (day > 0) this.events.push({ day, kind: "open", id: business.id });
  }

  close(day) {
    const [business] = this.#trading.splice(Math.floor(this.random() * this.#trading.length), 1);
    this.#emptied.push({ ...business.states.at(-1), day });
    this.#change(business, day, "close", { isClosed: true });
  }

  move(day) {
    const business = this.pick(this.#trading);
    const old = business.states.at(-1);
    const {
      before,
      beside,
      address = (before ?? beside).address,
    } = business.chain ? { address: this.free.pop() } : this.#door(day);
    if (address === old.address) return;
    this.#emptied.push({ ...old, day });
    // Some towns issue a new licence for new premises, and a few businesses change their number.
    const licence = this.chance(0.25) ? this.#licence() : old.licence;
    this.#change(business, day, "move", { address, licence, phone: this.chance(0.1) ? this.#phone() : old.phone });
  }

  rename(day) {
    const business = this.pick(this.#trading);
    if (business.chain) return;
    const stem = business.states.at(-1).name.split(" ").slice(0, 2).join(" ");
    const name = this.chance(0.5) ? `${stem} ${this.pick(business.trade[1])}` : this.#name(business.trade);
    this.#change(business, day, "rename", { name });
  }

  #change(business, day, kind, change) {
    business.states.push({ ...business.states.at(-1), ...change, day });
    this.events.push({ day, kind, id: business.id });
  }
}

/** It keeps every licence that it has issued, in capitals. Some rows have no trade name, and many no phone. */
function asLicences({ company, quirk }, known) {
  const byLicence = new Map(known.map((state) => [state.licence, state]));
  return [...byLicence.values()].map((state) => ({
    "Licence No": state.licence,
    Business: (quirk < 0.08 ? `${state.name} Inc` : company).toUpperCase(),
    DBA: quirk < 0.08 ? "" : state.name.toUpperCase(),
    Address: state.address.toUpperCase(),
    Phone: quirk > 0.4 ? state.phone.replaceAll("-", "") : "",
    Status: state.isClosed || state !== known.at(-1) ? "Closed" : "Active",
  }));
}

function asChamber({ site, category }, known) {
  const { name, address, phone, isClosed } = known.at(-1);
  return isClosed ? [] : [{ name, address, phone, website: site ? `https://www.${site}/` : "", category }];
}

/** It has slips, and its own ways with names, streets and phones. */
function asGuide({ quirk }, known) {
  const { name, address, phone, isClosed } = known.at(-1);
  const ways = [
    (text) => `The ${text}`,
    (text) => text.replace(/(\w)(\w) /, "$2$1 "),
    (text) => text.split(" ").slice(0, 2).join(" "),
    (text) => text.replace(" and ", " & "),
    (text) => `${text}, Inc.`,
  ];
  const way = ways[Math.floor(quirk * 1000) % 10] ?? String;
  const street = address.replace(/ St$/, " Street").replace(/ Rd$/, " Road").replace(/ Ave$/, " Avenue");
  const tel = Math.floor(quirk * 100) % 10 ? phone.replace(/^(\d+)-/, "($1) ") : "";
  return isClosed ? [] : [{ business: way(name), street, tel }];
}
