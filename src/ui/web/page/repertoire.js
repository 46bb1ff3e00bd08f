// One colour's repertoire: its lines and gaps, and what the profile's own games make of it.

import { addressOf } from "./address.js";
import { confirmThen } from "./dialogs.js";
import { buttons, card, counted, h, redraw } from "./dom.js";
import { SIDE_NAMES } from "./notation.js";
import { openingList } from "./plan.js";
import { act, analyse, chooseRepertoire, savePgn, setCursor } from "./session.js";
import { trainButton } from "./train.js";

/** @param {DepartureRow} row */
function departure({ id, label, at, is_own, sentence }) {
  const words = h("span", {}, h("strong", {}, label), h("small", { class: "quiet" }, sentence));
  const link = h(
    "a",
    { class: "row", href: addressOf({ at: "game", id }, { at }) },
    words,
    is_own && h("b", { class: "pill lost" }, "You left it"),
  );
  return h("li", {}, link);
}

/** @param {RepertoireView} view */
function content({ side, is_empty, sheet }) {
  /** @param {string} line */
  const open = (line) => (
    setCursor({ tree: `:${side}` }),
    analyse({ kind: "repertoire", side, line }, undefined, "Openings")
  );
  /** @param {RepertoireChange} change */
  const change = (change) => act({ do: "change_repertoire", side, change });
  const clear = () =>
    confirmThen("Empty this repertoire?", "All its lines go for good.", "Empty it", () =>
      change({ name: "clear" }),
    );
  /** @param {string} title @param {OpeningRow[] | undefined} rows @param {string} [words] */
  const part = (title, rows, words) =>
    !!rows?.length && card(title, words && h("p", { class: "quiet" }, words), openingList(rows, side, open));
  const count = sheet && counted(sheet.line_count, "line");
  const state = is_empty ? "It is empty. Add lines in any of these ways." : (count ?? "Looking through it…");
  const isCut = sheet && sheet.line_count > sheet.lines.length;
  return [
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, `Your openings as ${SIDE_NAMES[side]}`), h("p", { class: "quiet" }, state)),
      !is_empty &&
        buttons(
          trainButton("Drill the lines", { kind: "repertoire", side }, "primary"),
          h(
            "button",
            { onclick: () => savePgn({ do: "export_repertoire", side }, `${side}-repertoire`) },
            "Export",
          ),
          h("button", { onclick: clear }, "Empty"),
        ),
    ),
    buttons(
      h("button", { onclick: () => open("") }, "Add moves on the board"),
      h("button", { onclick: () => chooseRepertoire(side) }, "Add a PGN file"),
      sheet?.can_adopt &&
        h("button", { onclick: () => change({ name: "add_played" }) }, "Add what you usually play"),
    ),
    !sheet && is_empty && h("p", { class: "quiet", role: "status" }, "Looking through your games…"),
    part("Where your games go wrong", sheet?.wrong_turns),
    part("The likeliest gaps", sheet?.gaps),
    !!sheet?.departures.length &&
      card("Where your latest games left it", h("ul", { class: "rows" }, ...sheet.departures.map(departure))),
    part(
      "The lines",
      sheet?.lines,
      isCut
        ? `These are the ${sheet.lines.length} that you are likeliest to meet.`
        : "The likeliest come first.",
    ),
  ];
}

/** @returns {Page<RepertoireView>} */
export function repertoirePage() {
  const element = h("div", { class: "sheaf narrow" });
  let isDrawn = false;
  return {
    element,
    show(view) {
      isDrawn = view.sheet !== null;
      redraw(element, view, () => content(view));
    },
    isDrawn: () => isDrawn,
  };
}
