/**
 * The words of addresses in one language, in lower case and without accents.
 *
 * A *list* is phrases separated by commas. A *table* is rows separated by commas, each row a word followed by its
 * other spellings: `"street st str, avenue ave av"`.
 */
export interface Language {
  /** List of the countries whose addresses are read in this language. */
  countries: string;
  /** `12 Mill Road`, as against `Rua do Moinho, 12`. */
  numberFirst: boolean;
  /** `Rua do Moinho`, as against `Mill Road`. */
  typeFirst: boolean;
  /** Table of the types that nearly always mark a street: `road`. */
  streetTypes: string;
  /** Table of the types that are also ordinary parts of names: `hill`. */
  looseTypes?: string;
  /** Table of the types that are written as the end of the name: `Mühlenweg`. */
  joinedTypes?: string;
  /** List of the words that a road's number or letters may follow: `Route 9`. */
  routes?: string;
  /** List of the words that come and go around a numbered road's number: `Highway`. */
  routeWords?: string;
  /** Table of those who keep numbered roads, which tells `County Road 9` from `State Route 9`. */
  routeKeepers?: string;
  /** Table of other ways to write a name of one word: `Eye` for I Street. */
  nicknames?: string;
  /** Table. */
  directions?: string;
  /** Table of the titles that writers drop from a name: `Doctor`. */
  titles?: string;
  /** Table of other words that are abbreviated in names: `Mount`. */
  nameWords?: string;
  /** Table of further ways to cut a word short. They are only ever guessed at, so place ids do not depend on them. */
  shortenings?: string;
  /** List of the letters in which a word can end, in a language that has few. */
  finalLetters?: string;
  /** List of the small words that carry nothing in a name: `of`. */
  particles?: string;
  /** Table from a number to its words. */
  numerals?: string;
  /** List of the endings that make digits an ordinal: `43rd`. */
  ordinalEndings?: string;
  /** List of what may announce a house number: `nº 12`. */
  numberMarks?: string;
  /** List of the words that may follow a house number as part of it: `12 bis`. */
  numberSuffixes?: string;
  /** List of the words that a unit's label follows: `Suite 4`. */
  units?: string;
  /** List of the unit words that may also follow their label: `4th floor`. */
  floors?: string;
  /** List of the units that need no label: `rear`. */
  bareUnits?: string;
  /** List. */
  boxes?: string;
  /** List of what joins the two streets of a crossing. */
  crossings?: string;
  /** List of the words for `and`. */
  and?: string;
  /** List of the words for `between`. */
  between?: string;
  /** Lists of the words for `from` and `to`, between which a stretch of street runs. The first of each is written. */
  since?: string;
  until?: string;
  /** List of the words that lead to a stretch's street: `along`. */
  along?: string;
  /** List of the words that may come before a stretch's end: `the corner of`. */
  endFillers?: string;
  /** List of the words that follow a direction, for one side of a road. */
  sides?: string;
  /** Lists of the ends that are no cross street. */
  deadEnds?: string;
  townLimits?: string;
  /** Table of the words for the parts of a lot's id, in the order in which the parts come. The last row is `lot`. */
  lotParts?: string;
  /** List of what a lot's whole id follows: `Parcel ID`. */
  lotIds?: string;
  /** Lists of the words that may stand before a part's number, and between two parts: Lot `No.` 23 `on the Assessor's` Map 13. */
  lotMarks?: string;
  lotFillers?: string;
  /** List of the words that say whose map it is: `Assessor's`. */
  lotKeepers?: string;
  /** List of what turns a number into its block: `100 block of`. */
  blocks?: string;
  /** List of the words around an address that say nothing of where it is: `near`. */
  fillers?: string;
  /** List of the words that show a phrase to be a building or a remark, not a town. */
  venues?: string;
  /** List of what shows the words after it to be a person or a part of town: `c/o`, `bairro`. */
  remarkOpeners?: string;
  /** List of the words after which this town's name does not say where the address is: `near`. */
  nearby?: string;
  /** List of the words that stand in an address's place when there is none: `online`. */
  nowhere?: string;
  /** List of what a form or a database writes for an empty part of an address: `NULL`. */
  placeholders?: string;
  /** List of the types that get added to a street that has its own already: `Main St Rd`. */
  defaultTypes?: string;
  /** List of the words that make another road of a street's name: Main St `Service` Rd. */
  sideRoads?: string;
  /** List of the words in which a distance is given: `miles`, `blocks`. */
  lengths?: string;
  /** List of the ways to cover one: a five-minute `walk`. */
  travel?: string;
  /** List of the words, other than numerals, that count them: `half`. */
  amounts?: string;
  /** List of the words, other than directions, that lead on from a distance: two miles `past`. */
  onwards?: string;
  /** List of what says that the address right after it is not the place meant: `down the road from`, `formerly`. */
  elsewhere?: string;
  /** List of the things that a number labels, and that have no address: `Pole 125`. */
  tagged?: string;
  /** List of the things that have an address, and are also told apart by small numbers: `Station 2`. */
  counted?: string;
  /** List of the words that make another town's name of this one's: `New`. */
  townPrefixes?: string;
  /** List of the saints whom towns are named after, which tell the `St` of `St Louis` from a street type. */
  saints?: string;
  /** Table of kinds of named place. A row's words may stand for each other. */
  placeKinds?: string;
  /** List of the words that come and go in the names of places: `Public`. */
  placeFillers?: string;
  /** List of the words that show a number in prose to count or label something else: `12 miles`, `Section 12`. */
  measures?: string;
  labels?: string;
  /** List of the words that make something else of the street type after them: `Supreme` Court, `Hard` Drive. */
  notNames?: string;
  /** List of the words that join the words of a name, and of those that lead one, as borrowed from other languages. */
  borrowedParticles?: string;
  borrowedTypes?: string;
  /** Table from a spelling to the others that sound like it. */
  sounds?: string;
}
