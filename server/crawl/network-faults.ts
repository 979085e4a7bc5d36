import { codeOf, messageOf } from "../model/errors.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import type { ChosenProxy } from "./proxy.ts";

const NETWORK_FAULTS: Record<string, string> = {
  ENOTFOUND: "there is no host of that name",
  EAI_AGAIN: "its name could not be looked up",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  UND_ERR_SOCKET: "the connection was cut",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
  ETIMEDOUT: "it did not accept a connection in time",
  UND_ERR_CONNECT_TIMEOUT: "it did not accept a connection in time",
};

const PROTOCOL_FAULTS: [codes: RegExp, words: string][] = [
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "it does not speak https, so try http://"],
  [/CERT_HAS_EXPIRED/, "its certificate has expired"],
  [/ALTNAME_INVALID/, "its certificate is for another name"],
  [/SSL|TLS|EPROTO/, "no secure connection could be agreed"],
  [/^HPE_/, "its answer is not HTTP"],
];

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER|CERT_UNTRUSTED/;
const PROXY_STATUS = /^Proxy (?:response|Authentication Required) \((\d+)\)/;

/** The cause of a failed request, and its cure. Messages name the origin alone, since a query string may hold a secret. */
export function explainFault(error: unknown, url: URL, timeLimitMs: number, proxy?: ChosenProxy): FetchError {
  const causes = [error];
  for (let cause = error; cause instanceof Error && cause.cause; cause = cause.cause) causes.push(cause.cause);
  const cause = causes.at(-1);
  const known = causes.find((one) => one instanceof FetchError);
  if (known) return known;
  const code = codeOf(cause) ?? "";
  const failing = (why: string, passing: boolean): FetchError =>
    new FetchError(`Cannot reach ${url.origin}: ${why}`, passing ? { passing } : { wholeHost: true });
  if (UNKNOWN_AUTHORITY.test(code)) {
    return failing(
      "its certificate is not one that this machine trusts. If your office signs certificates, as a proxy that reads https does, name its authority's PEM file in NODE_EXTRA_CA_CERTS.",
      false,
    );
  }
  const isTimeout = causes.some((one) => one instanceof Error && one.name === "TimeoutError");
  const fault = isTimeout
    ? `it gave no whole answer in ${timeLimitMs / 1000} s`
    : (NETWORK_FAULTS[code] ?? PROTOCOL_FAULTS.find(([codes]) => codes.test(code))?.[1] ?? messageOf(cause));
  const [, status] = causes.flatMap((one) => PROXY_STATUS.exec(messageOf(one)) ?? []);
  if (!proxy || !(status || /^(getaddrinfo|connect)$/.test((cause as NodeJS.ErrnoException).syscall ?? "")))
    return failing(`${fault}. Check the address, and that the site is up.`, true);

  const at = URL.parse(proxy.url);
  const named = `the proxy at ${at?.host}`;
  // Some proxies answer a wrong password as a site would.
  if (status === "407" || status === "401") {
    const cure = `Give them in ${proxy.setting}, as http://NAME:PASSWORD@${at?.host}. A proxy that takes only a Windows sign-in must be asked to let this server through.`;
    return failing(
      `${named} ${at?.username ? "refuses the name and password" : "wants a name and a password"}. ${cure}`,
      false,
    );
  }
  if (status)
    return failing(`${named} answered ${status}. Ask who runs it whether this site is allowed.`, Number(status) >= 500);
  if ((cause as { hostname?: string }).hostname === url.hostname)
    return failing(
      `${fault}. Its address is checked here before it goes to ${named}, so this machine must be able to look it up. If only the proxy can, add the name to GEOGLEAN_ALLOW_HOSTS.`,
      true,
    );
  return failing(`${named} does not answer: ${fault}. Check ${proxy.setting}.`, true);
}
