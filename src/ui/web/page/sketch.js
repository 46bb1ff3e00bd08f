// The arrows and circles that a person draws on the board. A circle is an arrow that goes nowhere.

export class Sketch {
  /** @type {Arrow[]} */ #drawn = [];
  /** @type {Arrow | null} */ #stroke = null;

  get isDrawing() {
    return this.#stroke !== null;
  }

  get arrows() {
    return this.#stroke ? [...this.#others(this.#stroke), this.#stroke] : this.#drawn;
  }

  /** @param {string} square @param {PointerEvent} event whose keys choose the colour */
  begin(square, { shiftKey, ctrlKey, altKey }) {
    this.#stroke = {
      squares: [square, square],
      tone: altKey ? "other" : shiftKey || ctrlKey ? "bad" : "good",
    };
  }

  /** Whether that changes it. @param {string | null} square */
  extend(square) {
    if (!this.#stroke || !square || square === this.#stroke.squares[1]) return false;
    this.#stroke = { ...this.#stroke, squares: [this.#stroke.squares[0], square] };
    return true;
  }

  /** Drawing the same again rubs it out. @param {boolean} isKept */
  finish(isKept) {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (!stroke || !isKept) return;
    const isKnown = this.#drawn.some((arrow) => JSON.stringify(arrow) === JSON.stringify(stroke));
    this.#drawn = isKnown ? this.#others(stroke) : [...this.#others(stroke), stroke];
  }

  clear() {
    this.#drawn = [];
  }

  /** @param {Arrow} arrow */
  #others({ squares }) {
    return this.#drawn.filter((other) => String(other.squares) !== String(squares));
  }
}
