/** A reader of a layer, who keeps exports and asks for the changes since. With no headers, a visitor. */
export function readerOf(service, headers = { authorization: `Bearer ${service.token}` }) {
  async function get(path) {
    const reply = await fetch(service.url + path, { headers });
    if (!reply.ok) throw new Error(`${reply.status} ${(await reply.json()).error}`);
    return reply;
  }
  return {
    get,
    exported: async (layer, query = "") => (await get(`/layers/${layer}.geojson?${query}`)).json(),
    async changes(layer, since, query = "") {
      const reply = await get(`/layers/${layer}/changes.jsonl?since=${since}&${query}`);
      const lines = (await reply.text())
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      return { lines, cursor: reply.headers.get("geoglean-cursor") };
    },
  };
}

/** By id, and without what moves on with every crawl. */
export function comparable(features) {
  return Object.fromEntries(
    features.map((one) => [one.id, { ...one, properties: { ...one.properties, src_last_seen: undefined } }]),
  );
}

export function applied(features, lines) {
  const byId = new Map(features.map((feature) => [feature.id, feature]));
  for (const { id, feature } of lines) feature ? byId.set(id, feature) : byId.delete(id);
  return [...byId.values()];
}
