// The shapes of what Python sends and of what the browser stores.
// The IndexedDB database `sudokulens` has two stores. `works` has each puzzle with all that the user has done to it,
// and `sources` has the files that they came from, as they were read. Every later release opens a work of version 1,
// even without its source. A work of a later version is listed, and left alone.
// A cell is a number from 0 in reading order, except in what is stored, where it has its name, such as r3c5.
// A digit is a value, and `notes` have one character for each, as figure.js says.

/**
 * The public JSON record, as far as the page reads it.
 * @typedef {object} PuzzleRecord
 * @property {number} size
 * @property {string[]} [symbols]
 * @property {number[][]} [origins]
 * @property {string} givens
 * @property {string} entries
 * @property {Record<string, string>} notes
 * @property {Record<string, string>} [faint_notes] The marks that may stand beside those, too faint to be read.
 * @property {string[]} rules
 * @property {number[] | null} box
 * @property {string | null} [regions]
 * @property {{sum: number, cells: string[]}[]} [cages]
 * @property {number} [grid]
 * @property {unknown[] | null} [cells] Only a picture's record has them.
 * @property {string[]} [corrected]
 * @property {unknown[]} [corrected_ink]
 * @property {string[]} [corrected_layout]
 * @property {string} [puzzle] Whether the clues have one solution, several or none.
 * @property {string[]} [changed] The cells whose entry differs from that of the reading which this one continues.
 */

/**
 * A photographed grid, flattened.
 * @typedef {object} Photo
 * @property {string} picture A data URL.
 * @property {number} margin How far the picture reaches beyond the grid, in cells.
 * @property {string[]} papers The colour of the paper in each cell.
 * @property {Palette} palette
 * @property {Point[][]} crossings Where the grid's lines cross in the whole picture, by row and column.
 * @property {number[]} [sum_chances] How likely each cell is to have a cage's sum printed in it.
 */

/**
 * What reading a file gave. `evidence` is private to the release that made it, and is only ever sent back.
 * `rules` are those that the user named when the file was read. `action` is the remedy for a page that was refused.
 * `is_solution` marks a full grid that is all print.
 * @typedef {{record: PuzzleRecord, evidence: unknown, rules?: string[] | null, photo: Photo | null,
 *   is_solution?: boolean}} Puzzle
 * @typedef {{puzzles: Puzzle[], page: number, pages: number, whole: string | null, notices: string[],
 *   action?: string | null}} Opened
 * @typedef {Opened & {id: string, name: string, bytes?: number}} Source `bytes` is the size of its file.
 */

/**
 * The keys of a record that give its layout.
 * @typedef {Pick<PuzzleRecord, "rules" | "box" | "regions" | "cages">} Shape
 */

/**
 * Cages or regions that are being drawn. `shapes` has the layout after each stroke, and `done` the index in force.
 * @typedef {{group: "cage" | "region", shapes: Shape[], done: number}} Draft
 */

/**
 * One thing that the user did. A correction's `record` is the puzzle as it was read once that correction was known.
 * `typedAt` is the cell in which a clue or a blank was typed. If that changed nothing, `set` is empty.
 * `drawn` is a layout that the user drew, and `ruledOut` has the removals of a hint's step that a move applied.
 * `isFill` marks the move of Fill in, and `toggled` is a mark that the player added or took away by hand.
 * `playedAt` is the cell in which a move put a digit, or which it erased.
 * A correction replaces what has been played in its cells, unless it `keepsMoves`. The `cells` of a correction or a
 * join are the pencil marks that follow from it elsewhere, and count as moves.
 * @typedef {{digit: number, notes: string}} Content
 * @typedef {{cell: string, digit: number}} Candidate
 * @typedef {{kind: "move", cells: Record<string, Content>, ruledOut?: Candidate[], isFill?: boolean,
 *   toggled?: Candidate, playedAt?: string}} Move
 * @typedef {{kind: "correction", set: string[], rules?: string[], drawn?: Shape, typedAt?: string,
 *   keepsMoves?: boolean, cells?: Record<string, Content>, record?: PuzzleRecord}} Correction
 * @typedef {Move | Correction | Join} Act
 */

/**
 * What the moves have made of a cell. `undecided` has the marks on which none has decided, so that a faint one on the
 * paper still counts. `rubbedOut` has those that a digit took away, in this cell or in a peer.
 * @typedef {Content & {undecided: string, rubbedOut: string}} Played
 */

/**
 * A later photo or copy of the puzzle, which takes the place of the last. `since` is the record that it continues.
 * `unseen` names the cells whose clue it does not show.
 * @typedef {{kind: "join", source: SourceRef, since: PuzzleRecord, record: PuzzleRecord, unseen?: string[],
 *   cells?: Record<string, Content>}} Join
 * @typedef {{id: string, index: number}} SourceRef The id of a source, and the index of a puzzle in it.
 */

/**
 * A puzzle that was just opened, and has turned out to be that of a stored work. It joins the work only if it has
 * something to add. `before` is what joining has changed in the work, for Start afresh to put back.
 * @typedef {{workId: string, source: Source, index: number, before: Pick<Work, "acts" | "done" | "isTyping"> | null,
 *   sentences: string[]}} Arrival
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
 * @property {boolean} [isSolution] Whether it is a solution, which no other reading may join.
 * @property {string} [cursor] The selected cell.
 * @property {Draft} [draft]
 * @property {SourceRef | null} source
 */

/** @typedef {"given" | "entry"} Kind */

/**
 * A cell as it stands. `isChanged` says that it was not read from the photo, which may show something else.
 * @typedef {Content & {kind: Kind, isChanged: boolean}} Cell
 */

/**
 * @typedef {object} Question
 * @property {"look" | "check" | "hint" | "solve" | "copy"} ask
 * @property {string} [reveal]
 * @property {string} [cell]
 * @property {boolean} [notes]
 * @property {boolean} [any]
 * @property {number} [step]
 * @property {Candidate[]} [ruled_out]
 * @property {{moves: Record<string, Played>, cells: Cell[]}} [start] The grid as it stood when a hint began.
 */

/**
 * One rung of a hint. It has a cell, a digit or removals only if its words tell them.
 * @typedef {{step_count: number | null, removes: Candidate[], cell: string | null, digit: number | null}} Hint
 * @typedef {Hint & {question: Question, screen: Screen}} OpenHint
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
 * @property {import("./figure.js").Figure} figure
 * @property {string} name
 * @property {{style: "thin" | "thick" | "diagonal" | "cage", start: Point, end: Point}[]} lines
 * @property {number[]} shaded
 * @property {{sum: number, cells: number[]}[]} cages
 * @property {number[]} boxOf
 * @property {number[][]} peers
 * @property {string[][]} groups The names of each cell's grids, region, diagonals, window and cage.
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
 * @property {Screen} screen
 * @property {Doubt[]} doubts
 * @property {string[]} clashes
 * @property {string[]} faulty_sums
 * @property {Record<string, number>} rings
 * @property {string} puzzle
 * @property {Hint | null} hint
 * @property {boolean} has_solution
 * @property {boolean} is_won
 */

export {};
