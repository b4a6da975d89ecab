// Why something was not done, in a player's words and not the API's.

/** @import { Schemas } from "./types.js" */

/** `offline` is any request that got no answer from guessd. @typedef {Schemas["ErrorCode"] | "offline"} Code */

const HARD_MODE = "Hard mode needs a hint for each position. Choose that, or another mode.";
const TOO_FEW = "There are more positions than there are things to put in them. Use fewer positions, or allow repeats anywhere.";

/**
 * By code and field, or else by code. The server's own sentence serves for the rest: those about a
 * word, a name or an ignored hint are written for players.
 * @type {Record<string, string>}
 */
const WORDS = {
  offline: "The server cannot be reached.",
  internal: "The server ran into a fault.",
  store_unavailable: "The server cannot get at its games just now.",
  store_full: "The server is full just now.",
  busy: "The server is busy.",
  request_timeout: "The connection was too slow.",
  rate_limited: "Too much is coming from your network. Wait a moment.",
  unauthorized: "This needs a player, and this browser has none. If you have a code, enter it in Settings.",
  forbidden: "This server does not let you do that.",
  route_not_found: "This link leads nowhere. Part of it may be missing.",
  pack_not_found: "This server no longer has that game.",
  game_not_found: "There is no such game. It may have expired.",
  challenge_not_found: "There is no such challenge. A link lasts 30 days.",
  room_not_found: "There is no such room. Check the code: a room closes after a day with no play.",
  daily_not_open: "That daily is not open.",
  game_over: "This game has ended.",
  out_of_turn: "The game had a turn that you had not seen, so this guess was not played.",
  wrong_length: "That guess does not fit the row.",
  repeated_symbol: "In this game, nothing may appear twice in a guess.",
  too_large_to_solve: "This game has too many possible answers to work through.",
  body_too_large: "That is far too long.",
  invalid_request: "This link or choice no longer fits the server's games.",
  "invalid_request /name": "A name is plain text of up to 32 characters.",
  invalid_rules: "The game cannot be played by these rules.",
  "invalid_rules /rules/mode": HARD_MODE,
  "invalid_rules /rules/feedback": HARD_MODE,
  "invalid_rules /rules/length": TOO_FEW,
  "invalid_rules /rules/symbol_count": TOO_FEW,
  "invalid_rules /rules/repeats": TOO_FEW,
  "invalid_rules /rules/boards": "There are fewer possible answers than boards. Use fewer boards.",
  "invalid_rules /rules/adversary": "The adversary has no daily, and takes up to 100,000 possible answers.",
  "invalid_rules /rules/distance": "Switch on at least one hint.",
  "invalid_rules /rules/attributes": "Switch on at least one hint, and at most 20.",
};

/** After these, the request may have been carried out all the same. */
const DOUBTFUL = ["offline", "internal", "store_unavailable"];
const PASSING = [...DOUBTFUL, "store_full", "busy", "request_timeout", "rate_limited"];

/** Its message is fit to show. */
export class Refused extends Error {
  /** Something else that the player can do. @type {{ label: string, action: () => Promise<unknown> } | null} */
  alternative = null;
  /** The server's own sentence. */
  detail = "";

  /** @param {Code} code @param {string} [message] */
  constructor(code, message = WORDS[code]) {
    super(message);
    this.code = code;
    this.isDoubtful = DOUBTFUL.includes(code);
    this.mayPass = PASSING.includes(code);
  }
}

/** @param {Schemas["Problem"]} problem */
export const refusalOf = ({ code, field, detail }) => Object.assign(new Refused(code, WORDS[`${code} ${field}`] ?? WORDS[code] ?? detail), { detail });

/** For `catch`: gives null for these codes, and throws any other failure on. @param {Code[]} codes */
export const nullOn = (...codes) => (/** @type {unknown} */ error) => {
  if (error instanceof Refused && codes.includes(error.code)) return null;
  throw error;
};
