// Beside the analysis board: the moves of someone's games, and those of the profile's repertoires.

import { addressOf } from "./address.js";
import { confirmThen } from "./dialogs.js";
import { buttons, h, redraw } from "./dom.js";
import { SIDE_NAMES, SIDES } from "./notation.js";
import { act, setCursor } from "./session.js";

/** @param {BranchRow} branch @param {PositionView} position @param {import("./findings.js").Play} play */
function row({ san, uci, games, results, score }, { moves }, play) {
  const known = moves.find((move) => move.uci === uci);
  const bar = h("span", {
    class: "bar",
    title: `${results[0]} won, ${results[1]} drawn, ${results[2]} lost`,
  });
  ["won", "drawn", "lost"].forEach(
    (name, index) => (bar.appendChild(h("i", { class: name })).style.flex = String(results[index])),
  );
  return h(
    "tr",
    { onclick: () => play([uci]) },
    h("th", { scope: "row" }, h("button", {}, san)),
    h("td", {}, games),
    h("td", {}, score === null ? "-" : `${score}%`, bar),
    h("td", {}, known?.score ?? "…"),
    h("td", {}, known?.share_text ?? "…"),
  );
}

/** @param {Color} side @param {RepertoireHere} here @param {string} line */
function repertoire(side, { has_line, moves }, line) {
  /** @param {"add" | "remove"} name */
  const change = (name) => act({ do: "change_repertoire", side, change: { name, line } });
  const remove = () =>
    moves.length
      ? confirmThen("Remove this move?", "All that follows it leaves the repertoire too.", "Remove", () =>
          change("remove"),
        )
      : change("remove");
  const name = h("a", { href: addressOf({ at: "repertoire", side }) }, `${SIDE_NAMES[side]} repertoire`);
  const state = moves.length ? moves.join(", ") : has_line ? "it ends here" : "nothing here";
  const button = h(
    "button",
    { onclick: has_line ? remove : () => change("add") },
    has_line ? "Remove" : "Add this line",
  );
  return h("div", { class: "kept" }, h("span", {}, name, `: ${state}`), line && buttons(button));
}

/** @param {import("./findings.js").Play} play */
export function bookPane(play) {
  const whose = h("select", { "aria-label": "Whose games" });
  whose.onchange = () => setCursor({ tree: whose.value });
  const [branches, kept] = [h("div"), h("div")];
  const headings = ["Move", "Games", "Their score", "Engine", "People"];
  return {
    element: h("section", { class: "people book", "aria-label": "Openings" }, whose, branches, kept),
    /** @param {StudyView} study @param {PositionView} position */
    show({ trees }, position) {
      const { book, line } = position;
      whose.hidden = !trees.length;
      redraw(whose, trees, () => trees.map(([value, name]) => h("option", { value }, name)));
      if (whose.value !== book?.tree) whose.value = book?.tree ?? "";
      const known = book?.branches.map(({ uci }) => position.moves.find((move) => move.uci === uci));
      redraw(
        branches,
        [book?.tree, book?.branches, known?.map((move) => [move?.score, move?.share_text])],
        () => {
          if (!book?.tree)
            return [h("p", { class: "quiet" }, "Import games, and their moves will be counted here.")];
          if (!book.branches.length)
            return [h("p", { class: "quiet" }, "None of these games goes on from here.")];
          const names = headings.map((text) =>
            book.tree?.startsWith(":") ? text.replace("Their", "Your") : text,
          );
          const head = h("thead", {}, h("tr", {}, ...names.map((text) => h("th", { scope: "col" }, text))));
          return [
            h(
              "table",
              {},
              head,
              h("tbody", {}, ...book.branches.map((branch) => row(branch, position, play))),
            ),
          ];
        },
      );
      const both = book?.repertoires;
      redraw(kept, [both, line], () => (both ? SIDES.map((side) => repertoire(side, both[side], line)) : []));
    },
  };
}
