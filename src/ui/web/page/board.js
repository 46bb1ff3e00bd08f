// A board to play on: turns clicks, drags and keys into moves, whichever view draws it.

import { announce, dialog, figurine, fill, h, toast } from "./dom.js";
import { flatView } from "./flat.js";
import { ROLES, SIDES, place, readPieces, sideOf, squareOf } from "./notation.js";
import { prefer, preference } from "./prefs.js";
import { solidView } from "./solid.js";

/** A press that travels fewer pixels is a click. */
const DRAG_PIXELS = 5;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Showing
 * @property {Picture} picture
 * @property {number} near the side at the bottom
 * @property {Gesture[]} gestures the moves that may be made now
 * @property {number} [waiting] the side that may choose its next move in advance
 * @property {Arrow[]} arrows
 * @property {Scene["badge"]} [badge]
 */

export class Board {
  /** @type {Showing | undefined} */ #showing;
  /** @type {Map<string, string>} */ #pieces = new Map();
  /** @type {View} */ #view = flatView();
  /** @type {string | null} */ #selected = null;
  /** @type {string | null} */ #cursor = null;
  /** @type {Squares | null} */ #premove = null;
  /** A move that is shown before the program has answered. @type {Gesture | null} */ #sent = null;
  /** @type {{ x: number, y: number, square: string | null, wasSelected: boolean, hasMoved: boolean } | null} */ #grip =
    null;
  #kind = "flat";
  #submit;
  #restyle = () => this.#chooseView();

