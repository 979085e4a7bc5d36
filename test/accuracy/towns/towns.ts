import { at } from "../../geocode/metres.ts";
import { BRAZILIAN_NAMES, PLAIN_NAMES, SHORTENED_NAMES } from "./street-names.ts";

// A town is its files, and queries: each a text and the metres east and north that it means, or none if it is absent.

const BLOCK = 130;
const SETBACK = 22;

function dice(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return { next, pick: (items) => items[Math.floor(next() * items.length)] };
}

const csv = (header, rows) => [header, ...rows.map((row) => row.join(","))].join("\n");
const ordinal = (n) => n + (["th", "st", "nd", "rd"][n % 10 > 3 || (n > 10 && n < 14) ? 0 : n % 10] ?? "th");
const swapLetters = (word) => word.slice(0, 2) + word[3] + word[2] + word.slice(4);

/** An assessor's list, with names cut short in its own way. */
export function shortenedTown() {
  const doors = SHORTENED_NAMES.flatMap(([name], row) =>
    [10, 11, 20, 21, 30, 31].map((number) => [number, name, ...at(number * 3, row * 300)]),
  );
  const queries = SHORTENED_NAMES.flatMap(([, ...written], row) =>
    written.flatMap((name) => [
      { text: `20 ${name}`, truth: [60, row * 300] },
      { text: `25 ${name}, Apt 2, Northby, MA`, truth: [75, row * 300] },
    ]),
  );
  const absent = [
    ...[
      "Robert F Kennedy Blvd",
      "Mount Hope Road",
      "Pleasant Rd",
      "Lower Mountain Road",
      "Post Road",
      "County Road 21",
    ],
    ...[
      "6th Ave",
      "Country Lane Drive",
      "Medford Center Drive",
      "Blue Jay Cove",
      "Railroad Ave",
      "Benson Franklin Way",
    ],
  ].map((name) => ({ text: `20 ${name}` }));
  return { country: "US", files: { "roll.csv": csv("HSE_NBR,STREET,X,Y", doors) }, queries: [...queries, ...absent] };
}

/** A grid of hundred-blocks with no centrelines. Some doors are missing, and a park and a campus have none. */
export function doorsOnlyTown() {
  const { next, pick } = dice(7);
  const streets = [
    ...PLAIN_NAMES.slice(0, 12).map((name, row) => ({
      parts: ["W", name, "St"],
      place: (a, b) => [a, row * BLOCK + b],
    })),
    ...Array.from({ length: 12 }, (_, column) => ({
      parts: ["N", ordinal(column + 1), "Ave"],
      place: (a, b) => [column * BLOCK + b, a],
    })),
  ];
  const isOpenGround = ([x, y]) => (x > 380 && x < 790 && y > 500 && y < 800) || (x > 1150 && y > 1150);
  const lots = streets.flatMap(({ parts, place }) =>
    Array.from({ length: 11 * 10 }, (_, lot) => {
      const [block, inBlock] = [Math.floor(lot / 10), lot % 10];
      const point = place(block * BLOCK + 25 + (inBlock >> 1) * 20, inBlock % 2 ? SETBACK : -SETBACK);
      return { parts, place, block, point, number: (block + 1) * 100 + 4 + (inBlock >> 1) * 10 + (inBlock % 2) };
    }),
  );
  const doors = lots.filter(({ point }) => !isOpenGround(point) && next() > 0.3);
  const name = ([direction, word, type]) =>
    pick([
      `${direction} ${word} ${type}`,
      `${direction}. ${word} ${type}.`,
      `${{ W: "West", N: "North" }[direction]} ${word} ${{ St: "Street", Ave: "Avenue" }[type]}`,
      `${direction} ${word}`,
      `${word} ${type}`,
      `${direction} ${word.length > 6 ? swapLetters(word) : word} ${type}`,
    ]);
  const tail = () => pick(["", "", ", Northby", " Northby MA", ", Northby, MA 02130", " Ste 200", " #2F", " (rear)"]);
  const some = (count, make) => Array.from({ length: count }, make);
  const queries = [
    ...some(500, () => pick(lots)).map(({ number, parts, point }) => ({
      text: `${number} ${name(parts)}${tail()}`,
      truth: point,
    })),
    ...some(120, () => pick(lots)).map(({ block, parts, place }) => ({
      text: `${block + 1}${pick(["00", "00", "00 block of", "00 BLK", "XX"])} ${name(parts)}`,
      truth: place((block + 0.4) * BLOCK, 0),
    })),
    ...some(180, () => [pick([...Array(12).keys()]), pick([...Array(12).keys()])]).map(([row, column]) => ({
      text: `${name(streets[row].parts)} ${pick(["&", "and", "at", "/"])} ${name(streets[12 + column].parts)}`,
      truth: [column * BLOCK, row * BLOCK],
    })),
    ...some(60, () => pick(doors)).map(({ number, parts }) => ({
      text: pick([
        `${number} ${parts.join(" ")}, Southby`,
        `Southby - ${number} ${parts.join(" ")}, MA 01841`,
        `${number + 4000} ${parts.join(" ")}`,
        `${number} W ${pick(PLAIN_NAMES.slice(12))} St`,
        `${number} ${{ W: "E", N: "S" }[parts[0]]} ${parts[1]} ${parts[2]}`,
      ]),
    })),
    ...some(20, (_, n) => ({
      text: `${streets[n].parts.join(" ")} & ${streets[n === 11 ? 10 : n + 1].parts.join(" ")}`,
    })),
  ];
  const rows = doors.map(({ number, parts, point }) => [number, ...parts, ...at(...point)]);
  return { country: "US", files: { "points.csv": csv("ADDR_NUM,PRE_DIR,ST_NAME,ST_TYPE,LON,LAT", rows) }, queries };
}

