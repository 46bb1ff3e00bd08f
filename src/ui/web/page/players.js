// The bars above and below the board: who plays, what they have taken, their clock and their words.

import { emblem, figurine, fill, h, write } from "./dom.js";
import { SIDES } from "./notation.js";

const LOW_SECONDS = 20;

/** @param {number} seconds */
function clockFace(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(
    whole < 3600 ? 1 : 0,
  );
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** @param {Player} player */
export function portrait(player) {
  return emblem(player.is_person ? "person" : player.is_built_in ? player.name : "own");
}

/** What a personality said in a remark, if the remark is its own. @param {Player} player @param {string} remark */
export function wordsOf(player, remark) {
  const prefix = `${player.name}: `;
  return !player.is_person && remark.startsWith(prefix) ? remark.slice(prefix.length) : null;
}

export function playerBar() {
  const [face, name, taken] = [h("div"), h("strong"), h("span", { class: "captured" })];
  const [speech, clock] = [h("p", { class: "speech" }), h("span", { class: "clock", role: "timer" })];
  const element = h("div", { class: "player" }, face, h("div", { class: "who" }, name, taken), speech, clock);
  let timer = 0;

  /** @param {number} deadline @param {boolean} isRunning */
  function tick(deadline, isRunning) {
    const left = deadline - performance.now();
    write(clock, clockFace(left / 1000));
    clock.classList.toggle("low", left < 1000 * LOW_SECONDS);
    if (isRunning && left > 0) timer = setTimeout(tick, (left % 1000) + 5, deadline, true);
  }

  return {
    element,
    close: () => clearTimeout(timer),
    /** @param {Game} game @param {number} side @param {number} ply the position in view @param {number} heardAt when the game came */
    show(game, side, ply, heardAt) {
      const [player, picture] = [game.snapshot.players[side], game.pictures[ply]];
      fill(face, portrait(player));
      write(name, player.title);
      element.classList.toggle("to-move", player.is_to_move);
      element.classList.toggle("talks", !player.is_person);
      const lead = side ? -picture.lead : picture.lead;
      const men = [...picture.captured[side]].map((role) => figurine(side ? role : role.toLowerCase()));
      fill(
        taken,
        ...men,
        !men.length && player.name !== SIDES[side] && SIDES[side],
        lead > 0 && h("span", {}, `+${lead}`),
      );

      // Words stay up for a few moves, to be read.
      const recent = game.snapshot.moves.slice(Math.max(0, ply - 5), ply).flatMap((move) => move.remarks);
      const words = recent.map((remark) => wordsOf(player, remark)).findLast(Boolean) ?? "";
      write(speech, words);
      speech.hidden = !words;

      clearTimeout(timer);
      clock.hidden = player.seconds_left === null;
      const isRunning = player.is_to_move && game.is_clock_running;
      tick((isRunning ? heardAt : performance.now()) + 1000 * (player.seconds_left ?? 0), isRunning);
    },
  };
}
