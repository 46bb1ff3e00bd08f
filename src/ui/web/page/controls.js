// The buttons that act on a game: the two that are always at hand, those of its menu, and the answers to what is asked just now.

import { addressOf } from "./address.js";
import { ask } from "./dialogs.js";
import { buttons, h, redraw, repeating, tool, write } from "./dom.js";
import { opposite } from "./notation.js";
import { act } from "./session.js";

/** @param {GameView} game */
export function tournamentLink({ tournament: id }) {
  return id
    ? h("a", { class: "button", href: addressOf({ at: "tournament", id }) }, "Back to the tournament")
    : null;
}

/** @param {() => void} cancelPremove */
export function gameControls(cancelPremove) {
  /** @type {GameView} */
  let game;
  /** The question of resigning, and the state that it was asked in. @type {{ box: HTMLDialogElement, stakes: string } | undefined} */
  let question;

  const people = () => game.own_sides;
  const stakes = () => JSON.stringify([game.is_over, game.would_abort]);
  /** @param {Command} command */
  const send = (command, side = game.actor ?? game.near) =>
    act({ do: "play", game: game.id, turn: game.turn, side, command });
  /** @param {string} text */
  const move = (text) => send({ name: "move", text });

  function askToResign() {
    const [sides, aborts] = [people(), game.would_abort];
    /** @param {string} label @param {Color} side @returns {[string, () => unknown]} */
    const answer = (label, side) => [label, () => send({ name: "resign" }, side)];
    let box;
    if (sides.every((side) => aborts[side])) {
      box = ask("Abort this game?", "It will not count.", "Play on", [answer("Abort", sides[0])]);
    } else if (sides.length === 1) {
      box = ask("Resign this game?", "", "Play on", [answer("Resign", sides[0])]);
    } else {
      const answers = sides.map((side) =>
        answer(`${game.players[side].name} ${aborts[side] ? "aborts" : "resigns"}`, side),
      );
      box = ask("Who resigns?", "", "Play on", answers);
    }
    question = { box, stakes: stakes() };
  }

  function toggleAid() {
    const toggle = () => send({ name: "aid", is_on: !game.has_aid });
    if (game.has_aid || !game.is_rated) toggle();
    else
      ask("Show which pieces can be taken?", "The game will no longer be rated.", "Play on", [
        ["Show them", toggle],
      ]);
  }

  /** @param {Color} side the one that answers */
  function drawAnswers(side) {
    const { name } = game.players[side];
    const [yes, no] = people().length > 1 ? [`${name} accepts`, `${name} declines`] : ["Accept", "Decline"];
    return [
      h("button", { onclick: () => send({ name: "draw" }, side) }, yes),
      h("button", { onclick: () => send({ name: "decline_draw" }, side) }, no),
    ];
  }

  /** @param {boolean} isQuiet */
  function showPrompts(isQuiet) {
    const { id, warned, draw_offer: offer } = game;
    const offersMore = game.is_over && game.can_rematch && !isQuiet;
    const canReview = game.is_over && game.plies > 0 && !game.review && !game.is_reviewing;
    const offersReturn = game.is_over ? !isQuiet : !game.actor;
    redraw(prompts, [warned, offer, offersMore, offersReturn, canReview, game.can_join], () => [
      offersReturn && tournamentLink(game),
      game.can_join &&
        h("button", { class: "primary", onclick: () => act({ do: "join", game: id }) }, "Join"),
      warned && h("button", { onclick: () => move(warned.uci) }, "Play it anyway"),
      ...(offer ? drawAnswers(opposite(offer)) : []),
      offersMore && h("button", { onclick: () => act({ do: "rematch", game: id }) }, "Play again"),
      offersMore && h("a", { class: "button", href: "#cast" }, "Another opponent"),
      canReview && h("button", { onclick: () => act({ do: "review", game: id }) }, "Review"),
    ]);
  }

  const prompts = buttons();
  const undo = repeating(tool("undo", "Undo", () => (cancelPremove(), send({ name: "undo" }))));
  const redo = tool("redo", "Redo", () => send({ name: "redo" }));
  const hint = repeating(tool("hint", "Hint", () => send({ name: "hint" })));
  const tutor = tool("tutor", "Tutor", () => send({ name: "tutor", is_on: !game.has_tutor }));
  const aid = tool("aid", "Aid", toggleAid, "Aid: show which pieces can be taken");
  const draw = tool("draw", "Draw", () => send({ name: "draw" }));
  const resign = tool("resign", "Resign", askToResign);
  const tools = h("div", { class: "tools" }, undo, hint);
  const rarer = h("div", { class: "group" }, tutor, aid, redo, draw);
  const grave = h("div", { class: "group grave" }, resign);

  return {
    prompts,
    tools,
    rarer,
    grave,
    move,
    /** @param {GameView} next @param {boolean} isQuiet whether it holds back the offer of another game */
    show(next, isQuiet) {
      game = next;
      if (question?.stakes !== stakes()) question?.box.close();
      showPrompts(isQuiet);
      rarer.hidden = grave.hidden = game.is_over || !game.actor;
      tools.hidden = tutor.hidden = aid.hidden = redo.hidden = rarer.hidden || !game.allows_help;
      undo.disabled = !game.can_undo;
      redo.disabled = !game.can_redo;
      hint.disabled = !game.legal_moves.length;
      tutor.ariaPressed = String(game.has_tutor);
      aid.ariaPressed = String(game.has_aid);
      draw.disabled = game.draw_offer !== null;
      const onlyAborts = people().every((side) => game.would_abort[side]);
      write(resign.children[1], onlyAborts ? "Abort" : "Resign");
    },
    close: () => question?.box.close(),
  };
}
