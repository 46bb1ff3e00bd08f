// The list of moves.

import { fill, h } from "./dom.js";
import { MARKS } from "./notation.js";

/** @param {(ply: number) => void} view */
export function moveList(view) {
  const element = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  /** @type {HTMLElement[]} */
  let buttons = [];
  let listed = "-";

  /** @param {Game} game */
  function list({ snapshot, review }) {
    buttons = [];
    fill(element, !snapshot.moves.length && h("p", { class: "quiet" }, "The moves will be listed here."));
    for (const [ply, { label, san }] of snapshot.moves.entries()) {
      const isBlack = label.endsWith("...");
      if (!isBlack || ply === 0) element.append(h("span", { class: "number" }, parseInt(label)));
      if (isBlack && ply === 0) element.append(h("span"));
      const mark = review?.moves[ply].mark ?? "";
      // The arrow keys step through the moves, so Tab need not.
      const button = h(
        "button",
        { tabindex: -1, onclick: () => view(ply + 1) },
        san,
        mark && h("b", { class: `mark ${MARKS[mark]}` }, mark),
      );
      buttons.push(element.appendChild(button));
    }
  }

  return {
    element,
    /** @param {Game} game @param {number} ply */
    show(game, ply) {
      const wanted = game.snapshot.moves.map((move) => move.label + move.san).join() + Boolean(game.review);
      if (wanted !== listed) list(game);
      listed = wanted;
      for (const [index, button] of buttons.entries()) button.ariaCurrent = index + 1 === ply ? "step" : null;
      requestAnimationFrame(
        () => (element.scrollTop = (buttons[ply - 1]?.offsetTop ?? 0) - element.clientHeight / 2),
      );
    },
  };
}
