// The page's shared types, and names for those that openapi-typescript makes from the spec. Browsers never load this file.

/**
 * @typedef {import("guessd-api").components["schemas"]} Schemas
 * @typedef {Schemas["Pack"]} Pack
 * @typedef {Schemas["Game"]} Game
 * @typedef {Schemas["NewGame"]} NewGame
 * @typedef {Schemas["Room"]} Room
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
 * @property {(game: Game) => string} [lastTurnWords] For a screen reader, where the turn's own hint is not all.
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

/**
 * What this browser keeps of a game.
 * @typedef {object} NotedGame
 * @property {string} id
 * @property {string} commitment The one that it had when this browser first saw it.
 * @property {{ commitment: string }[]} [boards] The same for each, where it has many.
 * @property {string | null} challenge
 * @property {boolean} isOver Ended, expired or left for another.
 * @property {string | null} [player]
 * @property {string | null} [daily] Its pack, preset and date.
 * @property {string} [title]
 * @property {number} [turns] How many it has, so that other tabs know to read it again.
 * @property {{ guesses: Guess[], turn: number } | null} [queue] Entered and not yet answered, and the turn that the first is meant for.
 * @property {Guess | null} [typed]
 */

/**
 * @typedef {object} MatchListener
 * @property {() => void} changed
 * @property {(turn: Turn) => void} repeated The guess was that turn's, and cost nothing.
 * @property {(guess: Guess, why: string) => void} refused The guess has left `waiting`, and cost nothing.
 * @property {(why: string) => void} stalled
 */

/** Why a game cannot be played here. `disowned`: it looked like this browser's, and the server says that it is not. @typedef {"expired" | "theirs" | "disowned"} Bar */

export {};
