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

/** A guess as it is sent: text, or a string for each symbol. @typedef {string | string[]} Guess */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {HTMLElement[]} [tools] Buttons for the header.
 * @property {() => void} focus
 */

/**
 * What the game screen needs from the board of any kind of pack.
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(match: { game: Game, waiting: Guess[], isPlayable: boolean }) => void} show Draws the game as it now stands.
 * @property {() => Guess | null} typed
 * @property {(guess: Guess | null) => void} type Puts a guess in place of what is typed.
 * @property {() => void} focus
 */

/**
 * @typedef {object} BoardSetup
 * @property {Pack} pack
 * @property {Game} game
 * @property {(guess?: Guess) => void} enter Plays what is typed, or `guess` in its place.
 * @property {() => void} onEdit
 * @property {HTMLElement} notice The line for messages, which the board places near its input.
 * @property {AbortSignal} signal Ends with the screen.
 */

/**
 * The row that is being typed.
 * @typedef {object} Draft
 * @property {Guess | null} guess Null while the row is empty.
 * @property {boolean} isShort Whether it is sure not to fill the row.
 * @property {string} text What the text field is to hold.
 * @property {(guess: Guess | null) => (PackSymbol | null)[]} tilesOf One for each position.
 * @property {(guess: Guess | null) => void} load
 * @property {(text: string, isComposing: boolean) => void} type Takes what the text field now holds.
 * @property {(id: string) => void} add
 * @property {() => void} erase
 */

export {};
