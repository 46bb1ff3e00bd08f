// A board to play on: turns clicks, drags and keys into moves, whichever view draws it.

import { announce, fill, h, hideToast, onDemand, toast } from "./dom.js";
import { flatView } from "./flat.js";
import { ROLES, SIDE_NAMES, cellOf, readPieces, sideOf, squareOf } from "./notation.js";
import { isSolid, prefer } from "./prefs.js";
import { promotionChoice } from "./promotion.js";
import { act } from "./session.js";
import { Sketch } from "./sketch.js";

/** A press that travels fewer pixels is a click. */
const DRAG_PIXELS = 5;
/** A piece stays on its square until it has been carried this share of the board's width. */
const SLIP_SHARE = 1 / 32;
/** In 3D a far pawn's head is nearer than that to the square ahead, and a mouse slips less than a finger. */
const SOLID_SLIP_SHARE = 1 / 64;
/** A browser that has lost its graphics needs a moment to start them again. */
const RECOVERY_MS = 300;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Showing
 * @property {Picture} picture
 * @property {Color} near the side at the bottom
 * @property {LegalMove[]} moves those that may be made now
 * @property {Squares[]} premoves those that may be chosen in advance
 * @property {boolean} isJudging whether the program is still making up its mind about a move
 * @property {Arrow[]} arrows
 * @property {Scene["badge"]} badge
 * @property {Scene["figures"]} [figures]
 */

/**
 * @typedef {object} Grip
 * @property {number[]} start
 * @property {number[]} last
 * @property {string | null} square that of the piece in the hand
 * @property {boolean} wasSelected
 * @property {boolean} hasMoved
 * @property {boolean} hasLeft
 */

/** @param {Event} event */
const isOnButton = ({ target }) => target instanceof Element && target.closest("button") !== null;

export class Board {
  /** @type {Showing | undefined} */ #showing;
  /** @type {Map<string, string>} */ #pieces = new Map();
  /** @type {BoardView} */ #view = flatView();
  /** @type {string | null} */ #selected = null;
  /** Where the chosen piece would go if it were put down now. @type {string | null} */ #aim = null;
  /** @type {string | null} */ #cursor = null;
  /** @type {Squares | null} */ #premove = null;
  /** A move that is shown before the program has made it. @type {{ move: LegalMove, isAnswered: boolean } | null} */
  #sent = null;
  /** @type {Grip | null} */ #grip = null;
  /** @type {{ move: LegalMove, choice: ReturnType<typeof promotionChoice> } | null} */ #promotion = null;
  #sketch = new Sketch();
  /** After the pointer was used, the arrow keys are left to the page. */
  #takesArrows = true;
  #isSolid = false;
  #recovery = 0;
  #isClosed = false;
  #submit;
  #restyle = () => (this.#isSolid === isSolid() ? this.#draw() : this.#makeView());

