// Exercises: a second try at a game's mistakes, practice, puzzles, endgames and lines.

import { addressOf } from "./address.js";
import { Board, arrowsOf, moveField } from "./board.js";
import { buttons, h, write } from "./dom.js";
import { boardSwitch } from "./prefs.js";
import { act, analyse, isOnline } from "./session.js";
import { playSound } from "./sound.js";
import { stepper } from "./steps.js";

/** @type {Partial<Record<Place["at"], string>>} */
const WAYS_BACK = { game: "the review", job: "the plan", repertoire: "the repertoire", report: "the report" };

/** @returns {Page<DrillView>} */
export function drillPage() {
  /** Nothing is clicked before the first view. @type {DrillView} */
  let drill;
  /** The one of its steps that is looked at. @type {number | undefined} */
  let step;
  let isJudging = false;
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
  const playOn = h("button", { onclick: () => act({ do: "play_on", drill: drill.id }) }, "Play on");
  const leave = h("a", { class: "button" });

  const shownStep = () => step ?? drill.steps.findLastIndex(({ fen }) => fen === drill.picture.fen);
  /** @param {number} wanted */
  function look(wanted) {
    if (drill.steps[wanted]) step = wanted;
    drawBoard();
  }
  const steps = stepper({
    first: () => look(0),
    back: () => look(shownStep() - 1),
    on: () => look(shownStep() + 1),
    last: () => look(drill.steps.length - 1),
    aside() {},
    hasLines: () => false,
  });
  const panel = h(
    "div",
    { class: "panel drill" },
    h("header", {}, heading, task, feedback, buttons(hint, next, playOn, study, leave)),
    h("div", { class: "scroll" }, source, summary),
    h("footer", {}, h("div", { class: "stepper" }, boardSwitch(), field), steps.element),
  );
  const element = h("div", { class: "table alone" }, board.element, panel);

  function drawBoard() {
    const picture = drill.steps[step ?? -1] ?? drill.picture;
    const isAsLeft = picture.fen === drill.picture.fen;
    // After a wrong move, the arrow is its punishment.
    const arrows = drill.is_wrong
      ? arrowsOf(null, drill.arrow ?? drill.played)
      : arrowsOf(drill.arrow, drill.played);
    board.show({
      picture,
      near: drill.near,
      moves: isOnline() ? drill.legal_moves : [],
      premoves: [],
      isJudging,
      arrows: isAsLeft ? arrows : [],
      badge: isAsLeft && drill.is_solved && picture.last ? { square: picture.last[1], mark: "!" } : null,
    });
  }

  /** @param {boolean} isOpen whether a move is wanted */
  function showButtons(isOpen) {
    const { has_exercise, is_finished, back, path } = drill;
    hint.hidden = field.hidden = !isOpen;
    study.hidden = steps.element.hidden = isOpen || !has_exercise;
    playOn.hidden = !drill.can_play_on;
    next.hidden = is_finished || !has_exercise;
    next.className = isOpen ? "" : "primary";
    write(next, isOpen ? "Show the solution" : "Next");
    leave.href = addressOf(back, { at: path ?? undefined });
    write(leave, `Back to ${WAYS_BACK[back.at] ?? "training"}`);
    if (document.activeElement === document.body && !isOpen) (is_finished ? leave : next).focus();
  }

  return {
    element,
    show(latest, { is_busy }) {
      if (drill && latest.is_wrong && latest.feedback !== drill.feedback) playSound("wrong");
      else if (drill && latest.is_solved && !drill.is_solved) playSound("solved");
      else if (drill?.has_exercise && latest.picture.fen !== drill.picture.fen) playSound("move");
      if (latest.turn !== drill?.turn) step = undefined;
      [drill, isJudging] = [latest, is_busy && latest.legal_moves.length > 0];
      element.classList.toggle("bare", !drill.has_exercise);
      drawBoard();
      write(heading, drill.heading);
      write(source, drill.is_finished ? "" : drill.source);
      const ending = drill.has_exercise ? "That was the last." : drill.summary;
      write(task, drill.is_finished ? ending : drill.task);
      write(summary, drill.is_finished && drill.has_exercise ? drill.summary : "");
      write(feedback, isJudging ? "Thinking…" : drill.feedback);
      feedback.classList.toggle("wrong", drill.is_wrong && !isJudging);
      feedback.classList.toggle("solved", drill.is_solved);
      showButtons(drill.legal_moves.length > 0);
    },
    close: () => (board.close(), steps.close()),
  };
}
