// The list of moves, with their variations.

import { h, redraw, repeating } from "./dom.js";
import { markOf } from "./findings.js";

/** @param {(index: number) => void} view */
export function moveList(view) {
  const element = repeating(h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 }));
  /** By their places in `nodes`. @type {Map<number, HTMLElement>} */
  const buttons = new Map();
  /** @type {HTMLElement | undefined} */
  let current;
  // On a phone the list is one row.
  const reveal = () =>
    element.scrollTo(
      (current?.offsetLeft ?? 0) - element.clientWidth / 2,
      (current?.offsetTop ?? 0) - element.clientHeight / 2,
    );
  new ResizeObserver(reveal).observe(element);

  /** @param {GameNode[]} nodes @param {number} index @param {boolean} isNumbered */
  function moveButton(nodes, index, isNumbered) {
    const [{ label, san }, mark] = [nodes[index], nodes[index].verdict?.mark];
    // The arrow keys step through the moves, so Tab need not.
    const button = h(
      "button",
      { tabindex: -1, onclick: () => view(index) },
      isNumbered ? `${label} ${san}` : san,
      markOf(mark),
    );
    buttons.set(index, button);
    return button;
  }

  /** @param {GameNode[]} nodes @param {number} first */
  function variation(nodes, first) {
    const line = h("div", { class: "variation" });
    let isResumed = true;
    for (let index = /** @type {number | null} */ (first); index !== null; index = nodes[index].next) {
      line.append(moveButton(nodes, index, isResumed || nodes[index].picture.turn === "black"));
      for (const other of nodes[index].variations) line.append(variation(nodes, other));
      isResumed = nodes[index].variations.length > 0;
    }
    return line;
  }

  /** @param {GameView} game */
  function list({ nodes, plies }) {
    buttons.clear();
    if (!plies) return [h("p", { class: "quiet" }, "The moves will be listed here.")];
    const cells = [];
    for (let index = 1; index <= plies; index++) {
      const { label, picture, variations } = nodes[index];
      const isBlacks = picture.turn === "white";
      const startsRow = !isBlacks || index === 1 || nodes[index - 1].variations.length > 0;
      if (startsRow) cells.push(h("span", { class: "number" }, parseInt(label)));
      if (startsRow && isBlacks) cells.push(h("span"));
      cells.push(moveButton(nodes, index, false), ...variations.map((first) => variation(nodes, first)));
    }
    return cells;
  }

  return {
    element,
    /** @param {GameView} game @param {number} index */
    show(game, index) {
      const moves = game.nodes.map(({ path, san, verdict }) => [path, san, verdict?.mark]);
      redraw(element, moves, () => list(game));
      const button = buttons.get(index);
      if (button === current) return;
      current?.removeAttribute("aria-current");
      button?.setAttribute("aria-current", "step");
      current = button;
      requestAnimationFrame(reveal);
    },
  };
}
