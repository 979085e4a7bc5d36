import type { Element } from "domhandler";
import { textContent } from "domutils";
import type { RawFeature } from "../formats/read/feature-set.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import { allNamed, childrenOf, fieldsOf, localName, textOfChild } from "./elements.ts";
import { geometryIn, holdsGeometry, systemIn } from "./gml.ts";
import {
  type Answer,
  type Lead,
  oneOf,
  paramOf,
  type Query,
  type Rows,
  type Service,
  type Table,
  withParams,
} from "./service.ts";

interface FeatureType extends Table {
  version: string;
}

const PAGE_SIZE = 1000;
const MEMBER = /^(featureMembers?|member)$/;
/** Some servers number the features of a table that has no key afresh for each request. */
const PASSING_ID = /\.fid-/;

export const WFS: Service<FeatureType> = {
  name: "WFS",
  fromLink(link): Lead<FeatureType> | undefined {
    const type = paramOf(link, "typeNames") ?? paramOf(link, "typeName");
    if (paramOf(link, "service")?.toUpperCase() !== "WFS" && !/\/wfs\/?$/i.test(link.pathname)) return undefined;
    if (!type) return { url: withParams(link, { service: "WFS", request: "GetCapabilities" }) };
    const version = paramOf(link, "version") ?? "2.0.0";
    const unpaged = { count: undefined, maxFeatures: undefined, startIndex: undefined, outputFormat: undefined };
    const url = withParams(link, { service: "WFS", request: "GetFeature", version, ...unpaged });
    const isFiltered = ["bbox", "filter", "cql_filter"].some((name) => paramOf(link, name));
    return { table: { url, version, title: type.split(":").at(-1), canClip: !isFiltered && version !== "1.0.0" } };
  },
  fromReply(answer): Lead<FeatureType> | undefined {
    const { xml, url } = refuseException(answer);
    if (!xml || localName(xml) !== "WFS_Capabilities") return undefined;
    const { version = "2.0.0" } = xml.attribs;
    const choices = allNamed(xml, /^FeatureType$/).map((type) => {
      const name = textOfChild(type, "Name");
      const params = { request: "GetFeature", version, [version < "2" ? "typeName" : "typeNames"]: name };
      return { title: textOfChild(type, "Title") || (name ?? ""), data: withParams(url, params) };
    });
    return oneOf(choices);
  },
  rowsIn(answer): Rows<FeatureType> | undefined {
    const { xml } = refuseException(answer);
    if (!xml || localName(xml) !== "FeatureCollection") return undefined;
    const members = childrenOf(xml)
      .filter((child) => MEMBER.test(localName(child)))
      .flatMap(childrenOf);
    const shaped = members.flatMap(childrenOf).find(holdsGeometry);
    const { crs, isLatitudeFirst = false } = shaped ? systemIn(shaped) : {};
    const features = members.map((member) => featureOf(member, isLatitudeFirst));
    const ids = features.flatMap(({ id }) => id ?? []);
    return {
      set: { features, crs, idColumn: "gml_id" },
      marks: ids.length === features.length ? ids : undefined,
      total: Number(xml.attribs.numberMatched) || undefined,
      hasMore: xml.attribs.next ? true : undefined,
      mayBeSwapped: true,
    };
  },
  pageUrl: (type, query) =>
    featuresUrl(type, query, {
      [type.version < "2" ? "maxFeatures" : "count"]: PAGE_SIZE,
      startIndex: query.offset || undefined,
    }),
  countUrl: (type, query) => featuresUrl(type, query, { resultType: "hits" }),
  countIn: ({ xml }) => xml?.attribs.numberMatched ?? xml?.attribs.numberOfFeatures,
  mayCapCount: true,
};

function featuresUrl(
  { url }: FeatureType,
  { box }: Query,
  params: Record<string, string | number | undefined>,
): string {
  const [west, south, east, north] = box ?? [];
  return withParams(url, {
    ...params,
    ...(box && { bbox: `${south},${west},${north},${east},urn:ogc:def:crs:EPSG::4326` }),
  });
}

function featureOf(member: Element, swap: boolean): RawFeature {
  const parts = childrenOf(member).filter((part) => localName(part) !== "boundedBy");
  const shape = parts.find(holdsGeometry);
  const id = member.attribs["gml:id"] ?? member.attribs.fid;
  return {
    id: id && !PASSING_ID.test(id) ? id : undefined,
    geometry: shape ? geometryIn(shape, swap) : null,
    properties: fieldsOf(parts.filter((part) => !holdsGeometry(part))),
  };
}

function refuseException(answer: Answer): Answer {
  const { xml, url } = answer;
  if (!xml || !/ExceptionReport$/.test(localName(xml))) return answer;
  throw new FetchError(
    `${url.origin}${url.pathname} answered: ${textContent(xml).trim().replace(/\s+/g, " ").slice(0, 300)}`,
  );
}
