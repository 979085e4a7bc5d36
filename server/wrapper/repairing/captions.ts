import { perText } from "../collections.ts";

/** What captions and the names of fields can mean, each with the words that say so. A word with a dash may go on. */
const MEANINGS = {
  title: "name title subject event meeting business company titel nom nombre nome título titre",
  place:
    "address addr location site where venue place visit street premises property adresse anschrift standort ort lieu dirección lugar endereço local indirizzo",
  phone: "phone tel telephone call contact telefon- téléphone teléfono",
  email: "email mail courriel",
  website: "website web url homepage",
  date: "date day when datum termin fecha data",
  time: "time hour hours when uhrzeit zeit heure hora horário",
  price: "price cost rent fee fees amount value valuation preis miete prix precio preço valor",
  number: "number num ref reference record permit case licence license nummer numéro número",
  kind: "type kind category class work typ art kategorie tipo",
  capacity: "capacity total spaces kapazität gesamt- insgesamt stellplätze capacité capacidad",
  free: "free avail- vacan- remaining left frei- verfügbar- libre- disponib- vrij- ledig- livres vagas",
  fax: "fax telefax",
  mobile: "mobile cell mobil handy celular",
  taken: "occupied taken used belegt- besetzt occupé- ocupad-",
  end: "expir- ends end until deadline due closes closing ablauf ende frist",
  update: "updated modified posted published aktualisiert stand",
  elsewhere: "mailing postal billing owner applicant headquarters contractor agent",
};

type Meaning = keyof typeof MEANINGS;

/** Each of these makes a caption that of another field, unless the old caption said the same. */
const DISTINGUISHING: Meaning[] = ["fax", "mobile", "free", "taken", "end", "update", "elsewhere"];

const meaningsOfWord = perText((word): Meaning[] =>
  (Object.keys(MEANINGS) as Meaning[]).filter((meaning) =>
    MEANINGS[meaning].split(" ").some((own) => (own.endsWith("-") ? word.startsWith(own.slice(0, -1)) : word === own)),
  ),
);

/** Whether a caption says in other words what a field was called, says something that rules the field out, or neither. */
export function compareCaptions(before: string[], after: string[]): "same" | "other" | undefined {
  const [old, now] = [before.flatMap(meaningsOfWord), after.flatMap(meaningsOfWord)];
  if (now.some((meaning) => DISTINGUISHING.includes(meaning) && !old.includes(meaning))) return "other";
  const isShared = now.some((meaning) => old.includes(meaning));
  return isShared || before.some((own) => after.some((word) => shareStem(own, word))) ? "same" : undefined;
}

/** "tel" and "telephone", "phone" and "telephone", "addr" and "address". */
function shareStem(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return long.startsWith(short) || (short.length > 3 && long.endsWith(short));
}
