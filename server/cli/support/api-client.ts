import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import type { Sent } from "../../contract/sent.ts";
import { GeogleanError, NeedsPersonError, UnavailableError, UsageError } from "../../model/errors.ts";
import type { ServerAddress } from "./data-folder.ts";

/** Calls the API, and turns its failures back into the errors that they were. */
export class ApiClient {
  readonly #server: ServerAddress;

  constructor(server: ServerAddress) {
    this.#server = server;
  }

  async get<T>(path: string): Promise<Sent<T>> {
    return (await this.open(path)).json() as Promise<Sent<T>>;
  }

  async post<T>(path: string, body: object = {}): Promise<Sent<T>> {
    const content =
      body instanceof FormData
        ? { body }
        : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    return (await this.open(path, { method: "POST", ...content })).json() as Promise<Sent<T>>;
  }

  async upload<T>(path: string, files: string[], fields: Record<string, string | undefined>): Promise<Sent<T>> {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.set(name, value);
    for (const file of files) form.append("files", await openAsBlob(file), basename(file));
    return this.post<T>(path, form);
  }

  async open(path: string, init: RequestInit = {}): Promise<Response> {
    const { url, token } = this.#server;
    const response = await fetch(url + path, {
      ...init,
      headers: { ...init.headers, authorization: `Bearer ${token}` },
    }).catch(() => {
      throw new GeogleanError(`The geoglean server at ${url} stopped answering. Run the command again.`);
    });
    if (response.ok) return response;
    const { error } = (await response.json()) as { error: string };
    if (response.status === 409) throw new NeedsPersonError(error);
    if (response.status === 503) throw new UnavailableError(error);
    throw response.status < 500 ? new UsageError(error) : new GeogleanError(error);
  }
}

export function sourcePath(name: string): string {
  return `/api/sources/${encodeURIComponent(name)}`;
}
