// A player's bar: who plays, what they have taken, their clock and their words.

import { emblem, figurine, h, redraw, write } from "./dom.js";
import { ROLES, SIDE_NAMES } from "./notation.js";

/** One of each kind, with its number. @param {string} letters */
function capturedPieces(letters) {
  return [...new Set(letters)].map((letter) => {
    const count = letters.split(letter).length - 1;
    const label = `${ROLES[letter.toLowerCase()]}: ${count} taken`;
    return h(
      "span",
      { class: "kind", role: "img", "aria-label": label },
      figurine(letter),
      count > 1 && count,
    );
  });
}

/** @param {"near" | "far"} end of the board */
export function playerBar(end) {
  const [face, name, taken] = [h("div"), h("strong"), h("span", { class: "captured" })];
  const speech = h("p", { class: "speech" });
  const clock = h("span", { class: "clock", role: "timer", hidden: true });
  const who = h("div", { class: "who" }, name, taken);
  const element = h("div", { class: `player ${end}` }, face, who, speech, clock);
  /** @type {Color} */
  let side = "white";
  /** @type {Sides<ClockView> | null} */
  let clocks = null;

  function drawClock() {
    clock.hidden = !clocks;
    write(clock, clocks?.[side].face ?? "");
    clock.classList.toggle("low", clocks?.[side].is_low ?? false);
  }

  return {
    element,
    /** @param {GameView} game @param {Color} shownSide @param {number} index of the node in view */
    show(game, shownSide, index) {
      side = shownSide;
      const [player, node] = [game.players[side], game.nodes[index]];
      const [captured, lead] = [node.picture.captured[side], node.picture.lead[side]];
      redraw(face, [player.emblem, node.moods[side]], () => [emblem(player.emblem, node.moods[side])]);
      write(name, player.title);
      element.classList.toggle("to-move", player.is_to_move);
      element.classList.toggle("talks", player.emblem !== "person");
      redraw(taken, [side, captured, lead], () => [
        captured
          ? h("span", { class: "tray" }, ...capturedPieces(captured))
          : player.name !== SIDE_NAMES[side] && SIDE_NAMES[side],
        lead > 0 && h("span", {}, `+${lead}`),
      ]);
      write(speech, node.speech[side] ?? "");
      drawClock();
    },
    /** @param {Sides<ClockView> | null} next */
    showClock(next) {
      clocks = next;
      drawClock();
    },
  };
}
