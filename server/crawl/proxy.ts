import ipaddr from "ipaddr.js";
import type { Settings } from "../model/settings.ts";
import { portOf } from "./guard.ts";

export interface ChosenProxy {
  url: string;
  /** The variable that names it. */
  setting: string;
}

/** The proxy that the settings give for an address. The usual variables are passed over for an intranet host too. */
export function proxyFor(url: URL, settings: Settings): ChosenProxy | undefined {
  if (settings.GEOGLEAN_PROXY) return { url: settings.GEOGLEAN_PROXY, setting: "GEOGLEAN_PROXY" };
  const setting = url.protocol === "https:" && settings.HTTPS_PROXY ? "HTTPS_PROXY" : "HTTP_PROXY";
  const proxy = settings[setting];
  return proxy && !settings.NO_PROXY.some((entry) => covers(entry, url)) ? { url: proxy, setting } : undefined;
}

/** An entry of NO_PROXY is `*`, a range, or a name with its subdomains and perhaps a port. */
function covers(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (ipaddr.isValidCIDR(entry)) {
    const [range, address] = [ipaddr.parseCIDR(entry), ipaddr.isValid(host) ? ipaddr.parse(host) : undefined];
    return address?.kind() === range[0].kind() && address.match(range);
  }
  const name = entry.toLowerCase().replace(/^\*?\./, "");
  return entry === "*" || [host, `${url.hostname}:${portOf(url)}`].some((own) => `.${own}`.endsWith(`.${name}`));
}
