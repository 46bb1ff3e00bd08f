// Exercises: a second try at a game's mistakes, or practice.

import { addressOf } from "./address.js";
import { Board, arrowsOf, moveField } from "./board.js";
import { buttons, h, write } from "./dom.js";
import { boardSwitch } from "./prefs.js";
import { act, analyse, isOnline } from "./session.js";
import { playSound } from "./sound.js";

/** @returns {Page<DrillView>} */
export function drillPage() {
  /** Nothing is clicked before the first view. @type {DrillView} */
  let drill;
  /** @param {DrillCommand} command */
  const send = (command) => act({ do: "drill", drill: drill.id, turn: drill.turn, command });
  /** @param {string} text */
  const attempt = (text) => send({ name: "move", text });
  const [board, field] = [new Board(attempt), moveField(attempt)];
  const [heading, task, source] = [h("h1"), h("p", { class: "task" }), h("p", { class: "quiet" })];
  const [feedback, summary] = [h("p", { class: "feedback", role: "status" }), h("p", { class: "quiet" })];
  const hint = h("button", { onclick: () => send({ name: "hint" }) }, "Hint");
  const next = h("button", { onclick: () => send({ name: "next" }) });
  const study = h("button", { onclick: () => analyse({ kind: "drill", id: drill.id }) }, "Analyse");
  const leave = h("a", { class: "button" });
  const panel = h(
    "div",
    { class: "panel drill" },
    h("header", {}, heading, task, feedback, buttons(hint, next, study, leave)),
    h("div", { class: "scroll" }, source, summary),
    h("footer", {}, h("div", { class: "stepper" }, boardSwitch(), field)),
  );

  /** @param {boolean} isOpen whether a move is wanted */
  function showButtons(isOpen) {
    hint.hidden = field.hidden = !isOpen;
    study.hidden = isOpen;
    next.hidden = drill.is_finished;
    next.className = isOpen ? "" : "primary";
    write(next, isOpen ? "Show the solution" : "Next");
    leave.href = drill.game ? addressOf({ at: "game", id: drill.game }, { at: drill.path }) : "#progress";
    write(leave, drill.game ? "Back to the review" : "Back to your progress");
    if (document.activeElement === document.body && !isOpen) (drill.is_finished ? leave : next).focus();
  }

  return {
    element: h("div", { class: "table alone" }, board.element, panel),
    show(latest) {
      if (drill && latest.is_wrong && latest.feedback !== drill.feedback) playSound("wrong");
      else if (drill && latest.picture.fen !== drill.picture.fen) playSound("move");
      drill = latest;
      board.show({
        picture: drill.picture,
        near: drill.near,
        moves: isOnline() ? drill.legal_moves : [],
        premoves: [],
        isJudging: false,
        arrows: arrowsOf(drill.arrow, drill.played),
        badge: null,
      });
      write(heading, `${drill.game ? "Retry" : "Practice"}: ${drill.progress}`);
      write(source, drill.source);
      write(task, drill.is_finished ? "That was the last." : drill.task);
      write(summary, drill.is_finished ? drill.summary : "");
      write(feedback, drill.feedback);
      feedback.classList.toggle("wrong", drill.is_wrong);
      showButtons(drill.legal_moves.length > 0);
    },
    close: () => board.close(),
  };
}
