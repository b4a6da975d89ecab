// One request to any route. Its types come from the spec, so a wrong route or field does not compile.

import { Refusal } from "./refusal.js";
import type { paths } from "./schema.js";

type Method = "get" | "post" | "put" | "patch" | "delete";
type RouteWith<M extends Method> = { [R in keyof paths]: paths[R][M] extends object ? R : never }[keyof paths];

type Content<Of, Otherwise> = Of extends { content: { "application/json": infer Json } } ? Json : Otherwise;
type Body<Operation> = Operation extends { requestBody?: undefined }
  ? { body?: never }
  : Operation extends { requestBody: infer Required }
    ? { body: Content<Required, Blob> }
    : { body?: Operation extends { requestBody?: infer Optional } ? Content<Optional, never> : never };

/** JSON is read. A file or a stream is given as its `Response`. */
type Answer<Operation> = Operation extends { responses: infer Responses }
  ? Responses extends { 204: unknown }
    ? undefined
    : Content<Responses[keyof Responses & (200 | 201)], Response>
  : never;

interface CallOptions {
  /** Sent in place of the player's token. With an empty one, the request has no credential. */
  token?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** The milliseconds after which a request with no answer is `offline`. */
  timeout?: number;
}

type Parts<Operation> = Operation extends { parameters: infer Parameters }
  ? Pick<Parameters, keyof Parameters & ("path" | "query")> & Body<Operation> & CallOptions
  : never;

/** It resolves with the answer, or rejects with a `Refusal`. */
export type Call = <M extends Method, R extends RouteWith<M>>(
  method: M,
  route: R,
  ...parts: object extends Parts<paths[R][M]> ? [parts?: Parts<paths[R][M]>] : [parts: Parts<paths[R][M]>]
) => Promise<Answer<paths[R][M]>>;

export interface Request extends CallOptions {
  method: string;
  route: string;
  path?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | null | undefined>;
  body?: unknown;
}

export const TIMEOUT_MS = 8000;
/** As long as the server gives a zip to arrive. */
const UPLOAD_TIMEOUT_MS = 300_000;

/** `root` ends in a slash, so that a path prefix is kept. */
export async function send(fetch: typeof globalThis.fetch, root: string, request: Request): Promise<unknown> {
  const { method, route, path = {}, query = {}, body, token, headers, signal } = request;
  const isUpload = body instanceof Blob;
  const { timeout = isUpload ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS } = request;
  const url = new URL(
    route.slice(1).replace(/{(\w+)}/g, (_, name: string) => encodeURIComponent(path[name] ?? "")),
    root,
  );
  for (const [name, value] of Object.entries(query)) if (value != null) url.searchParams.set(name, String(value));

  // `fetch` fails on a character that no header can have, and a mistyped token would then pass for a lost connection.
  const bearer = token?.trim().replace(/[^ -~]/g, "?");

  // `AbortSignal.timeout` would also cut off a stream that is handed on.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeout);
  const response = await fetch(url.href, {
    method: method.toUpperCase(),
    headers: { ...(bearer && { Authorization: `Bearer ${bearer}` }), ...headers },
    body: isUpload ? body : JSON.stringify(body),
    signal: signal ? AbortSignal.any([signal, patience.signal]) : patience.signal,
  }).catch(() => null);
  const type = response?.headers.get("content-type") ?? "";
  const json = type.includes("json") ? await response?.json().catch(() => null) : undefined;
  clearTimeout(timer);

  signal?.throwIfAborted();
  if (response?.status === 204) return undefined;
  // HTML is no answer of the API's: it comes from a proxy, or from a network that wants a sign-in.
  if (response?.ok && json !== null && !type.includes("html")) return json ?? response;
  if (!json?.code) throw new Refusal("offline", { detail: "The server cannot be reached." });
  throw new Refusal(json.code, json, Number(response?.headers.get("retry-after")) || 0);
}

/** Waits for so long, or until `signal` aborts. It never rejects. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, milliseconds);
    signal?.addEventListener("abort", end);
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
  });
}