  /** @param {(uci: string) => Promise<boolean>} submit resolves to whether the move was taken */
  constructor(submit) {
    this.#submit = submit;
    const label = "Chess board. The arrow keys move the cursor, and Enter picks a piece up or puts it down.";
    const element = (this.element = h(
      "div",
      { class: "board", tabindex: 0, role: "application", "aria-label": label },
      this.#view.element,
    ));
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", (event) => this.#release(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    // The click that follows a tap would land on the choice of promotions.
    element.addEventListener(
      "touchend",
      (event) => document.querySelector("dialog") && event.preventDefault(),
    );
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("blur", () => ((this.#cursor = null), this.#draw()));
    addEventListener("preferences", this.#restyle);
    this.#chooseView();
  }

  close() {
    removeEventListener("preferences", this.#restyle);
    this.#view.close?.();
  }

  /** @param {Showing} showing */
  show(showing) {
    const isAnswered = showing.picture.fen !== this.#showing?.picture.fen || showing.gestures.length > 0;
    this.#showing = showing;
    if (isAnswered) this.#sent = null;
    if (!this.#sent) this.#pieces = readPieces(showing.picture.fen);
    if (this.#selected && !this.#isOwn(this.#selected)) this.#selected = null;
    const premove = this.#premove;
    if (showing.waiting === undefined) this.#premove = null;
    this.#draw();
    if (premove && !this.#premove) this.#attempt(...premove, true);
  }

  #chooseView() {
    if (this.#kind !== preference("view")) {
      const view = preference("view") === "3d" ? solidView() : flatView();
      if (!view) {
        toast("This browser has no WebGL, so the board stays flat.");
        return prefer("view", "flat");
      }
      this.#view.close?.();
      [this.#view, this.#kind] = [view, preference("view")];
      fill(this.element, view.element);
    }
    this.#draw();
  }

  #draw() {
    if (!this.#showing) return;
    const { picture, near, gestures, arrows, badge = null } = this.#showing;
    const last = this.#sent ? [this.#sent.from, this.#sent.to] : (picture.last ?? []);
    /** @type {Scene["marks"]} */
    const marks = [];
    for (const square of last) marks.push([square, "last"]);
    for (const square of this.#premove ?? []) marks.push([square, "premove"]);
    if (picture.check && !this.#sent) marks.push([picture.check, "check"]);
    if (this.#selected) marks.push([this.#selected, "selected"]);
    for (const to of new Set(gestures.filter(({ from }) => from === this.#selected).map(({ to }) => to))) {
      marks.push([to, this.#pieces.has(to) ? "prey" : "target"]);
    }
    if (this.#cursor) marks.push([this.#cursor, "cursor"]);
    this.#view.draw({ pieces: this.#pieces, near, marks, arrows: this.#sent ? [] : arrows, badge });
  }

  /** Whether the square has a piece that the player may pick up. @param {string} square */
  #isOwn(square) {
    const [letter, first] = [this.#pieces.get(square), this.#showing?.gestures[0]];
    const mover = first && !this.#sent ? sideOf(this.#pieces.get(first.from) ?? "") : this.#showing?.waiting;
    return letter !== undefined && sideOf(letter) === mover;
  }

  /** Picks a piece up, or puts the chosen one down. @param {string | null} square */
  #touch(square) {
    const from = this.#selected;
    this.#selected = this.#premove = null;
    if (from && square && from !== square && this.#attempt(from, square, false)) return;
    if (square && this.#isOwn(square)) this.#selected = square;
    else if (from && square && this.#showing?.waiting !== undefined) this.#premove = [from, square];
    this.#draw();
  }

  /** Whether these squares make a move. @param {string} from @param {string} to @param {boolean} isPremove */
  #attempt(from, to, isPremove) {
    const fitting =
      this.#showing?.gestures.filter((gesture) => gesture.from === from && gesture.to === to) ?? [];
    if (!fitting.length || this.#sent) return false;
    if (fitting[0].is_promotion && !isPremove) this.#askPromotion(fitting);
    else this.#send(fitting.find(({ uci }) => uci[4] === "q") ?? fitting[0]);
    return true;
  }

  /** @param {Gesture[]} gestures */
  #askPromotion(gestures) {
    const isWhite = sideOf(this.#pieces.get(gestures[0].from) ?? "") === 0;
    const buttons = [..."qrbn"].map((role) => {
      const onclick = () => (box.close(), this.#send(gestures.filter(({ uci }) => uci[4] === role)[0]));
      return h("button", { onclick }, figurine(isWhite ? role.toUpperCase() : role), ROLES[role]);
    });
    const box = dialog("Promote to", h("div", { class: "promotion" }, ...buttons));
    this.#draw();
  }

  /** @param {Gesture} gesture */
  async #send(gesture) {
    this.#sent = gesture;
    // Only the program knows where a castling king and rook end up.
    if (!gesture.is_castle) {
      this.#pieces = new Map(this.#pieces).set(gesture.to, this.#pieces.get(gesture.from) ?? "");
      this.#pieces.delete(gesture.from);
    }
    this.#draw();
    if (!(await this.#submit(gesture.uci)) && this.#showing) this.show(this.#showing);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.target instanceof Element && event.target.closest("button")) return;
    const hasSelection = this.#selected !== null;
    const under = event.button === 0 ? this.#view.squareAt(event, false) : null;
    // A piece in front must not hide the square that the chosen one can go to.
    const behind = hasSelection && event.button === 0 ? this.#view.squareAt(event, true) : null;
    /** @param {string | null} to */
    const isTarget = (to) =>
      this.#showing?.gestures.some((gesture) => gesture.from === this.#selected && gesture.to === to);
    const square = !isTarget(under) && isTarget(behind) ? behind : under;
    const wasSelected = hasSelection && square === this.#selected;
    this.#cursor = null;
    this.#touch(square);
    const held = square === this.#selected ? square : null;
    this.#grip = { x: event.clientX, y: event.clientY, square: held, wasSelected, hasMoved: false };
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (!grip || !event.isPrimary) return;
    const [across, down] = [event.clientX - grip.x, event.clientY - grip.y];
    grip.hasMoved ||= Math.hypot(across, down) > DRAG_PIXELS;
    if (!grip.hasMoved) return;
    [grip.x, grip.y] = [event.clientX, event.clientY];
    if (grip.square) this.#view.carry(grip.square, event);
    else this.#view.orbit?.(across, down);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const grip = this.#grip;
    this.#grip = null;
    if (!grip?.square) return;
    const square = grip.hasMoved ? this.#view.squareAt(event, true) : grip.square;
    if (event.type === "pointercancel") this.#touch(null);
    else if (square !== grip.square) this.#touch(square);
    else if (grip.wasSelected) this.#touch(null);
    this.#view.carry(null, event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.target !== this.element) return;
    const [near, step] = [this.#showing?.near ?? 0, STEPS[event.key]];
    const canMove = Boolean(this.#showing?.gestures.length) || this.#showing?.waiting !== undefined;
    if (step && canMove) {
      const [column, row] = this.#cursor ? place(this.#cursor, near) : [4 - step[0], 6 - step[1]];
      this.#cursor = squareOf(column + step[0], row + step[1], near) ?? this.#cursor;
      this.#draw();
    } else if ((event.key === "Enter" || event.key === " ") && this.#cursor) {
      this.#touch(this.#cursor === this.#selected ? null : this.#cursor);
    } else if (event.key === "Escape") {
      this.#touch(null);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (this.#cursor) announce(this.#describe(this.#cursor));
  }

  /** @param {string} square */
  #describe(square) {
    const letter = this.#pieces.get(square);
    const isTarget = this.#showing?.gestures.some(({ from, to }) => from === this.#selected && to === square);
    const content = letter ? `${SIDES[sideOf(letter)]} ${ROLES[letter.toLowerCase()]}` : "empty";
    return `${square}, ${content}${square === this.#selected ? ", picked up" : isTarget ? ", a legal move" : ""}`;
  }
}

/** A field to type a move into. @param {(text: string) => Promise<boolean>} submit */
export function moveField(submit) {
  const input = h("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move: Nf3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 20,
  });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text && !(await submit(text))) input.value ||= text;
  };
  return h("form", { class: "typed", onsubmit }, input);
}
