// Sets up a position. The program says whether it can be used.

import { amendAddress, formAddress, redirectTo } from "./address.js";
import { call } from "./api.js";
import { buttons, choice, figurine, fill, h, icon, repeating, write } from "./dom.js";
import { flatView } from "./flat.js";
import { ROLES, SIDE_NAMES, opposite, readPieces, sideOf, turnOf, writePieces } from "./notation.js";
import { analyse } from "./session.js";

const USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const BARE_KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
const [HAND, BIN] = ["hand", "remove"];
/** The right that each letter of a FEN stands for, with the usual squares of its king and rook. */
const RIGHTS = [
  ["K", "White O-O", "e1", "h1"],
  ["Q", "White O-O-O", "e1", "a1"],
  ["k", "Black O-O", "e8", "h8"],
  ["q", "Black O-O-O", "e8", "a8"],
];

/** @param {(held: string) => void} choose */
function palette(choose) {
  const all = [HAND, ..."KQRBNP", BIN, ..."kqrbnp"].map((held) => {
    const isPiece = held.length === 1;
    const tool = held === HAND ? "Move pieces" : "Take pieces off";
    const label = isPiece ? `${SIDE_NAMES[sideOf(held)]} ${ROLES[held.toLowerCase()]}` : tool;
    const attributes = { type: "button", class: "tool", title: label, "aria-label": label };
    const button = h("button", attributes, isPiece ? figurine(held) : icon(held));
    button.ariaPressed = String(held === HAND);
    button.onclick = () => {
      for (const other of all) other.ariaPressed = String(other === button);
      choose(held);
    };
    return button;
  });
  return repeating(h("div", { class: "palette", role: "group", "aria-label": "Pieces" }, ...all));
}

/** @param {string} start */
export function positionEditor(start = USUAL) {
  const view = flatView();
  const input = h("input", { "aria-label": "FEN", autocomplete: "off", spellcheck: "false", maxlength: 120 });
  const [turns, problem] = [h("div"), h("p", { class: "problem", role: "status" })];
  const boxes = RIGHTS.map(() => h("input", { type: "checkbox", onchange: () => change() }));
  const submit = h("button", { class: "primary" }, "Analyse");
  let [pieces, turn, held] = [readPieces(start), turnOf(start), HAND];
  /** @type {Color} */
  let near = "white";
  /** The square of the piece that is being moved. @type {string | null} */
  let from = null;

  function draw() {
    view.draw({ pieces, near, marks: from ? [[from, "selected"]] : [], arrows: [], badge: null });
    const usual = readPieces(USUAL);
    for (const [place, [, , ...squares]] of RIGHTS.entries())
      boxes[place].disabled = squares.some((square) => pieces.get(square) !== usual.get(square));
  }

  async function check() {
    const text = input.value;
    amendAddress(formAddress("editor", text));
    const answer = await call({ do: "find_moves", fen: text });
    if (text !== input.value) return;
    write(problem, "refusal" in answer ? answer.refusal.replace("That FEN", "This position") : "");
  }

  function change() {
    draw();
    const rights = RIGHTS.filter((_, place) => boxes[place].checked && !boxes[place].disabled);
    input.value = `${writePieces(pieces)} ${turn[0]} ${rights.map(([letter]) => letter).join("") || "-"} - 0 1`;
    check();
  }

  /** @param {string} fen */
  function load(fen) {
    const known = [...readPieces(fen)].filter(([square, letter]) =>
      /^[a-h][1-8][kqrbnp]$/i.test(square + letter),
    );
    [pieces, turn, from] = [new Map(known), turnOf(fen), null];
    if (input.value !== fen) input.value = fen;
    for (const [place, [letter]] of RIGHTS.entries())
      boxes[place].checked = fen.split(" ")[2]?.includes(letter);
    fill(
      turns,
      choice("To move", SIDE_NAMES, turn, (side) => ((turn = side), change())),
    );
    draw();
    check();
  }

  /** Puts a piece down; off the board, it is gone. @param {string | null} to @param {string | undefined} letter */
  function put(to, letter) {
    pieces = new Map(pieces);
    pieces.delete(from ?? to ?? "");
    if (to && letter) pieces.set(to, letter);
    from = null;
    change();
  }

  const board = h("div", { class: "board" }, view.element);
  board.onpointerdown = (event) => {
    const square = view.squareAt(event);
    if (!square) return;
    board.setPointerCapture(event.pointerId);
    // A side has one king, so putting it down moves it.
    if (/^k$/i.test(held)) from = [...pieces.keys()].find((at) => pieces.get(at) === held) ?? null;
    if (from && held !== HAND) put(square, held);
    else if (held !== HAND) put(square, held === BIN || pieces.get(square) === held ? undefined : held);
    else if (from) put(square, pieces.get(from));
    else if (pieces.has(square)) ((from = square), draw());
  };
  board.onpointermove = (event) => from && event.buttons && view.carry(from, event);
  board.onpointerup = (event) => {
    if (from && view.squareAt(event) !== from) put(view.squareAt(event), pieces.get(from));
    view.putDown();
  };
  board.onpointercancel = view.putDown;
  input.oninput = () => load(input.value);
  load(start);

  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => h("button", { type: "button", onclick }, label);
  /** @param {Event} event */
  const onsubmit = (event) => (
    event.preventDefault(),
    analyse({ kind: "text", text: input.value }, redirectTo)
  );
  const rights = RIGHTS.map(([, label], place) => h("label", { class: "check" }, boxes[place], label));
  const rest = h(
    "div",
    { class: "setup" },
    palette((next) => (([held, from] = [next, null]), draw())),
    problem,
    buttons(
      button("Clear", () => load(BARE_KINGS)),
      button("Usual start", () => load(USUAL)),
      button("Flip", () => ((near = opposite(near)), draw())),
    ),
    turns,
    h("div", { class: "pair", role: "group", "aria-label": "Castling" }, ...rights),
    input,
    h("div", { class: "submit" }, submit),
  );
  return h("form", { class: "editor", onsubmit }, board, rest);
}
