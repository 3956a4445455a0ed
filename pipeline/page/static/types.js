// The shapes of what Python sends and of what the browser stores. docs/page.md describes them.
// A cell is a number from 0 in reading order, except in what is stored, where it has its name, such as r3c5.

/**
 * The public JSON record, as far as the page reads it.
 * @typedef {object} PuzzleRecord
 * @property {number} size
 * @property {string} givens
 * @property {string} entries
 * @property {Record<string, string>} notes
 * @property {string[]} rules
 * @property {number[] | null} box
 * @property {string | null} [regions]
 * @property {{sum: number, cells: string[]}[]} [cages]
 * @property {number} [grid]
 */

/**
 * A photographed grid, flattened.
 * @typedef {object} Photo
 * @property {string} picture A data URL.
 * @property {number} margin How far the picture reaches beyond the grid, in cells.
 * @property {string[]} papers The colour of the paper in each cell.
 * @property {Palette} palette
 * @property {Point[][]} crossings Where the grid's lines cross in the whole picture, by row and column.
 */

/**
 * What reading a file gave. `evidence` is private to the release that made it, and is only ever sent back.
 * `rules` are those that the user named when the file was read.
 * @typedef {{record: PuzzleRecord, evidence: unknown, rules?: string[] | null, photo: Photo | null}} Puzzle
 * @typedef {{puzzles: Puzzle[], page: number, pages: number, whole: string | null, notices: string[]}} Opened
 * @typedef {Opened & {id: string, name: string}} Source
 */

/**
 * One thing that the user did. A correction's `record` is the puzzle as it was read once that correction was known.
 * `typedAt` is the cell in which a clue or a blank was typed. If that changed nothing, `set` is empty.
 * @typedef {{digit: number, notes: string}} Content
 * @typedef {{kind: "move", cells: Record<string, Content>}} Move
 * @typedef {{kind: "correction", set: string[], rules?: string[], typedAt?: string, record?: PuzzleRecord}}
 *   Correction
 * @typedef {Move | Correction} Act
 */

/**
 * The work on one puzzle, as it is stored.
 * @typedef {object} Work
 * @property {number} version
 * @property {string} id
 * @property {string} name
 * @property {number} savedAt
 * @property {PuzzleRecord} record The puzzle as it was first read.
 * @property {Act[]} acts
 * @property {number} done How many of the acts are in force. The rest were undone.
 * @property {Record<string, number>} rings The digit of each cell that the last check called wrong.
 * @property {"photo" | "grid"} view
 * @property {boolean} isTyping Whether the clues are being typed in.
 * @property {string} [cursor] The selected cell.
 * @property {{id: string, index: number} | null} source
 */

/** @typedef {"given" | "entry"} Kind */

/**
 * A cell as it stands. `isChanged` says that the user has set it, so that the photo may show something else.
 * @typedef {Content & {kind: Kind, isChanged: boolean}} Cell
 */

/**
 * @typedef {object} Question
 * @property {"look" | "check" | "hint" | "solve" | "copy"} ask
 * @property {string} [reveal]
 * @property {string} [cell]
 * @property {boolean} [notes]
 * @property {boolean} [any]
 */

/**
 * A point is [x, y], counted in cells from the grid's top left corner.
 * @typedef {[number, number]} Point
 * @typedef {Record<string, string>} Palette
 */

/**
 * One shape to paint, as pipeline/outputs/overlays/mark.py defines it.
 * @typedef {object} Mark
 * @property {string} shape
 * @property {string} role
 * @property {number | null} cell
 * @property {number} digit
 * @property {string} meaning
 * @property {Point[]} points
 * @property {number} size
 * @property {string} text
 */

/**
 * @typedef {object} Layout
 * @property {string} name
 * @property {{style: "thin" | "thick" | "diagonal" | "cage", start: Point, end: Point}[]} lines
 * @property {number[]} shaded
 * @property {{sum: number, cells: number[]}[]} cages
 * @property {number[]} box_of
 * @property {number[][]} peers
 * @property {string[][]} groups The names of each cell's region, diagonals, window and cage.
 */

/**
 * @typedef {{text: string, cells: number[]}[]} Sentence
 * @typedef {{tone: string, sentences: Sentence[], marks: Mark[]}} Screen
 * @typedef {{label: string, set: string[]}} Choice
 * @typedef {{cell: number, reason: string, prompt: string, kind: Kind, choices: Choice[]}} Doubt
 * @typedef {{name: string, label: string, text: string, losses: string[]}} Format
 */

/**
 * @typedef {object} Reply
 * @property {PuzzleRecord} record
 * @property {Layout} layout
 * @property {Screen[]} screens
 * @property {Doubt[]} doubts
 * @property {string[]} clashes
 * @property {Record<string, number>} rings
 * @property {string} puzzle
 * @property {boolean} has_hint
 * @property {{cell: number, digit: number} | null} move
 * @property {boolean} has_solution
 * @property {boolean} is_won
 */

export {};
