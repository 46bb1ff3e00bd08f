// How the profile likes the page. The program keeps it.

import { byId, onDemand, tool } from "./dom.js";
import { act } from "./session.js";

/** @type {Preferences} */
const DEFAULTS = {
  scheme: "auto",
  squares: "wood",
  board: "flat",
  pieces: "classic",
  piece_colors: "ivory",
  has_plain_kings: false,
  has_plain_captures: false,
  is_muted: false,
  form: null,
};
/** What earlier releases kept in the browser. */
const OLD_KEYS = ["scheme", "squares", "view", "sound"];

let current = DEFAULTS;
/** While a change is on its way, views still hold what was before it. */
let unsaved = 0;
let hasTakenOver = false;

export function preferences() {
  return current;
}

/** Every piece on the page is drawn through these six. */
async function choosePieces() {
  if (current.pieces !== "classic" && !(await onDemand(import("./sets.js")))) return;
  for (const role of "pnbrqk") {
    const id = `${current.pieces}-${role}`;
    byId(`man-${role}`).setAttribute("href", document.getElementById(id) ? `#${id}` : `#piece-${role}`);
  }
}

/** @param {Preferences} next */
function apply(next) {
  const isChanged = JSON.stringify(next) !== JSON.stringify(current);
  const hasOtherPieces = next.pieces !== current.pieces;
  current = next;
  if (hasOtherPieces) choosePieces();
  const { scheme, squares, piece_colors: pieceColors } = next;
  Object.assign(document.documentElement.dataset, { scheme, squares, pieceColors });
  if (sessionStorage.getItem("last-scheme") !== next.scheme) {
    for (const storage of [sessionStorage, localStorage]) storage.setItem("last-scheme", next.scheme);
  }
  if (!isChanged) return;
  for (const button of document.querySelectorAll(".board-switch")) button.ariaPressed = String(isSolid());
  dispatchEvent(new Event("preferences"));
}

/** Whether it was saved. @param {Partial<Preferences>} change */
export async function prefer(change) {
  apply({ ...current, ...change });
  unsaved++;
  const reply = await act({ do: "set_preferences", preferences: current });
  unsaved--;
  return reply !== null;
}

/** @returns {Preferences} */
function oldPreferences() {
  const [scheme, squares, view, sound] = OLD_KEYS.map((key) => localStorage.getItem(key));
  return {
    ...DEFAULTS,
    scheme: scheme === "light" || scheme === "dark" ? scheme : "auto",
    squares: squares === "forest" || squares === "ocean" || squares === "slate" ? squares : "wood",
    board: view === "3d" ? view : "flat",
    is_muted: sound === "off",
  };
}

/** @param {AppView} view */
export async function adoptPreferences(view) {
  if (unsaved) return;
  if (view.preferences || hasTakenOver || !OLD_KEYS.some((key) => localStorage.getItem(key)))
    return apply(view.preferences ?? DEFAULTS);
  hasTakenOver = true;
  if (await prefer(oldPreferences())) OLD_KEYS.forEach((key) => localStorage.removeItem(key));
}

export function isSolid() {
  return current.board === "3d";
}

/** The switch between the flat board and the one in 3D. */
export function boardSwitch() {
  const button = tool("cube", "3D", () => prefer({ board: isSolid() ? "flat" : "3d" }));
  button.classList.add("board-switch");
  button.ariaPressed = String(isSolid());
  return button;
}
