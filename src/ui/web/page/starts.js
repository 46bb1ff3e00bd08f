// The part of a form that says where a game starts: a list of openings to search, and a preview.

import { call } from "./api.js";
import { choice, h, redraw, repeating, write } from "./dom.js";
import { flatView } from "./flat.js";
import { readPieces } from "./notation.js";

/** Quick typing asks only once. */
const SETTLE_MS = 120;
/** @type {Record<string, string>} */
const KINDS = { usual: "Usual", opening: "Opening", chess960: "Chess960" };
/** @type {Record<Handicap, string>} */
const HANDICAPS = { pawn: "Pawn", knight: "Knight", bishop: "Bishop", rook: "Rook", queen: "Queen" };

/** @param {string} text */
async function findStarts(text) {
  const answer = await call({ do: "find_starts", text });
  if ("refusal" in answer) return { names: [], preview: null, problem: answer.refusal };
  return answer.reply.kind === "starts" ? answer.reply : null;
}

function previewPane() {
  const [board, title, moves] = [flatView(), h("strong"), h("span", { class: "quiet" })];
  const element = h("div", { class: "preview" }, board.element, h("p", { role: "status" }, title, moves));
  return {
    element,
    /** @param {StartsView} found */
    show({ preview, problem }) {
      /** @type {Scene["marks"]} */
      const marks = (preview?.picture.last ?? []).map((square) => [square, "last"]);
      const pieces = readPieces(preview?.picture.fen ?? "");
      board.draw({ pieces, near: "white", marks, arrows: [], badge: null });
      write(title, preview?.opening ?? "");
      write(moves, preview ? preview.moves : (problem ?? "Choose one from the list."));
    },
  };
}

/** @param {Pick<Setup, "start" | "is_chess960" | "handicap">} last @param {boolean} offersOdds */
export function startPicker(last, offersOdds) {
  let kind = last.is_chess960 ? "chess960" : last.start ? "opening" : "usual";
  if (offersOdds && last.handicap) kind = "odds";
  let handicap = last.handicap ?? "knight";
  const odds = choice(
    "Unrated: your opponent starts without a",
    HANDICAPS,
    handicap,
    (next) => (handicap = next),
  );
  let [timer, questions] = [0, 0];
  const input = h("input", {
    value: last.start,
    "aria-label": "Search the openings",
    placeholder: "A name, a code, moves or a FEN",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 1000,
  });
  const [list, preview] = [
    repeating(h("div", { class: "found", role: "group", "aria-label": "Openings", tabindex: 0 })),
    previewPane(),
  ];
  const finder = h("div", { class: "finder" }, input, list, preview.element);
  const rows = () => [...list.querySelectorAll("button")];

  /** @param {boolean} changesList */
  async function search(changesList) {
    const question = ++questions;
    const found = await findStarts(input.value);
    if (!found || question !== questions) return;
    preview.show(found);
    if (changesList) redraw(list, found.names, () => ((list.scrollTop = 0), found.names.map(row)));
    for (const one of rows()) one.ariaCurrent = one.textContent === input.value ? "true" : null;
  }

  /** The arrow keys go through the list, so Tab need not. @param {string} name */
  function row(name) {
    return h("button", { type: "button", tabindex: -1, onclick: () => pick(name) }, name);
  }

  /** @param {string} name */
  function pick(name) {
    clearTimeout(timer);
    input.value = name;
    search(false);
  }

  /** @param {string} next */
  function setKind(next) {
    kind = next;
    odds.hidden = kind !== "odds";
    finder.hidden = input.disabled = kind !== "opening";
    if (finder.hidden) return;
    finder.scrollIntoView({ block: "nearest" });
    search(true);
  }

  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, SETTLE_MS, true);
  };
  finder.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && rows()[rows().findIndex((one) => one.textContent === input.value) + step];
    if (!next) return;
    event.preventDefault();
    next.scrollIntoView({ block: "nearest" });
    pick(next.textContent ?? "");
  };
  setKind(kind);
  const kinds = choice("Start from", offersOdds ? { ...KINDS, odds: "Odds" } : KINDS, kind, setKind);
  return {
    element: h("div", { class: "field" }, kinds, finder, odds),
    chosen: () => ({
      start: kind === "opening" ? input.value : "",
      is_chess960: kind === "chess960",
      handicap: kind === "odds" ? handicap : null,
    }),
  };
}
