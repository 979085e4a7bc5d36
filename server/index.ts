export { findAddresses } from "./address/find-addresses.ts";
export { parseAddress } from "./address/parse-address.ts";
export type { ParsedAddress } from "./address/parts.ts";
export { DocumentError } from "./document/errors.ts";
export { readAnyPage } from "./document/read-document.ts";
export { geocode } from "./geocode/geocode.ts";
export type { GeocodeOptions } from "./geocode/geocode-address.ts";
export { buildGazetteer, type Gazetteer } from "./geocode/index/gazetteer.ts";
export { locateRecord } from "./geocode/locate-record.ts";
export { geoparse } from "./geocode/prose/geoparse.ts";
export type { Mention } from "./geocode/prose/mention.ts";
export { reverseGeocode } from "./geocode/reverse.ts";
export { suggest } from "./geocode/suggest.ts";
export { GeogleanError, NeedsPersonError, UsageError } from "./model/errors.ts";
export type { DataRecord, FieldValue, PageRecords } from "./model/record.ts";
export type { Evidence, Geocoding, Location } from "./model/town/geocoding.ts";
export { describeReason } from "./model/town/reasons.ts";
export type {
  Aliases,
  Reference,
  ReferenceEntry,
  ReferenceLayer,
  ReferenceRole,
  Town,
} from "./model/town/reference.ts";
export {
  builtInOntologies,
  compileOntology,
  type HighlightedRecord,
  type Ontology,
  type OntologyBundle,
  type OntologyExtraction,
  type OntologyFit,
  rankOntologies,
  readOntologyBundle,
} from "./ontology/library.ts";
export { Page, readPage } from "./page/page.ts";
export { readReference } from "./reference/read-reference.ts";
export { applyWrapper } from "./wrapper/apply.ts";
export { type Discovery, discoverRecords, discoverWrapper } from "./wrapper/discover.ts";
export { learnWrapper } from "./wrapper/learn.ts";
export type { ExamplePage } from "./wrapper/learning/lesson.ts";
export { type LocatedRecord, type LocatedValue, locateRecords } from "./wrapper/locate.ts";
export { type Repair, repairWrapper } from "./wrapper/repair.ts";
export type { Agreement } from "./wrapper/repairing/agreement.ts";
export { parseWrapper, type Wrapper } from "./wrapper/wrapper.ts";
