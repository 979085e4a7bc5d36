import { BLUE, flatTile } from "./geotiffs.ts";

export const PICTURE = { headers: { "content-type": "image/png" }, body: await flatTile(BLUE) };

export function xml(body) {
  return { headers: { "content-type": "text/xml" }, body: `<?xml version="1.0"?>${body}` };
}

/** A WMS whose layers inherit their systems and their attribution. */
export function wmsCapabilities({ version = "1.3.0", systems = ["EPSG:2249", "EPSG:3857"], layers = ["ortho"] } = {}) {
  const [root, tag] = version === "1.3.0" ? ["WMS_Capabilities", "CRS"] : ["WMT_MS_Capabilities", "SRS"];
  return xml(`<${root} version="${version}"><Service><Title>County GIS</Title></Service><Capability>
    <Request><GetMap><Format>image/png</Format><Format>image/jpeg</Format></GetMap></Request>
    <Layer><Title>All</Title>${systems.map((system) => `<${tag}>${system}</${tag}>`).join("")}
      <Attribution><Title>Kent &amp; Co</Title></Attribution>
      ${layers.map((name) => `<Layer><Name>${name}</Name><Title>Flight ${name}</Title></Layer>`).join("")}
    </Layer></Capability></${root}>`);
}

/** A WMTS with a state plane grid and, unless told otherwise, Web Mercator's zooms 10 to 16 under the names L0 to L6. */
export function wmtsCapabilities({
  template = undefined,
  grids = ["plane", "web"],
  getTile = undefined,
  only = undefined,
} = {}) {
  const matrix = (n) => `<TileMatrix><ows:Identifier>L${n}</ows:Identifier>
    <ScaleDenominator>${559082264.029 / 2 ** (n + 10)}</ScaleDenominator>
    <TopLeftCorner>-20037508.34 20037508</TopLeftCorner><TileWidth>256</TileWidth></TileMatrix>`;
  const set = (name, code) => `<TileMatrixSet><ows:Identifier>${name}</ows:Identifier>
    <ows:SupportedCRS>urn:ogc:def:crs:EPSG::${code}</ows:SupportedCRS>${[0, 1, 2, 3, 4, 5, 6].map(matrix).join("")}</TileMatrixSet>`;
  const operations = `<ows:OperationsMetadata><ows:Operation name="GetTile"><ows:DCP><ows:HTTP>
    <ows:Get xlink:href="${getTile}"/></ows:HTTP></ows:DCP></ows:Operation></ows:OperationsMetadata>`;
  const limits = `<TileMatrixSetLimits><TileMatrixLimits><TileMatrix>${only}</TileMatrix></TileMatrixLimits></TileMatrixSetLimits>`;
  return xml(`<Capabilities xmlns="http://www.opengis.net/wmts/1.0" xmlns:ows="http://www.opengis.net/ows/1.1">
    <ows:ServiceProvider><ows:ProviderName>State GIS</ows:ProviderName></ows:ServiceProvider>${getTile ? operations : ""}
    <Contents><Layer><ows:Title>Spring flight</ows:Title><ows:Identifier>spring</ows:Identifier>
      <ows:WGS84BoundingBox><ows:LowerCorner>-72 42</ows:LowerCorner><ows:UpperCorner>-71 43</ows:UpperCorner></ows:WGS84BoundingBox>
      <Style><ows:Identifier>grey</ows:Identifier></Style><Style isDefault="true"><ows:Identifier>colour</ows:Identifier></Style>
      <Format>image/png</Format><Dimension><ows:Identifier>Time</ows:Identifier><Default>2024</Default></Dimension>
      ${grids.map((grid) => `<TileMatrixSetLink><TileMatrixSet>${grid}</TileMatrixSet>${only ? limits : ""}</TileMatrixSetLink>`).join("")}
      ${template ? `<ResourceURL format="image/png" resourceType="tile" template="${template}"/>` : ""}
    </Layer>${set("plane", 2249)}${set("web", 3857)}</Contents></Capabilities>`);
}

/** Answers a request for this service's capabilities with the document, and any request for a picture with one. */
export function ogcService(service, capabilities) {
  return ({ url }) => {
    if (url.searchParams.get("REQUEST") !== "GetCapabilities") return PICTURE;
    return url.searchParams.get("SERVICE") === service ? capabilities : { status: 400, body: "<ExceptionReport/>" };
  };
}
