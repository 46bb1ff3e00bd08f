// What the engine and the coach have found: lines of moves, each of which can be gone to.

import { h, redraw, svg, write } from "./dom.js";
import { MARKS } from "./notation.js";

const ROWS = 3;
const LINE_NAMES = { bad: "Answer", good: "Better" };

/** @typedef {{ text: string, go: () => unknown, isCurrent?: boolean }} Step */
/** Plays moves from the position in view, or in place of its last move. @typedef {(moves: string[], isInstead?: boolean) => unknown} Play */

/** @param {string | undefined} mark */
export function markOf(mark, isNamed = false) {
  return mark && h("b", { class: `mark ${MARKS[mark]}` }, isNamed ? `${mark} ${MARKS[mark]}` : mark);
}

/** The key to an arrow on the board. @param {Arrow["tone"]} tone */
function arrowKey(tone) {
  const arrow = svg("path", { class: `arrow ${tone}`, d: "M0 4h9V0l7 6-7 6V8H0z" });
  return svg("svg", { class: "key", viewBox: "0 0 16 12", "aria-hidden": "true" }, arrow);
}

/** The arrow keys go on from its first move, so Tab need not. @param {Step[]} steps */
function stepButtons(steps) {
  return steps.map(({ text, go, isCurrent }, ply) =>
    h("button", { onclick: go, tabindex: ply > 0 && -1, "aria-current": isCurrent && "step" }, text),
  );
}

/** @param {LineMove[]} moves @param {Play} play */
function stepsOf(moves, play, isInstead = false) {
  const line = moves.map(({ uci }) => uci);
  return moves.map(({ text }, ply) => ({ text, go: () => play(line.slice(0, ply + 1), isInstead) }));
}

/** @param {LineMove[]} moves @param {Play} play */
export function lineButtons(moves, play) {
  return stepButtons(stepsOf(moves, play));
}

/** @param {"bad" | "good"} tone @param {Step[]} steps @param {boolean} hasArrow */
export function coachLine(tone, steps, hasArrow, label = LINE_NAMES[tone]) {
  const name = h("strong", {}, hasArrow && arrowKey(tone), `${label}:`);
  return steps.length > 0 && h("p", { class: "line" }, name, ...stepButtons(steps));
}

/** @param {Play} play */
export function engineLines(play) {
  const rows = Array.from({ length: ROWS }, () => h("p", { class: "line engine-line" }));
  const depth = h("span");
  const status = h("p", { class: "quiet depth" }, depth, h("span", {}, arrowKey("good"), "Best move"));
  return {
    element: h("section", { "aria-label": "Best lines" }, ...rows, status),
    /** @param {PositionView} position */
    show({ lines, is_deepening, ...position }) {
      for (const [place, row] of rows.entries()) {
        const line = lines[place];
        redraw(row, line ?? null, () =>
          line ? [h("strong", {}, line.score), ...lineButtons(line.moves, play)] : [],
        );
      }
      const reached = lines.length ? `Depth ${position.depth}${is_deepening ? ", going deeper…" : ""}` : "";
      write(depth, reached || (is_deepening ? "Thinking…" : position.status));
    },
  };
}

/** @param {PositionView} position @param {Play} play */
function explanation({ explained, line }, play) {
  if (!explained) {
    const words = line ? "The coach is looking…" : "Make any move, and the coach says why it works or fails.";
    return [h("p", { class: "quiet" }, words)];
  }
  return [
    h("h2", {}, explained.title, markOf(explained.mark, true)),
    h("p", {}, explained.sentence),
    coachLine("bad", stepsOf(explained.refutation, play), false),
    coachLine("good", stepsOf(explained.better, play, true), false, explained.mark ? undefined : "Or"),
  ];
}

/** What the coach makes of the last move. @param {Play} play */
export function coachNote(play) {
  const element = h("section", { class: "note", "aria-label": "Why not this move?", "aria-live": "polite" });
  return {
    element,
    /** @param {PositionView} position */
    show: (position) =>
      redraw(element, [position.explained, position.line], () => explanation(position, play)),
  };
}
