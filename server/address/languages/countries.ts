/** What a country's addresses end with. Lists are as in a `Language`. */
export interface Country {
  /** List of the country's names. */
  names: string;
  /** A whole postcode, in lower case, with one space for whatever parts it. */
  postcode: RegExp;
  /** How many characters of a postcode name an area. Spreadsheets drop leading zeros, which are put back to this. */
  postcodeLength?: number;
  /** Rows of a state's or province's code, then its names, parted by `/`. */
  regions?: string;
  /** How the postcodes of each start, by its code. Those that two of them share are left out. */
  regionPostcodes?: Record<string, RegExp>;
  /** West, south, east and north, roughly: enough to tell longitude from latitude. */
  box?: [number, number, number, number];
  /** Whether a flat may lead the house number, as in `3/45 Mill Rd` and `1205-45 Mill Rd`. */
  unitLeads?: boolean;
}

const FIVE_DIGITS = { postcode: /^\d{5}$/, postcodeLength: 5 };
const FOUR_DIGITS = { postcode: /^\d{4}$/, postcodeLength: 4 };

export const COUNTRIES: Record<string, Country> = {
  US: {
    names: "united states of america, united states, usa, us",
    box: [-180, 17, -64, 72],
    postcode: /^\d{5}( ?\d{4})?$/,
    postcodeLength: 5,
    regions: `al/alabama/ala, ak/alaska, az/arizona/ariz, ar/arkansas, ca/california/calif, co/colorado/colo,
      ct/connecticut/conn, de/delaware, dc/district of columbia, fl/florida/fla, ga/georgia, hi/hawaii, id/idaho,
      il/illinois/ill, in/indiana, ia/iowa, ks/kansas, ky/kentucky, la/louisiana, me/maine, md/maryland,
      ma/massachusetts/mass, mi/michigan/mich, mn/minnesota/minn, ms/mississippi, mo/missouri, mt/montana, ne/nebraska,
      nv/nevada, nh/new hampshire, nj/new jersey, nm/new mexico, ny/new york, nc/north carolina, nd/north dakota, oh/ohio,
      ok/oklahoma/okla, or/oregon, pa/pennsylvania/penn, ri/rhode island, sc/south carolina, sd/south dakota,
      tn/tennessee/tenn, tx/texas/tex, ut/utah, vt/vermont, va/virginia, wa/washington/wash, wv/west virginia,
      wi/wisconsin/wis, wy/wyoming, pr/puerto rico, gu/guam, vi/virgin islands`,
  },
  CA: {
    names: "canada",
    box: [-142, 41, -52, 84],
    unitLeads: true,
    postcode: /^[a-z]\d[a-z] ?\d[a-z]\d$/,
    regions: `ab/alberta, bc/british columbia, mb/manitoba, nb/new brunswick, nl/newfoundland and labrador/newfoundland,
      ns/nova scotia, nt/northwest territories, nu/nunavut, on/ontario/ont, pe/prince edward island, qc/quebec,
      sk/saskatchewan, yt/yukon`,
    regionPostcodes: {
      nl: /^A/,
      ns: /^B/,
      pe: /^C/,
      nb: /^E/,
      qc: /^[GHJ]/,
      on: /^[K-P]/,
      mb: /^R/,
      sk: /^S/,
      ab: /^T/,
      bc: /^V/,
      yt: /^Y/,
      nu: /^X0[ABC]/,
      nt: /^X/,
    },
  },
  GB: {
    names: "united kingdom, uk, great britain, england, scotland, wales, northern ireland",
    box: [-9, 49, 2, 61],
    postcode: /^[a-z]{1,2}\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}$/,
  },
  BR: {
    names: "brasil, brazil",
    box: [-74, -34, -32, 6],
    postcode: /^\d{2} ?\d{3} ?\d{3}$/,
    postcodeLength: 8,
    regions: `ac/acre, al/alagoas, ap/amapa, am/amazonas, ba/bahia, ce/ceara, df/distrito federal/federal district, es/espirito santo,
      go/goias, ma/maranhao, mt/mato grosso, ms/mato grosso do sul, mg/minas gerais, pa/para, pb/paraiba, pr/parana,
      pe/pernambuco, pi/piaui, rj/rio de janeiro, rn/rio grande do norte, rs/rio grande do sul, ro/rondonia, rr/roraima,
      sc/santa catarina, sp/sao paulo, se/sergipe, to/tocantins`,
    regionPostcodes: {
      sp: /^[01]/,
      rj: /^2[0-8]/,
      es: /^29/,
      mg: /^3/,
      ba: /^4[0-8]/,
      se: /^49/,
      pe: /^5[0-6]/,
      al: /^57/,
      pb: /^58/,
      rn: /^59/,
      ce: /^6[0-3]/,
      pi: /^64/,
      ma: /^65/,
      pa: /^6([67]|8[0-8])/,
      ap: /^689/,
      am: /^69[0-24-8]/,
      rr: /^693/,
      ac: /^699/,
      df: /^7([01]|2[0-7]|3[0-6])/,
      go: /^7(2[89]|3[7-9]|[45]|6[0-7])/,
      ro: /^76[89]/,
      to: /^77/,
      mt: /^78[0-8]/,
      ms: /^79/,
      pr: /^8[0-7]/,
      sc: /^8[89]/,
      rs: /^9/,
    },
  },
  AU: {
    names: "australia",
    box: [112, -44, 154, -10],
    unitLeads: true,
    ...FOUR_DIGITS,
    regions: `nsw/new south wales, vic/victoria, qld/queensland, sa/south australia, wa/western australia, tas/tasmania,
      nt/northern territory, act/australian capital territory`,
    regionPostcodes: {
      nsw: /^(1|2[0-578])/,
      vic: /^[38]/,
      qld: /^[49]/,
      sa: /^5/,
      wa: /^6/,
      tas: /^7/,
      nt: /^0(?!872)[89]/,
    },
  },
  PT: { names: "portugal", box: [-32, 32, -6, 43], postcode: /^\d{4} \d{3}$/ },
  ES: { names: "espana, spain", box: [-19, 27, 5, 44], ...FIVE_DIGITS },
  MX: { names: "mexico", box: [-119, 14, -86, 33], ...FIVE_DIGITS },
  FR: { names: "france", box: [-6, 41, 10, 52], ...FIVE_DIGITS },
  DE: { names: "deutschland, germany", box: [5, 47, 16, 56], ...FIVE_DIGITS },
  AT: { names: "osterreich, austria", box: [9, 46, 18, 50], ...FOUR_DIGITS },
  CH: { names: "schweiz, suisse, switzerland", box: [5, 45, 11, 48], ...FOUR_DIGITS },
  BE: { names: "belgique, belgie, belgium", box: [2, 49, 7, 52], ...FOUR_DIGITS },
  NZ: { names: "new zealand", box: [166, -48, 179, -34], unitLeads: true, ...FOUR_DIGITS },
  NL: { names: "nederland, netherlands", box: [3, 50, 8, 54], postcode: /^\d{4} ?[a-z]{2}$/ },
  IT: { names: "italia, italy", box: [6, 35, 19, 48], ...FIVE_DIGITS },
  ZA: { names: "south africa", box: [16, -35, 33, -22], ...FOUR_DIGITS },
};

export const OTHER_COUNTRY: Country = { names: "", postcode: /^\d{4,6}$/ };
