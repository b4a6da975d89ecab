// Why something was not done.

import type { Schemas } from "./types.js";

/**
 * The server's codes, and two of the client's own. `offline` is a request that got no answer from guessd.
 * `discarded` is a guess that was taken out of the queue before it was sent.
 */
export type RefusalCode = Schemas["ErrorCode"] | "offline" | "discarded";

const DOUBTFUL: RefusalCode[] = ["offline", "internal", "store_unavailable"];
const PASSING: RefusalCode[] = [...DOUBTFUL, "store_full", "busy", "request_timeout", "rate_limited"];

/** Its `message` is an English sentence. Word it in any other language from `code` and `params`. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: RefusalCode;
  readonly params: Record<string, unknown>;
  /** A JSON pointer into the body, or a parameter's name. */
  readonly field: string | null;
  /** Names near the one that was given. */
  readonly suggestions: string[];
  /** What is wrong with an uploaded pack. */
  readonly faults: string[];
  /** The seconds that the server asks to wait, or 0. */
  readonly retryAfter: number;
  /** The same request may work later. */
  readonly mayPass: boolean;
  /** The request may have been carried out all the same. */
  isDoubtful: boolean;

  constructor(code: RefusalCode, problem: Partial<Schemas["Problem"]> = {}, retryAfter = 0) {
    super(problem.detail ?? code);
    this.code = code;
    this.params = problem.params ?? {};
    this.field = problem.field ?? null;
    this.suggestions = problem.suggestions ?? [];
    this.faults = problem.faults ?? [];
    this.retryAfter = retryAfter;
    this.mayPass = PASSING.includes(code);
    this.isDoubtful = DOUBTFUL.includes(code);
  }
}

/** Whether `error` is a refusal with one of these codes. */
export function isRefusal<Code extends RefusalCode>(
  error: unknown,
  ...codes: Code[]
): error is Refusal & { code: Code } {
  return error instanceof Refusal && codes.includes(error.code as Code);
}

/** For `catch`: gives null for these codes, and throws any other failure on. */
export function nullOn(...codes: RefusalCode[]): (error: unknown) => null {
  return (error) => {
    if (isRefusal(error, ...codes)) return null;
    throw error;
  };
}
