// One function for every route. Its types come from the spec, so a wrong route or field does not check.

/** @import { paths } from "guessd-api" */
/** @import { Schemas } from "./types.js" */
import { recall, remember } from "./memory.js";

/** @template T @typedef {T extends { content: { "application/json": infer Json } } ? Json : never} JsonOf */
/**
 * @template Operation
 * @typedef {Operation extends { responses: infer R } ? JsonOf<R[keyof R & (200 | 201)]> : never} Answer
 */
/**
 * @template Operation
 * @typedef {Operation extends { parameters: { path?: infer Path, query?: infer Query }, requestBody?: infer Body }
 *   ? { path?: Path, query?: Query, body?: JsonOf<Body>, token?: string } : never} Parts
 */

const PATIENCE_MS = 15_000;

/** Its message is fit to show. `code` is the server's, or `offline`. */
export class Refused extends Error {
  /** @param {Schemas["ErrorCode"] | "offline"} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Sends the request as this browser's player, if it has one.
 * @template {keyof paths} Route
 * @template {"get" | "post" | "patch"} Method
 * @param {Method} method
 * @param {Route} route
 * @param {Parts<paths[Route][Method]>} [parts]
 * @returns {Promise<Answer<paths[Route][Method]>>}
 */
export async function call(method, route, parts) {
  /** @type {{ path?: Record<string, string>, query?: object, body?: unknown, token?: string }} */
  const { path = {}, query = {}, body, token = recall("token") } = Object(parts);
  // With no leading slash, the URL stays under whatever prefix a proxy gave the page.
  const url = new URL(route.slice(1).replace(/{(\w+)}/g, (_, name) => encodeURIComponent(path[name] ?? "")), document.baseURI);
  url.search = new URLSearchParams(Object.entries(query)).toString();

  const response = await fetch(url, {
    method: method.toUpperCase(),
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  const json = await response?.json().catch(() => null);
  if (response?.ok && json) return json;
  if (!json?.code) throw new Refused("offline", "The server cannot be reached. Nothing is lost, and it is safe to try again.");

  // The player has expired or been deleted, so carry on without them.
  if (json.code === "unauthorized" && token && token === recall("token")) {
    remember("token", "");
    return call(method, route, parts);
  }
  throw new Refused(json.code, json.detail);
}

const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const timeZone = browserZone && browserZone !== "Etc/Unknown" ? browserZone : "UTC";
