// The card that comes up on the board as a game ends. The rest of the page stays in use.

import { tournamentLink } from "./controls.js";
import { buttons, crowns, emblem, fill, h, iconButton, redraw } from "./dom.js";
import { SIDES, cellOf } from "./notation.js";
import { act } from "./session.js";

/** @param {[number, number]} ratings */
function ratingChange([before, after]) {
  const change = after - before;
  const [text, tone] = change > 0 ? [`+${change}`, "won"] : change < 0 ? [`−${-change}`, "lost"] : ["±0", ""];
  return h(
    "p",
    { class: "rating" },
    "Your rating ",
    h("strong", {}, after),
    h("b", { class: `pill ${tone}` }, text),
  );
}

/** @param {GameView} game @param {OutcomeView} outcome */
function words({ players, standing, nodes, plies }, { headline, how, winner, ratings, crowns: won }) {
  // A character who has lost to a person is worth seeing.
  const sides = SIDES.filter(
    (side) => !winner || side === winner || (!players[side].is_person && players[winner].is_person),
  );
  const faces = sides.map((side) => emblem(players[side].emblem, nodes[plies].moods[side]));
  return [
    h("div", { class: "verdict" }, ...faces, h("div", {}, h("h2", {}, headline), h("p", {}, how))),
    won && h("p", { class: "quiet" }, crowns(won), ` ${won.text}`),
    ratings ? ratingChange(ratings) : standing && h("p", { class: "rating" }, "This game is unrated."),
  ];
}

/** @param {() => void} review @param {() => void} dismiss */
export function outcomeCard(review, dismiss) {
  const [text, actions] = [h("div"), buttons()];
  const element = h("section", { class: "outcome", "aria-label": "Result", hidden: true });
  fill(element, text, actions, iconButton("close", "Close", dismiss));

  return {
    element,
    /** @param {GameView} game @param {Color} near @param {boolean} isShown */
    show(game, near, isShown) {
      const { id, outcome, can_rematch: canRematch, plies } = game;
      element.hidden = !isShown || !outcome;
      if (!isShown || !outcome) return;
      // It keeps clear of where the game was decided.
      const { check, last } = game.nodes[plies].picture;
      element.classList.toggle("high", cellOf(check ?? last?.[1] ?? "a1", near)[1] > 3);
      element.dataset.fate = outcome.fate ?? "";
      redraw(text, outcome, () => words(game, outcome));
      redraw(actions, id, () => [
        plies > 0 && h("button", { class: "primary", onclick: review }, "Review"),
        canRematch && h("button", { onclick: () => act({ do: "rematch", game: id }) }, "Play again"),
        tournamentLink(game),
      ]);
    },
  };
}
