// The 9x9 grid: shows what it is told to, and reports keys and taps. It knows no rule of sudoku.

export const nameOf = (cell) => `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`;
export const placeOf = (cell) => `Row ${Math.floor(cell / 9) + 1}, column ${(cell % 9) + 1}`;

const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };
const SPOKEN = {
  given: "clue", entry: "your answer", found: "found", wrong: "wrong", clash: "clashes",
  doubtful: "doubtful", repaired: "settled by the rules", evidence: "evidence for the hint", next: "the hint",
};

export class Board {
  #inputs = [];
  #shown = [];

  constructor(table, { onDigit, onOpen }) {
    for (let cell = 0; cell < 81; cell++) {
      const row = cell % 9 ? table.rows[table.rows.length - 1] : table.insertRow();
      const input = document.createElement("input");
      Object.assign(input, { id: nameOf(cell), inputMode: "numeric", autocomplete: "off", tabIndex: cell ? -1 : 0 });
      row.insertCell().append(input);
      this.#inputs.push(input);

      const enter = (digit) => {
        onDigit(cell, digit);
        if (!input.readOnly) input.select();
      };
      input.addEventListener("focus", () => {
        for (const other of this.#inputs) other.tabIndex = other === input ? 0 : -1;
        if (!input.readOnly) input.select();
      });
      input.addEventListener("click", () => input.readOnly && onOpen(cell));
      // Phones' keyboards send no useful key events, only the changed text.
      input.addEventListener("input", (event) => {
        const typed = (event.data ?? input.value).slice(-1);
        if (/^[0-9. ]?$/.test(typed)) enter(Number(typed) || 0);
        else input.value = this.#shown[cell];
      });
      input.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.key in MOVES) this.#inputs[cell + MOVES[event.key]]?.focus();
        else if (input.readOnly && ["Enter", " "].includes(event.key)) onOpen(cell);
        else if (["Backspace", "Delete"].includes(event.key)) enter(0);
        else if (/^[0-9]$/.test(event.key)) enter(Number(event.key));
        else return;
        event.preventDefault();
      });
    }
  }

  /** `cells` is 81 of `{digit, marks}`. A photo's cells open the editor instead of a keyboard. */
  show(cells, fromPhoto) {
    cells.forEach(({ digit, marks }, cell) => {
      const input = this.#inputs[cell];
      input.value = this.#shown[cell] = digit || "";
      input.readOnly = fromPhoto;
      input.parentElement.className = marks.join(" ");
      input.setAttribute("aria-label", [placeOf(cell), ...marks.map((mark) => SPOKEN[mark])].join(", "));
      input.setAttribute("aria-invalid", marks.includes("wrong") || marks.includes("clash"));
    });
  }
}
