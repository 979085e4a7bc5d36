import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { FetchError } from "../model/source/fetch-error.ts";

export interface ResolvedAddress {
  address: string;
  family: number;
}

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Refuses what can be told from the URL alone. A connection to an IP literal makes no DNS lookup to guard. */
export function guardUrl(url: URL, allowHosts: string[]): void {
  if (!/^https?:$/.test(url.protocol)) throw new FetchError(`${url.href} is refused: only http and https are fetched.`);
  if (url.username || url.password) {
    throw new FetchError(`A URL on ${url.host} holds a password. Put it in the source's headers, as a secret.`);
  }
  const host = unbracketed(url.hostname);
  if (ipaddr.isValid(host) && !mayConnect(url, host, allowHosts)) throw refusal(url, host);
}

/** The addresses of the URL's host that may be connected to. The connection must use these, not a second lookup. */
export async function resolveGuarded(url: URL, allowHosts: string[]): Promise<ResolvedAddress[]> {
  const addresses = await lookup(unbracketed(url.hostname), { all: true });
  const allowed = addresses.filter(({ address }) => mayConnect(url, address, allowHosts));
  if (!allowed.length) throw refusal(url, addresses[0]?.address ?? url.hostname);
  return allowed;
}

/** In some offices only the proxy can look up an outside name. One that is allowed wherever it leads needs no lookup. */
export function resolveForProxy(url: URL, allowHosts: string[]): Promise<ResolvedAddress[]> {
  const isNamed = allowHosts.some((entry) =>
    [url.hostname, `${url.hostname}:${portOf(url)}`].includes(entry.toLowerCase()),
  );
  return resolveGuarded(url, allowHosts).catch((error) => (isNamed ? [] : Promise.reject(error)));
}

/** An entry of `allowHosts` is a name or an address, either with an optional port, or a CIDR range. */
export function mayConnect(url: URL, address: string, allowHosts: string[]): boolean {
  const ip = ipaddr.process(address);
  if (isPublic(address)) return true;
  const hosts = [url.hostname, ip.toString(), `[${ip}]`];
  const names = [...hosts, ...hosts.map((host) => `${host}:${portOf(url)}`)];
  return allowHosts.some((entry) => {
    if (!entry.includes("/") || !ipaddr.isValidCIDR(entry)) return names.includes(entry.toLowerCase());
    const range = ipaddr.parseCIDR(entry);
    return range[0].kind() === ip.kind() && ip.match(range);
  });
}

export function isPublic(address: string): boolean {
  const ip = ipaddr.process(address);
  return ip.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(GLOBAL_IPV6));
}

export function portOf(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}

function refusal(url: URL, address: string): FetchError {
  const what = unbracketed(url.hostname) === address ? "is a private address" : `is at the private address ${address}`;
  return new FetchError(`${url.hostname} ${what}, so it is refused. To allow it, add it to GEOGLEAN_ALLOW_HOSTS.`);
}

function unbracketed(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, "");
}
