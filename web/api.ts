import { notifications } from "@mantine/notifications";
import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useRef } from "react";
import type { Fault } from "../server/model/errors.ts";
import { NOTE_HEADER } from "../server/model/layer/export-formats.ts";
import { forScreen } from "./parts/for-screen.ts";

export type Parameters = Record<string, string | string[] | number | boolean | undefined>;

interface Reading {
  /** Asks again at this interval. */
  refreshMs?: number | false;
  /** Shows the last answer while a new path loads. */
  keepPrevious?: boolean;
  /** For this long, a part that mounts takes the last answer and does not ask again. */
  freshMs?: number;
}

const ownHeaders: Record<string, string> = {};

export class ApiError extends Error {
  readonly status: number;
  readonly faults: Fault[];

  constructor(message: string, status: number, faults: Fault[] = []) {
    super(forScreen(message));
    this.status = status;
    this.faults = faults.map((fault) => ({ ...fault, message: forScreen(fault.message) }));
  }
}

/** Reads a route. With no path, it waits. */
export function useApi<T>(
  path: string | undefined,
  { refreshMs, keepPrevious, freshMs }: Reading = {},
): UseQueryResult<T> {
  return useQuery<T>({
    ...readingOf<T>(path),
    enabled: path !== undefined,
    staleTime: freshMs,
    refetchInterval: refreshMs,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** Reads several routes at once. */
export function useApis<T>(paths: string[], { refreshMs }: Pick<Reading, "refreshMs"> = {}): UseQueryResult<T>[] {
  return useQueries({ queries: paths.map((path) => ({ ...readingOf<T>(path), refetchInterval: refreshMs })) });
}

function readingOf<T>(path: string | undefined): UseQueryOptions<T> {
  return { queryKey: [path], queryFn: ({ signal }) => request<T>(path ?? "", { signal }) };
}

/**
 * A change. When it succeeds, all that is on screen is read again. The shell reports a failure, unless it is `quiet`.
 * The same change is not sent again while it is under way.
 */
export function useAction<Input = void, Result = unknown>(
  act: (input: Input) => Promise<Result>,
  { quiet = false } = {},
): UseMutationResult<Result, Error, Input> {
  const queries = useQueryClient();
  const underWay = useRef(new Set<string>()).current;
  const action = useMutation<Result, Error, Input>({
    mutationFn: act,
    meta: { quiet },
    onSuccess: () => queries.invalidateQueries(),
    onSettled: (_result, _error, input) => void underWay.delete(JSON.stringify(input)),
  });
  const mutate: typeof action.mutate = (...[input, options]) => {
    if (underWay.has(JSON.stringify(input))) return;
    underWay.add(JSON.stringify(input));
    action.mutate(input as Input, options);
  };
  return { ...action, mutate };
}

export function post<T>(path: string, body: unknown = {}, signal?: AbortSignal): Promise<T> {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export function upload<T>(path: string, files: File[], fields: Parameters = {}): Promise<T> {
  return request(path, { method: "POST", body: formOf(files, fields) });
}

export function formOf(files: File[], fields: Parameters): FormData {
  const body = new FormData();
  for (const [name, value] of given(fields)) body.append(name, value);
  for (const file of files) body.append("files", file);
  return body;
}

/** A tag for paths, which escapes each value: at`/api/sources/${name}`. */
export function at(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

export function withQuery(path: string, parameters: Parameters): string {
  const query = String(new URLSearchParams(given(parameters)));
  return query ? `${path}?${query}` : path;
}

/** One of the server's paths as a whole URL. Behind a proxy the app may not be at the root. */
export function absolute(url: string): string {
  return url.startsWith("/") ? document.baseURI + url.slice(1) : url;
}

export async function request<T>(path: string, init?: RequestInit): Promise<T> {
  return (await send(path, init)).json();
}

/** Saves a route's file, once all of it has come. A refusal is an error, where a plain link would save it too. */
export async function download(path: string, name: string, init?: RequestInit): Promise<void> {
  const response = await send(path, init);
  const href = URL.createObjectURL(await response.blob());
  const note = response.headers.get(NOTE_HEADER);
  if (note) notifications.show({ title: name, message: decodeURIComponent(note), autoClose: false });
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** From now on, a sign-in that has ended is refused. It would otherwise be answered, unawares, as a visitor. */
export function insistOnSignIn(): void {
  ownHeaders["x-signed-in"] = "yes";
}

/** For an answer that is not JSON. */
export async function send(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(absolute(path), { ...init, headers: { ...ownHeaders, ...init?.headers } }).catch(() => {
    throw new ApiError("The geoglean server is not answering. Check that it is running.", 503);
  });
  if (response.ok) return response;
  const { error, faults } = await response.json().catch(() => ({}));
  throw new ApiError(
    error ?? `The server answered ${response.status}. Try again in a moment.`,
    response.status,
    faults,
  );
}

function given(parameters: Parameters): [string, string][] {
  return Object.entries(parameters).flatMap(([name, value]) =>
    [value ?? []].flat().map((item): [string, string] => [name, String(item)]),
  );
}
