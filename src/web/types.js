// Names for the types that openapi-typescript makes from the spec. Browsers never load this file.

/**
 * @typedef {import("guessd-api").components["schemas"]} Schemas
 * @typedef {Schemas["Pack"]} Pack
 * @typedef {Schemas["Game"]} Game
 * @typedef {Schemas["NewGame"]} NewGame
 * @typedef {Schemas["Rules"]} Rules
 * @typedef {Schemas["Turn"]} Turn
 * @typedef {Schemas["Value"]} Value
 * @typedef {Schemas["Entry"]} Entry
 * @typedef {Schemas["Slot"]} Slot
 * @typedef {Schemas["Symbol"]} PackSymbol
 * @typedef {Schemas["AttributeHint"]} AttributeHint
 */

/**
 * What the game screen needs from the board of any kind of pack.
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(game: Game) => void} show Draws the game as it now stands.
 * @property {(guess: Value | null) => void} type Puts a guess in place of what is typed.
 * @property {() => void} focus
 */

/**
 * @typedef {object} BoardSetup
 * @property {Pack} pack
 * @property {Game} game
 * @property {(guess: string | string[]) => void} send
 * @property {HTMLElement} notice The line for messages, which the board places near its input.
 * @property {AbortSignal} signal Ends with the screen.
 */

export {};
