// Invented records of five kinds that towns publish, drawn by seeded chance.

export function chanceOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const more = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((more ^ (more >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  const shuffled = (items) =>
    items
      .map((item) => [next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const is = (share) => next() < share;
  return {
    between,
    pick,
    shuffled,
    is,
    some: (items, most) => shuffled(items).slice(0, is(0.4) ? 1 : between(2, most)),
    mostly: ([usual, ...others]) => (is(0.7) ? usual : pick(others)),
  };
}

const list = (text) => text.split(", ");
const PLACES = list(
  "Alder, Quay, Mill, Dock, Holly, Kent, Juniper, Fir, Old Orchard, St. Mary's, Wilkes-Barre, Larch, Cedar, Harbor View, McKinley, Ash, Linden, Beacon, Union, Prospect, Granite, Willow, Summit, Chestnut",
);
const TRADES = list(
  "Bakery, Books, Pharmacy, Fish & Chips, Cycles, Dental Care, Grill, Hardware Co., Florist, 24 Market",
);
const TOWNS = list("Northby, East Northby, Southby, Lake Placid, Winston-Salem");
const FIRST = list("Ana, Ben, Chloe, Dev, Eli, Fatima, Gus, Hana, Mary Jo, Omar, Rosa, Tom");
const LAST = list("Okafor, Silva, O'Neil, Nguyen, Baker, van Dijk, Rossi, Cohen, Lee, Park-Jones");
const SERVICES = list("Wifi, Parking, Delivery, Wheelchair access, Take-out, Outdoor seating, ATM, Gift cards");
const FEATURES = list("Laundry, Dishwasher, Pets OK, Heat included, Balcony, Off-street parking, A/C");
const BODIES = list(
  "City Council, Planning Board, Board of Health, School Committee, Zoning Board of Appeals, Library Trustees, Conservation Commission, Licensing Board",
);
const SITTINGS = list("Regular Meeting, Public Hearing, Work Session, Special Meeting");
const VENUES = list("City Hall, Senior Center, Main Library, Room 204, High School Auditorium");
const WORKS = list("Roofing, New dwelling, Demolition, Solar panels, Kitchen remodel, Sign");
export const MONTHS = list("January, February, March, April, May, June, July, August, September, October");

const street = ({ between, pick, is }) =>
  `${between(1, is(0.5) ? 99 : 2400)}${is(0.08) ? "A" : ""} ${pick(PLACES)} ${pick(list("St, Ave, Rd, Street, Ln, Blvd"))}${is(0.12) ? `, Suite ${between(1, 300)}` : ""}`;
const address = (chance) => `${street(chance)}\n${chance.mostly(TOWNS)}, MA 0${chance.between(2100, 2199)}`;
const phone = ({ between }) => `(617) 555-0${between(100, 999)}`;
const person = ({ pick }) => `${pick(FIRST)} ${pick(LAST)}`;
const dollars = (amount) => `$${amount.toLocaleString("en-US")}`;
const date = ({ between, pick }) => `${pick(MONTHS)} ${between(1, 28)}, 2027`;

/** For each field: its caption, how a value is made, and the share of records that have one. The first is the title. */
export const KINDS = {
  shops: {
    name: ["Business", ({ pick }) => `${pick(PLACES)} ${pick(TRADES)}`],
    street: ["Street", street],
    town: ["Town", ({ mostly }) => mostly(TOWNS)],
    phone: ["Phone", phone, 0.8],
    services: ["Services", ({ some }) => some(SERVICES, 5)],
    owner: ["Owner", person],
  },
  clinics: {
    name: [
      "Clinic",
      ({ pick }) => `${pick(PLACES)} ${pick(list("Health Center, Clinic, Family Practice, Urgent Care"))}`,
    ],
    address: ["Address", address],
    phones: ["Tel", (chance) => chance.some([1, 2, 3], 3).map(() => phone(chance))],
    fax: ["Fax", phone, 0.6],
    director: ["Director", person, 0.8],
  },
  rentals: {
    title: ["Listing", ({ pick }) => `${pick(list("Sunny, Quiet, Renovated, Large"))} flat near ${pick(PLACES)} Park`],
    address: ["Address", address],
    rent: ["Rent", ({ between }) => dollars(between(17, 90) * 50), 0.9],
    beds: ["Bedrooms", ({ mostly }) => mostly(list("2 beds, 1 bed, 3 beds, Studio"))],
    agent: ["Agent", ({ mostly }) => mostly(list("Northby Realty, Key & Co., Owner"))],
    features: ["Features", ({ some }) => some(FEATURES, 4), 0.8],
  },
  meetings: {
    title: ["Meeting", ({ pick }) => `${pick(BODIES)} ${pick(SITTINGS)}`],
    date: ["Date", date],
    time: ["Time", ({ mostly }) => mostly(list("6:30 PM, 7:00 PM, 10:00 AM, Noon"))],
    venue: ["Location", ({ mostly }) => mostly(VENUES)],
    street: ["Address", street],
  },
  permits: {
    number: ["Permit", ({ between }) => `BP-27-${between(1000, 9999)}`],
    street: ["Site", street],
    work: ["Work", ({ mostly }) => mostly(WORKS)],
    applicant: ["Applicant", person],
    cost: ["Cost", ({ between }) => dollars(between(4, 900) * 125), 0.85],
    issued: ["Issued", date],
  },
};

export function recordsOf(fields, count, chance) {
  const record = () =>
    Object.fromEntries(
      Object.entries(fields).flatMap(([name, [, make, share = 1]]) => (chance.is(share) ? [[name, make(chance)]] : [])),
    );
  return Array.from({ length: count }, record);
}
