// The page of a game.

import { act } from "./api.js";
import { Board, moveField } from "./board.js";
import { announce, confirmThen, download, fill, h, tool, write } from "./dom.js";
import { moveList } from "./moves.js";
import { SIDES, spoken } from "./notation.js";
import { savePicture } from "./picture.js";
import { playerBar, wordsOf } from "./players.js";
import { prefer, preference } from "./prefs.js";
import { reviewPanel } from "./review.js";
import { playSound } from "./sound.js";

/** @param {Game} game */
function status({ snapshot, gestures, pictures }) {
  const side = snapshot.players.findIndex((player) => player.is_to_move);
  if (side < 0) return snapshot.verdict ?? "";
  const [mover, check] = [snapshot.players[side], pictures.at(-1)?.check ? "Check! " : ""];
  if (!mover.is_person) return `${mover.name} is thinking…`;
  if (!gestures.length) return "The tutor is looking…";
  return check + (snapshot.players[1 - side].is_person ? `${SIDES[side]} to move` : "Your move");
}

/** @param {Game} game @param {number} ply @param {boolean} isLookingBack @returns {Arrow[]} */
function arrows(game, ply, isLookingBack) {
  const reviewed = isLookingBack ? game.review?.moves[ply - 1] : undefined;
  /** @type {[Squares | null | undefined, Arrow["tone"]][]} */
  const all = isLookingBack
    ? [
        [reviewed?.best, "good"],
        [reviewed?.refutation, "bad"],
      ]
    : [
        [game.hint, "good"],
        [game.warned?.squares, "bad"],
      ];
  return all.flatMap(([squares, tone]) => (squares ? [{ squares, tone }] : []));
}