/** Lots numbered by the metre. A lot has one number, however many doors stand on it, and some have none. */
export function parcelTown() {
  const { next, pick } = dice(11);
  const [features, queries] = [[], []];
  for (const [row, [columns, ...written]] of BRAZILIAN_NAMES.entries()) {
    const [TIPO_LOGRA, TITULO, NOME_LOGRA] = columns.split(";");
    for (const side of [0, 1]) {
      for (let x = 0, width = 0; x < 1500; x += width) {
        width = pick([12, 12, 12, 24, 24, 40, 40, 110, next() < 0.3 ? 420 : 12]);
        const [front, back] = (side ? [8, 48] : [-8, -48]).map((y) => row * 250 + y);
        const ring = [at(x, front), at(x + width, front), at(x + width, back), at(x, back), at(x, front)];
        const numberAt = (metres) => 2 * Math.round(metres / 2) + 2 + side;
        const NUMERO = next() < 0.12 ? pick(["0", "S/N", ""]) : String(numberAt(x + width / 2)).padStart(5, "0");
        const properties = { INSCRICAO: `01.${row}.${side}.${x}`, TIPO_LOGRA, TITULO, NOME_LOGRA, NUMERO };
        features.push({ type: "Feature", geometry: { type: "Polygon", coordinates: [ring] }, properties });
        if (next() > 0.3) continue;
        const door = x + width * pick([0.5, 0.5, 0.1, 0.9]);
        const number = pick([", ", ", ", " ", ", nº ", " n. "]) + numberAt(door).toLocaleString(pick(["pt", "pt-BR"]));
        const rest = pick([
          "",
          " - Centro",
          ", sala 302",
          " - loja 2 - Vila Rica - MG",
          ", Vila Rica/MG",
          " apto 101 bl B",
        ]);
        queries.push({ text: pick(written) + number + rest, truth: [door, front] });
      }
    }
    queries.push({ text: `${written[0]}, 500, Contagem - MG` }, { text: `${written[0]}, 9000` });
  }
  const moved = ([lon, lat]) => [lon + 27.5, lat - 62.5];
  for (const { geometry } of features) geometry.coordinates = [geometry.coordinates[0].map(moved)];
  const files = { "lotes.geojson": { type: "FeatureCollection", features } };
  return { name: "Vila Rica", country: "BR", shift: [27.5, -62.5], files, queries };
}

/** Four towns that adjoin, with the same streets and numbers, in a 911 file. */
export function county() {
  const { pick } = dice(13);
  const towns = ["Northby", "Southby", "East Harbor", "Millbrook"];
  const shared = [
    ["", "", "", "Main", "Street", ""],
    ["", "", "", "Mill", "Road", ""],
    ["Old", "", "", "Mill", "Road", ""],
    ["", "", "", "Mill", "Road", "Extension"],
    ["", "North", "", "Church", "Street", ""],
  ];
  const doors = towns.flatMap((town, place) =>
    [
      ...shared,
      ["", "", "County Road", String(10 + place), "", ""],
      ["", "", "", PLAIN_NAMES[place], "Lane", ""],
    ].flatMap((parts, row) =>
      Array.from({ length: 40 }, (_, n) => ({
        town,
        parts,
        number: n + 1,
        zip: `0213${place}`,
        isShared: row < shared.length,
        isListed: n % 7 !== 3,
        point: [place * 900 + n * 20, row * 400 + (n % 2) * 30],
      })),
    ),
  );
  const queries = Array.from({ length: 400 }, () => {
    const { town, parts, number, zip, isShared, point } = pick(doors);
    const line = `${number} ${parts.filter(Boolean).join(" ").replace("Street", "St").replace("Extension", "Ext")}`;
    return pick([
      { text: `${line}, ${town}`, truth: point },
      { text: `${line} ${town} MA ${zip}`, truth: point },
      { text: `${line}, ${zip}`, truth: point },
      { text: `${town} - ${line}`, truth: point },
      { text: `${line}, Town of ${town}, Alder County`, truth: point },
      { text: line, truth: isShared ? undefined : point },
      { text: `${line}, Westfield` },
    ]);
  });
  const header = "Add_Number,St_PreMod,St_PreDir,St_PreTyp,St_Name,St_PosTyp,St_PosMod,Inc_Muni,Post_Code,Long,Lat";
  const rows = doors
    .filter(({ isListed }) => isListed)
    .map((d) => [d.number, ...d.parts, d.town, d.zip, ...at(...d.point)]);
  return { name: "Alder County", country: "US", files: { "ssap.csv": csv(header, rows) }, queries };
}
