// The list of a profile's studies, and the ways to begin one. Each form has an address of its own.

import { addressOf, leaveForm, redirectTo } from "./address.js";
import { confirmThen, dialog } from "./dialogs.js";
import { buttons, h, iconButton, redraw } from "./dom.js";
import { positionEditor } from "./editor.js";
import { diagram } from "./flat.js";
import { act, analyse, exportStudy, sendFiles } from "./session.js";

/** A longer text is no single game, and goes the way of a file. */
const MAX_PASTED_CHARS = 40_000;

/** @param {StudyRow} study */
function row({ id, title, details, fen }) {
  const remove = () =>
    confirmThen("Remove this study?", `${title} is removed for good.`, "Remove", () =>
      act({ do: "remove_study", study: id }),
    );
  const words = h("span", {}, h("strong", {}, title), h("small", { class: "quiet" }, details));
  return h(
    "li",
    {},
    h("a", { class: "row", href: addressOf({ at: "study", id }) }, diagram(fen), words),
    iconButton("download", `Export ${title}`, () => exportStudy(id)),
    iconButton("remove", `Remove ${title}`, remove),
  );
}

/** @param {StudyRow[]} rows */
function content(rows) {
  const words = "Try any moves with the engine and the coach, and see what people would play.";
  return [
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, "Analysis"), h("p", { class: "quiet" }, words)),
      buttons(
        h("button", { class: "primary", onclick: () => analyse({ kind: "text", text: "" }) }, "New board"),
        h("a", { class: "button", href: "#paste" }, "Paste FEN or PGN"),
        h("a", { class: "button", href: "#editor" }, "Set up a position"),
      ),
    ),
    h(
      "section",
      { class: "card" },
      h("h2", {}, "Your studies"),
      rows.length
        ? h("ul", { class: "rows" }, ...rows.map(row))
        : h(
            "p",
            { class: "quiet" },
            "Each board on which you make a move will be kept here. Any game has Analyse too.",
          ),
    ),
  ];
}

function pasteForm() {
  const input = h("textarea", {
    rows: 7,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "FEN or PGN",
    placeholder: "A FEN, a game in PGN, or an opening's name",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.length > MAX_PASTED_CHARS) sendFiles([new File([input.value], "Pasted games")]);
    else analyse({ kind: "text", text: input.value }, redirectTo);
  };
  return h("form", { class: "setup", onsubmit }, input, h("button", { class: "primary" }, "Analyse"));
}

const leaveDialog = () => leaveForm({ at: "studies" });

/** @returns {Page<{ rows: StudyRow[] }>} */
export function studiesPage() {
  const element = h("div", { class: "sheaf narrow" });
  /** @type {HTMLDialogElement | undefined} */
  let box;
  return {
    element,
    show: ({ rows }) => redraw(element, rows, () => content(rows)),
    showDialog({ form, fen }) {
      box = undefined;
      if (form === "paste") box = dialog("Paste FEN or PGN", pasteForm());
      if (form === "editor") box = dialog("Set up a position", positionEditor(fen));
      if (form === "position")
        analyse({ kind: "text", text: fen ?? "" }, redirectTo).then((reply) => reply || leaveDialog());
      box?.addEventListener("close", leaveDialog);
    },
    close: () => box?.remove(),
  };
}