  /** @param {(uci: string) => Promise<unknown>} submit resolves when the program has answered */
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
    element.addEventListener("pointercancel", () => (this.#sketch.finish(false), this.cancel()));
    element.addEventListener("pointerleave", () => this.#aimAt(null));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("keyup", (event) => (this.#takesArrows ||= event.key === "Tab"));
    // The click that follows a tap would land on the choice of promotions.
    element.addEventListener(
      "touchend",
      (event) => this.#promotion && event.cancelable && !isOnButton(event) && event.preventDefault(),
    );
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      // A finger that rests on a piece asks for the menu too.
      if (event.button === 2 && this.#grip) this.cancel();
    });
    element.addEventListener("blur", () => ((this.#cursor = null), this.#draw()));
    addEventListener("preferences", this.#restyle);
    this.#restyle();
  }

  close() {
    this.#isClosed = true;
    removeEventListener("preferences", this.#restyle);
    clearTimeout(this.#recovery);
    this.#view.close?.();
  }

  /** Forgets the premove, the piece in the hand, and a promotion that is not yet chosen. */
  cancel() {
    this.#closePromotion();
    this.#grip = this.#selected = this.#premove = null;
    this.#view.putDown();
    this.#draw();
  }

  /** @param {Showing} showing */
  show(showing) {
    const hasMovedOn = showing.picture.fen !== this.#showing?.picture.fen;
    const isTurned = showing.near !== this.#showing?.near;
    // What was drawn while the opponent thought outlasts the reply.
    if (hasMovedOn && !(this.#showing?.premoves.length && showing.moves.length)) this.#sketch.clear();
    this.#showing = showing;
    if (hasMovedOn || isTurned || !showing.moves.length) this.#closePromotion();
    if (hasMovedOn || (this.#sent?.isAnswered && !showing.isJudging)) this.#sent = null;
    if (!this.#sent) this.#pieces = readPieces(showing.picture.fen);
    if (this.#selected && !this.#isOwn(this.#selected)) this.#selected = null;
    const premove = this.#premove;
    if (!showing.premoves.length) this.#premove = null;
    this.#draw();
    if (premove && !this.#premove) this.#attempt(...premove, true);
  }

  async #makeView() {
    this.element.ariaBusy = "true";
    const code = isSolid() ? await onDemand(import("./solid.js")) : null;
    this.element.ariaBusy = null;
    if (this.#isClosed) return;
    clearTimeout(this.#recovery);
    const recover = () => (this.#recovery = setTimeout(() => this.#makeView(), RECOVERY_MS));
    const solid = code && isSolid() ? code.solidView(recover) : null;
    this.#closePromotion();
    this.#view.close?.();
    [this.#view, this.#isSolid] = [solid ?? flatView(), solid !== null];
    fill(this.element, this.#view.element);
    this.#draw();
    if (code && isSolid() && !solid) {
      toast("This browser has no WebGL, so the board stays flat.");
      prefer({ board: "flat" });
    }
  }

  /** The squares that the chosen piece may go to, now or in advance. */
  #targets() {
    const { moves = [], premoves = [] } = this.#showing ?? {};
    const all = [...moves.map(({ from, to }) => [from, to]), ...premoves];
    return new Set(all.filter(([from]) => from === this.#selected).map(([, to]) => to));
  }

  #draw() {
    if (!this.#showing) return;
    const { picture, near, arrows, badge, figures } = this.#showing;
    const [sent, targets] = [this.#sent?.move, this.#targets()];
    /** @type {Scene["marks"]} */
    const marks = [];
    for (const square of sent ? [sent.from, sent.to] : (picture.last ?? [])) marks.push([square, "last"]);
    for (const square of this.#premove ?? []) marks.push([square, "premove"]);
    if (picture.check && !sent) marks.push([picture.check, "check"]);
    if (this.#selected) marks.push([this.#selected, "selected"]);
    for (const to of targets)
      marks.push([to, to === this.#aim ? "aim" : this.#pieces.has(to) ? "prey" : "target"]);
    if (this.#cursor) marks.push([this.#cursor, "cursor"]);
    this.#view.draw({
      pieces: this.#promotion ? this.#piecesAfter(this.#promotion.move) : this.#pieces,
      near,
      marks,
      isEarly: this.#showing.premoves.length > 0,
      arrows: [...(sent ? [] : arrows), ...this.#sketch.arrows],
      badge,
      figures,
    });
  }

  /** @param {LegalMove} move */
  #piecesAfter({ from, to }) {
    const pieces = new Map(this.#pieces).set(to, this.#pieces.get(from) ?? "");
    pieces.delete(from);
    return pieces;
  }

  /** Whether the square has a piece that the player may pick up. @param {string} square */
  #isOwn(square) {
    const { moves = [], premoves = [] } = this.#showing ?? {};
    const sideAt = (/** @type {string} */ at) => this.#pieces.has(at) && sideOf(this.#pieces.get(at) ?? "");
    const movers = [...moves.map(({ from }) => from), ...premoves.map(([from]) => from)];
    return !this.#sent && this.#pieces.has(square) && movers.some((from) => sideAt(from) === sideAt(square));
  }

  /** Picks a piece up, or puts the chosen one down. @param {string | null} square */
  #touch(square) {
    const [from, isTarget] = [this.#selected, this.#targets().has(square ?? "")];
    this.#selected = this.#premove = this.#aim = null;
    if (from && square && isTarget) {
      if (!this.#attempt(from, square, false)) this.#premove = [from, square];
    } else if (square && this.#isOwn(square)) {
      this.#selected = square;
    } else if (from && square) {
      this.#explain(from, square);
    }
    this.#draw();
  }

  /** Has the program say why a piece cannot go there. @param {string} from @param {string} to */
  #explain(from, to) {
    const { moves = [], picture } = this.#showing ?? {};
    const isMovers = sideOf(this.#pieces.get(from) ?? "") === picture?.turn;
    if (picture && moves.length && isMovers) act({ do: "explain_move", fen: picture.fen, from, to });
  }

  /** Whether these squares make a move. @param {string} from @param {string} to @param {boolean} isPremove */
  #attempt(from, to, isPremove) {
    const fitting = this.#showing?.moves.filter((move) => move.from === from && move.to === to) ?? [];
    if (!fitting.length) return false;
    if (fitting[0].is_promotion && !isPremove) this.#askPromotion(fitting);
    else this.#send(fitting.find(({ uci }) => uci[4] === "q") ?? fitting[0]);
    return true;
  }

  /** @param {LegalMove[]} moves */
  #askPromotion(moves) {
    const side = sideOf(this.#pieces.get(moves[0].from) ?? "");
    const choice = promotionChoice(side, this.#view.locate(moves[0].to), (role) => {
      this.#closePromotion();
      this.#send(moves.filter(({ uci }) => uci[4] === role)[0]);
    });
    this.#promotion = { move: moves[0], choice };
    this.element.append(choice.element);
    if (this.#cursor) choice.focus();
  }

  #closePromotion() {
    const element = this.#promotion?.choice.element;
    this.#promotion = null;
    if (element?.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    element?.remove();
  }

  /** @param {LegalMove} move */
  async #send(move) {
    const sent = { move, isAnswered: false };
    this.#sent = sent;
    hideToast();
    // Only the program knows where a castling king and rook end up.
    if (!move.is_castle) this.#pieces = this.#piecesAfter(move);
    this.#draw();
    await this.#submit(move.uci);
    sent.isAnswered = true;
    if (this.#sent === sent && this.#showing) this.show(this.#showing);
  }

  /** @param {string | null} square */
  #aimAt(square) {
    if (square === this.#aim) return;
    this.#aim = square;
    this.#draw();
  }

  /** A piece that is no target does not hide one behind it. @param {PointerEvent} event */
  #dropAt(event) {
    const [square, behind, targets] = [
      this.#view.squareAt(event),
      this.#view.groundAt(event),
      this.#targets(),
    ];
    return !targets.has(square ?? "") && targets.has(behind ?? "") ? behind : square;
  }

  /** Likewise, but a click on a piece of one's own picks that up. @param {PointerEvent} event */
  #clickAt(event) {
    const square = this.#view.squareAt(event);
    return square && this.#isOwn(square) ? square : this.#dropAt(event);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (isOnButton(event)) return;
    if (event.button === 2) return this.#pressRight(event);
    if (event.button !== 0 || !event.isPrimary || this.#promotion) return this.cancel();
    const square = this.#clickAt(event);
    const wasSelected = square !== null && square === this.#selected;
    [this.#cursor, this.#takesArrows] = [null, false];
    this.#touch(square);
    const [start, held] = [[event.clientX, event.clientY], square === this.#selected ? square : null];
    this.#grip = { start, last: start, square: held, wasSelected, hasMoved: false, hasLeft: false };
    this.element.setPointerCapture(event.pointerId);
  }

  /** It takes back what is under way, or else begins to draw. @param {PointerEvent} event */
  #pressRight(event) {
    const square = this.#view.squareAt(event);
    if (square && !this.#premove && !this.#promotion) {
      this.#sketch.begin(square, event);
      this.element.setPointerCapture(event.pointerId);
    }
    this.cancel();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (!event.isPrimary) return;
    if (this.#sketch.isDrawing) {
      if (this.#sketch.extend(this.#view.squareAt(event))) this.#draw();
      return;
    }
    if (!grip) return this.#aimAt(this.#selected && this.#clickAt(event));
    const distance = Math.hypot(event.clientX - grip.start[0], event.clientY - grip.start[1]);
    grip.hasMoved ||= distance > DRAG_PIXELS;
    const slip = this.#isSolid && event.pointerType === "mouse" ? SOLID_SLIP_SHARE : SLIP_SHARE;
    grip.hasLeft ||= distance > slip * this.element.clientWidth;
    if (!grip.hasMoved) return;
    if (grip.square) {
      this.#view.carry(grip.square, event);
      this.#aimAt(grip.hasLeft ? this.#dropAt(event) : null);
    } else {
      this.#view.orbit?.(event.clientX - grip.last[0], event.clientY - grip.last[1]);
    }
    grip.last = [event.clientX, event.clientY];
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const grip = this.#grip;
    this.#grip = null;
    if (this.#sketch.isDrawing) this.#sketch.finish(this.#view.squareAt(event) !== null);
    // Turning the 3D board rubs nothing out.
    else if (grip && (grip.square || !grip.hasMoved)) this.#sketch.clear();
    if (!grip?.square) return this.#draw();
    const square = grip.hasLeft ? this.#dropAt(event) : grip.square;
    const isTarget = this.#targets().has(square ?? "");
    if (square && square !== grip.square && !isTarget) this.#explain(grip.square, square);
    if (square !== grip.square) this.#touch(isTarget ? square : null);
    else if (grip.wasSelected) this.#touch(null);
    else this.#draw();
    this.#view.putDown();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#showing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target !== this.element && !this.#promotion) return;
    const [{ near, moves, premoves }, step] = [this.#showing, STEPS[event.key]];
    if (this.#promotion && event.key !== "Escape") {
      if (!this.#promotion.choice.press(event.key)) return;
    } else if (step && this.#takesArrows && moves.length + premoves.length > 0) {
      const [column, row] = this.#cursor ? cellOf(this.#cursor, near) : [4 - step[0], 6 - step[1]];
      this.#cursor = squareOf(column + step[0], row + step[1], near) ?? this.#cursor;
      this.#draw();
    } else if ((event.key === "Enter" || event.key === " ") && this.#cursor) {
      this.#touch(this.#cursor === this.#selected ? null : this.#cursor);
    } else if (event.key === "Escape") {
      this.#sketch.clear();
      this.cancel();
    } else {
      return;
    }
    event.preventDefault();
    if (event.key !== "Escape") event.stopPropagation();
    if (this.#cursor) announce(this.#describe(this.#cursor));
  }

  /** @param {string} square */
  #describe(square) {
    const letter = this.#pieces.get(square);
    const content = letter ? `${SIDE_NAMES[sideOf(letter)]} ${ROLES[letter.toLowerCase()]}` : "empty";
    const use =
      square === this.#selected ? ", picked up" : this.#targets().has(square) ? ", a legal move" : "";
    return `${square}, ${content}${use}`;
  }
}

/** A field to type a move into. @param {(text: string) => Promise<Reply | null>} submit */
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

/** Those that there are. @param {Squares | null | undefined} good @param {Squares | null | undefined} bad */
export function arrowsOf(good, bad) {
  /** @type {Arrow[]} */
  const arrows = [];
  if (bad) arrows.push({ squares: bad, tone: "bad" });
  if (good) arrows.push({ squares: good, tone: "good" });
  return arrows;
}
