// One function for every route. Its types come from the spec, so a wrong route or field does not check.

/** @import { paths } from "guessd-api" */
import { recall } from "./memory.js";
import { Refused, refusalOf } from "./refusals.js";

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

/**
 * Sends the request as this browser's player, or as nobody if the server does not know that player.
 * @template {keyof paths} Route
 * @template {"get" | "post" | "put" | "patch" | "delete"} Method
 * @param {Method} method
 * @param {Route} route
 * @param {Parts<paths[Route][Method]>} [parts]
 * @returns {Promise<Answer<paths[Route][Method]>>}
 */
export async function call(method, route, parts) {
  /** @type {{ path?: Record<string, string>, query?: object, body?: unknown, token?: string }} */
  const { path = {}, query = {}, body, token: given } = Object(parts);
  const token = given ?? recall("token");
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
  if (response?.ok && (json || response.status === 204)) return json;
  if (!json?.code) throw new Refused("offline");

  if (json.code === "unauthorized" && token && !given) {
    if (token === recall("token")) dispatchEvent(new Event("unknown-token"));
    return call(method, route, { ...Object(parts), token: "" });
  }
  throw refusalOf(json);
}

const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const timeZone = browserZone && browserZone !== "Etc/Unknown" ? browserZone : "UTC";
