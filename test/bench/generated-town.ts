const STARTS = "Ash Bel Cran Dun Elder Fair Glen Hart Iron Kings Lang Mar Nor Oak Pem Red Stan Thorn Wal Whit".split(
  " ",
);
const ENDS =
  "bourne bridge brook bury combe croft dale field ford gate ham holme hurst land ley mont stead ton wick wood".split(
    " ",
  );
const TYPES = [
  ["St", "Street"],
  ["Ave", "Avenue"],
  ["Rd", "Road"],
];
const SECOND_WORDS = [
  "",
  ..."Abbey Bower Chapel Dairy Forge Granary Hollow Kiln Lodge".split(" ").map((word) => ` ${word}`),
];
const DOORS_PER_STREET = 50;

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
export const pick = (items) => items[Math.floor(random() * items.length)];
const sometimes = (share, text) => (random() < share ? text : "");

/** Parallel streets with made-up names, many of them alike. Up to 200,000 doors. */
export function generateTown(doorCount) {
  const doors = Array.from({ length: doorCount }, (_, index) => {
    const row = Math.floor(index / DOORS_PER_STREET);
    const name =
      STARTS[row % STARTS.length] +
      ENDS[Math.floor(row / STARTS.length) % ENDS.length] +
      SECOND_WORDS[Math.floor(row / 400)];
    const [number, types] = [(index % DOORS_PER_STREET) * 3 + 1 + (row % 7) * 100, TYPES[row % TYPES.length]];
    const point = [-71.2 + (row % 8) * 0.01 + (index % DOORS_PER_STREET) * 0.00015, 42.3 + Math.floor(row / 8) * 0.001];
    return { number, name, types, point, address: `${number} ${name} ${types[0]}` };
  });
  const entries = doors.map(({ number, name, types, point }) => ({
    geometry: { type: "Point", coordinates: point },
    attributes: { number: String(number), street: `${name} ${types[0]}`, postcode: "02101" },
  }));
  const layer = { name: "doors", role: "doors", columns: {}, entries, rejected: [] };
  return { doors, reference: { town: { name: "Northby", country: "US" }, layers: [layer] } };
}

/** No two alike: with typos, other abbreviations, letter cases, units, venues and towns. */
export function untidyQueries(doors, count, townName = "Northby") {
  const queries = new Map();
  while (queries.size < count) {
    const { number, name, types, address } = pick(doors);
    const hasTypo = random() < 0.15 && name.length > 3;
    const type = types[0] && (hasTypo || random() < 0.9) ? ` ${pick([...types, `${types[0]}.`])}` : "";
    const unit = sometimes(0.25, `${pick([" #", ", Apt ", " Suite "])}${Math.ceil(random() * 400)}`);
    const town = sometimes(0.5, pick([`, ${townName}`, ` ${townName} MA`, `, ${townName}, MA 02101`]));
    const text = `${sometimes(0.1, "Corner Cafe, ")}${number} ${hasTypo ? mistype(name) : name}${type}${unit}${town}`;
    queries.set(pick([text, text, text.toUpperCase(), text.toLowerCase()]), address);
  }
  return [...queries].map(([text, address]) => ({ text, address }));
}

export function mistype(word) {
  const at = 1 + Math.floor(random() * (word.length - 2));
  const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
  return (
    before + pick([after, letter + letter + after, pick([..."aeinrst"]) + after, after[0] + letter + after.slice(1)])
  );
}
