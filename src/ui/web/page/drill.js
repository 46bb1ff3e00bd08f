// Exercises: a second try at a game's mistakes, or practice.

import { act } from "./api.js";
import { Board, moveField } from "./board.js";
import { h, write } from "./dom.js";
import { viewSwitch } from "./game.js";
import { playSound } from "./sound.js";

/** @returns {Page} */
export function drillPage() {
  /** @type {Drill | undefined} */
  let drill;
  /** @param {string} text */
  const attempt = async (text) => {
    await act("attempt", { fen: drill?.picture.fen, text });
    // A wrong move is taken back, which may change nothing that the program would send.
    setTimeout(draw, 250);
    return true;
  };
  const [board, field] = [new Board(attempt), moveField(attempt)];
  const [heading, task, source] = [h("h1"), h("p", { class: "task" }), h("p", { class: "quiet" })];
  const feedback = h("p", { class: "feedback", role: "status" });
  const hint = h("button", { onclick: () => act("drill_hint") }, "Hint");
  const next = h("button", { onclick: () => act("drill_next", { fen: drill?.picture.fen }) });
  const leave = h("a", { class: "button" });
  const panel = h(
    "div",
    { class: "panel drill" },
    h("header", {}, heading, source),
    h("div", { class: "scroll" }, task, feedback, h("div", { class: "buttons" }, hint, next, leave)),
    h("footer", {}, h("div", { class: "stepper" }, viewSwitch(), field)),
  );

  function draw() {
    if (!drill) return;
    /** @type {Arrow[]} */
    const arrows = [];
    if (drill.played) arrows.push({ squares: drill.played, tone: "bad" });
    if (drill.arrow) arrows.push({ squares: drill.arrow, tone: "good" });
    board.show({ picture: drill.picture, near: drill.near, gestures: drill.gestures, arrows });
    const isOpen = drill.gestures.length > 0;
    write(heading, `${drill.is_retry ? "Retry" : "Practice"}: ${drill.progress}`);
    write(source, drill.source);
    write(task, drill.is_finished ? "That was the last." : drill.task);
    write(feedback, drill.feedback);
    feedback.classList.toggle("wrong", drill.is_wrong);
    hint.hidden = field.hidden = !isOpen;
    next.hidden = drill.is_finished;
    next.className = isOpen ? "" : "primary";
    write(next, isOpen ? "Show the solution" : "Next");
    leave.href = drill.is_retry ? "#game" : "#progress";
    write(leave, drill.is_retry ? "Back to the review" : "Back to your progress");
    if (document.activeElement === document.body && !isOpen) (drill.is_finished ? leave : next).focus();
  }

  return {
    element: h("div", { class: "table" }, h("div", { class: "stage" }, board.element), panel),
    update(state) {
      if (!state.drill) return location.replace("#progress");
      if (drill && state.drill.is_wrong && state.drill.feedback !== drill.feedback) playSound("wrong");
      else if (drill && state.drill.picture.fen !== drill.picture.fen) playSound("move");
      drill = state.drill;
      draw();
    },
    close: () => board.close(),
  };
}