/** Sounds and says what has changed. @param {Game} before @param {Game} game */
function signal(before, game) {
  const san = game.snapshot.moves.at(-1)?.san ?? "";
  if (game.turn !== before.turn && game.pictures.length > before.pictures.length) {
    playSound(/[+#]/.test(san) ? "check" : san.includes("x") ? "capture" : "move");
  }
  if (game.id === before.id && game.snapshot.verdict && !before.snapshot.verdict) playSound("end");
  if (game.announcement !== before.announcement) announce(spoken(game.announcement));
}

/** The switch between the flat board and the one in 3D. */
export function viewSwitch() {
  const button = tool("cube", "3D", () => prefer("view", preference("view") === "3d" ? "flat" : "3d"));
  const refresh = () => {
    button.ariaPressed = String(preference("view") === "3d");
    if (button.isConnected || !button.dataset.isShown)
      addEventListener("preferences", refresh, { once: true });
    button.dataset.isShown = "yes";
  };
  refresh();
  return button;
}

/** @returns {Page} */
export function gamePage() {
  /** @type {Game | undefined} */
  let game;
  /** The position that is looked back at. @type {number | null} */
  let viewing = null;
  let [isFlipped, heardAt] = [false, 0];

  const last = () => (game?.pictures.length ?? 1) - 1;
  const shown = () => viewing ?? last();
  const near = () => (game?.near ?? 0) ^ Number(isFlipped);
  /** @param {string} text */
  const move = (text) => act("move", { turn: game?.turn, text });
  /** @param {string} name */
  const command = (name) => () => act("command", { turn: game?.turn, name });
  /** @param {number} ply */
  const view = (ply) => {
    // In a review the last move has its notes too, and the summary is one step on.
    viewing = ply > last() || (ply === last() && !game?.review) ? null : Math.max(0, ply);
    draw();
    const played = game?.snapshot.moves[shown() - 1];
    announce(played ? spoken(`${played.label} ${played.san}`) : "The start");
  };

  const [board, bars, list, review] = [
    new Board(move),
    [playerBar(), playerBar()],
    moveList(view),
    reviewPanel(view),
  ];
  const [heading, opening, message] = [
    h("h1"),
    h("p", { class: "opening" }),
    h("p", { class: "message", role: "status" }),
  ];
  const [comments, field] = [h("p", { class: "comment" }), moveField(move)];
  const insist = h("button", { onclick: () => move(game?.warned?.uci ?? "") }, "Play it anyway");
  const again = h(
    "div",
    { class: "buttons" },
    h("button", { onclick: command("restart") }, "Play again"),
    h("a", { class: "button", href: "#cast" }, "Another opponent"),
  );
  const tools = {
    undo: tool("undo", "Undo", command("undo")),
    redo: tool("redo", "Redo", command("redo")),
    hint: tool("hint", "Hint", command("hint")),
    tutor: tool("tutor", "Tutor", command("tutor")),
    draw: tool("draw", "Draw", command("draw")),
    resign: tool("resign", "Resign", () => confirmThen("Resign this game?", "Resign", command("resign"))),
  };
  const extras = [
    tool("flip", "Flip", () => ((isFlipped = !isFlipped), draw())),
    viewSwitch(),
    tool("download", "PGN", () => download("game.pgn", `understudy-${game?.id}.pgn`)),
    tool("picture", "Picture", () => game && savePicture(game.pictures[shown()], near())),
  ];
  /** @type {Record<string, () => void>} */
  const steps = {
    Home: () => view(0),
    ArrowLeft: () => view(shown() - 1),
    ArrowRight: () => view(shown() + 1),
    End: () => view(Infinity),
  };
  const stepper = h(
    "div",
    { class: "stepper" },
    tool("first", "The start", steps.Home, false),
    tool("back", "Back a move", steps.ArrowLeft, false),
    tool("forward", "On a move", steps.ArrowRight, false),
    tool("last", "The end", steps.End, false),
    field,
  );
  const playTools = h("div", { class: "tools" }, ...Object.values(tools));
  const panel = h(
    "div",
    { class: "panel" },
    h("header", {}, heading, opening, message, insist, again),
    h("div", { class: "scroll" }, review.element, comments, list.element),
    h("footer", {}, stepper, playTools, h("div", { class: "tools" }, ...extras)),
  );
  const table = h(
    "div",
    { class: "table" },
    h("div", { class: "stage" }, bars[0].element, board.element, bars[1].element),
    panel,
  );
  const empty = h(
    "div",
    { class: "empty" },
    h("h1", {}, "No game yet"),
    h("a", { class: "button primary", href: "#cast" }, "Choose an opponent"),
  );
  const element = h("div");

  function draw() {
    if (!game) return;
    const [{ snapshot }, ply, isLookingBack] = [game, shown(), viewing !== null];
    const people = [0, 1].filter((side) => snapshot.players[side].is_person);
    const isWaiting = people.length === 1 && snapshot.players[1 - people[0]].is_to_move && !isLookingBack;
    const [picture, mark] = [game.pictures[ply], isLookingBack && game.review?.moves[ply - 1]?.mark];
    board.show({
      picture,
      near: near(),
      gestures: isLookingBack ? [] : game.gestures,
      waiting: isWaiting ? people[0] : undefined,
      arrows: arrows(game, ply, isLookingBack),
      badge: mark && picture.last ? { square: picture.last[1], mark } : null,
    });
    bars[0].show(game, 1 - near(), ply, heardAt);
    bars[1].show(game, near(), ply, heardAt);
    list.show(game, ply);
    review.show(game, ply, isLookingBack);

    const isOver = snapshot.verdict !== null;
    const claim = snapshot.claim && people.length ? `Draw claims a draw by ${snapshot.claim}.` : "";
    write(heading, status(game));
    write(opening, snapshot.opening ? `${snapshot.opening.name} (${snapshot.opening.eco})` : "");
    write(
      message,
      isOver
        ? game.review
          ? isLookingBack
            ? ""
            : (game.standing ?? "")
          : "Reviewing the game…"
        : game.message || claim,
    );
    const remarks = snapshot.moves[ply - 1]?.remarks ?? [];
    write(
      comments,
      remarks.filter((remark) => !snapshot.players.some((player) => wordsOf(player, remark))).join(" "),
    );
    insist.hidden = !game.warned;
    again.hidden = !isOver || isLookingBack;
    field.hidden = isOver || !people.length;
    playTools.hidden = !people.length || (isOver && isLookingBack);
    tools.hint.disabled = !game.gestures.length;
    tools.undo.disabled = !game.has_begun && !isOver;
    tools.draw.disabled = tools.resign.disabled = tools.tutor.disabled = tools.redo.disabled = isOver;
    tools.tutor.ariaPressed = String(game.has_tutor);
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const isTaken = event.target instanceof Element && event.target.closest("input, dialog");
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    steps[event.key]();
  }
  addEventListener("keydown", key);

  return {
    element,
    update(state) {
      const content = state.game ? table : empty;
      if (element.firstChild !== content) fill(element, content);
      if (!state.game) return;
      if (game) signal(game, state.game);
      // Looking back goes on while others move, and ends when it is the player's turn.
      const isWatching =
        state.game.id === game?.id &&
        state.game.pictures.length >= game.pictures.length &&
        !state.game.gestures.length;
      if (state.game.turn !== game?.turn && !isWatching) viewing = null;
      [game, heardAt] = [state.game, performance.now()];
      draw();
    },
    close() {
      removeEventListener("keydown", key);
      for (const part of [board, ...bars]) part.close();
    },
  };
}
