// The page of a game.

import { addressOf, amendAddress, isCurrent } from "./address.js";
import { call } from "./api.js";
import { Board, arrowsOf, moveField } from "./board.js";
import { gameControls } from "./controls.js";
import { ask, menu } from "./dialogs.js";
import { announce, h, icon, tool, toolLink, write } from "./dom.js";
import { moveList } from "./moves.js";
import { movesInWords, opposite, readPieces } from "./notation.js";
import { outcomeCard } from "./outcome.js";
import { savePicture } from "./picture.js";
import { playerBar } from "./players.js";
import { boardSwitch } from "./prefs.js";
import { reviewPanel } from "./review.js";
import { analyse, exportGames, isOnline } from "./session.js";
import { playSound } from "./sound.js";
import { stepper } from "./steps.js";

/** @type {Partial<Record<EventKind, Parameters<typeof playSound>[0]>>} */
const SOUNDS = { move: "move", capture: "capture", check: "check", ended: "end" };

/** @param {AidView | null} aid */
function circles(aid) {
  const red = (aid?.at_risk ?? []).flatMap((square) => arrowsOf(null, [square, square]));
  return [...red, ...(aid?.to_take ?? []).flatMap((square) => arrowsOf([square, square], null))];
}

/** @returns {Page<GameView>} */
export function gamePage() {
  /** Nothing is drawn or clicked before the first view. @type {GameView} */
  let game;
  /** The path of the position that is looked back at. @type {string | null} */
  let viewing = null;
  let [isFlipped, isBusy] = [false, false];
  /** Only a game that ends before one's eyes has its card. Review waits for a review that is under way. */
  let [showsOutcome, awaitsReview] = [false, false];
  /** @type {HTMLDialogElement | undefined} */
  let more;
  /** For positions of a finished game, by their FENs. @type {Map<string, LegalMove[]>} */
  const legal = new Map();

  /** The place in `nodes` of the position in view. */
  function shown() {
    const index = game.nodes.findIndex(({ path }) => path === viewing);
    return index < 0 ? game.plies : index;
  }

  /** @param {number | null} index null for the game as it stands */
  function view(index) {
    // In a review the last move has its notes too, and the summary is one step on.
    viewing = index === null || (index === game.plies && !game.review) ? null : game.nodes[index].path;
    showsOutcome = awaitsReview = false;
    /** @type {Place} */
    const place = { at: "game", id: game.id };
    if (game.is_over && isCurrent(place)) amendAddress(addressOf(place, { at: viewing ?? undefined }));
    draw();
    const { label, san } = game.nodes[shown()];
    announce(san ? movesInWords(`${label} ${san}`) : "The start");
  }

  /** Goes to another move that could be played in place of this one. @param {number} step */
  function changeLine(step) {
    const [index, { nodes }] = [shown(), game];
    const first = nodes.findIndex(
      (node, at) => (at === index && node.variations.length) || node.variations.includes(index),
    );
    if (first < 0) return;
    const lines = [first, ...nodes[first].variations];
    view(lines[lines.indexOf(index) + step] ?? index);
  }

  function dismissOutcome() {
    if (!showsOutcome) return;
    showsOutcome = false;
    draw();
  }

  /** The review begins at the start, with the story of the game. */
  function beginReview() {
    if (game.review) return view(0);
    awaitsReview = true;
    dismissOutcome();
  }

  /** Takes a position to the analysis board. @param {number} index @param {string[]} more moves to play there */
  function study(index = shown(), ...more) {
    for (let node = game.nodes[index]; node.previous !== null; node = game.nodes[node.previous])
      more.unshift(node.uci);
    return analyse({ kind: "game", id: game.id, line: more.join(" ") });
  }

  function askToStudy() {
    if (game.is_over || !game.is_rated) study();
    else
      ask("Analyse this game now?", "It will no longer be rated.", "Play on", [["Analyse", () => study()]]);
  }

  /** None until the program has answered. @param {number} index */
  function legalMoves(index) {
    const { fen } = game.nodes[index].picture;
    if (!legal.has(fen)) {
      legal.set(fen, []);
      call({ do: "find_moves", fen }).then((answer) => {
        if (!("reply" in answer) || answer.reply.kind !== "moves") return void legal.delete(fen);
        legal.set(fen, answer.reply.moves);
        if (panel.isConnected) draw();
      });
    }
    return legal.get(fen) ?? [];
  }

  /** Those that could follow the move in view, and those of other pieces in its place. @param {number} index */
  function movesToTry(index) {
    const { previous, picture } = game.nodes[index];
    const [pieces, others] = [readPieces(picture.fen), previous === null ? [] : legalMoves(previous)];
    return [...legalMoves(index), ...others.filter(({ from }) => pieces.has(from))];
  }

  /** @param {string} uci */
  function tryMove(uci) {
    const follows = legalMoves(shown()).some((move) => move.uci === uci);
    return study(follows ? shown() : (game.nodes[shown()].previous ?? 0), uci);
  }

  function stepBack() {
    const { previous, explains } = game.nodes[shown()];
    // From the start of one of the coach's lines, back to the move that it is about.
    view(explains !== null && game.nodes[previous ?? 0].explains === null ? explains : (previous ?? 0));
  }

  function openMenu() {
    const looks = h(
      "div",
      { class: "group" },
      (game.is_over || game.allows_help) && tool("analyse", "Analyse", askToStudy),
      tool("flip", "Flip", () => ((isFlipped = !isFlipped), draw())),
      boardSwitch(),
      tool("download", "PGN", () => exportGames(game.id)),
      tool("picture", "Picture", () => savePicture(game.nodes[shown()].picture, near())),
      game.tournament &&
        toolLink("crown", "Tournament", addressOf({ at: "tournament", id: game.tournament })),
      h("a", { class: "button tool leave", href: "#cast" }, icon("back"), "Opponents"),
    );
    more = menu("More", opener, controls.rarer, looks, controls.grave);
  }

  const near = () => (isFlipped ? opposite(game.near) : game.near);
  const controls = gameControls(() => board.cancel());
  const [board, field] = [
    new Board((uci) => (game.is_over ? tryMove(uci) : controls.move(uci))),
    moveField(controls.move),
  ];
  const [farBar, nearBar, list, review] = [
    playerBar("far"),
    playerBar("near"),
    moveList(view),
    reviewPanel(view, askToStudy),
  ];
  const outcome = outcomeCard(beginReview, dismissOutcome);
  board.element.addEventListener("pointerdown", dismissOutcome);
  const [heading, opening] = [h("h1"), h("p", { class: "opening" })];
  const [message, comments] = [h("p", { class: "message", role: "status" }), h("p", { class: "comment" })];
  const steps = stepper({
    first: () => view(0),
    back: stepBack,
    on: () => view(shown() === game.plies ? null : (game.nodes[shown()].next ?? shown())),
    last: () => view(null),
    aside: changeLine,
    hasLines: () => game.nodes.some(({ variations }) => variations.length),
    escape: dismissOutcome,
  });
  const opener = tool("more", "More", openMenu);
  opener.ariaHasPopup = "dialog";
  const panel = h(
    "div",
    { class: "panel" },
    h("header", {}, h("div", { class: "status" }, heading, opening), message, controls.prompts),
    h("div", { class: "scroll" }, h("div", { class: "notes" }, comments, review.element), list.element),
    field,
    h("footer", {}, controls.tools, steps.element, opener),
  );

  /** @param {Color} side @param {number} index */
  const figureOf = (side, index) => ({
    emblem: game.players[side].emblem,
    mood: game.nodes[index].moods[side],
  });

  function draw() {
    const [index, isLookingBack] = [shown(), viewing !== null];
    const { picture, verdict, comments: notes } = game.nodes[index];
    const [canMove, mark] = [!isLookingBack && isOnline(), isLookingBack && verdict?.mark];
    const canTry = game.is_over && !showsOutcome && isOnline();
    // First, since the board may play a premove at once.
    controls.show(game, isLookingBack || showsOutcome);
    board.show({
      picture,
      near: near(),
      moves: canTry ? movesToTry(index) : canMove ? game.legal_moves : [],
      premoves: canMove ? game.premoves : [],
      isJudging: canMove && isBusy && !game.is_over && !game.legal_moves.length,
      arrows: isLookingBack
        ? arrowsOf(verdict?.better?.arrow, verdict?.refutation?.arrow)
        : [...circles(game.aid), ...arrowsOf(game.hint, game.warned && [game.warned.from, game.warned.to])],
      badge: mark && picture.last ? { square: picture.last[1], mark } : null,
      figures: { white: figureOf("white", index), black: figureOf("black", index) },
    });
    farBar.show(game, opposite(near()), index);
    nearBar.show(game, near(), index);
    outcome.show(game, near(), showsOutcome);
    panel.classList.toggle("over", game.is_over);
    panel.classList.toggle("reviewing", isLookingBack && game.review !== null && game.is_over);
    list.show(game, game.nodes[index].explains ?? index);
    review.show(game, index, isLookingBack, near());
    write(heading, game.status);
    write(opening, game.opening ?? "");
    write(message, game.message || (isLookingBack || showsOutcome ? "" : (game.standing ?? "")));
    write(comments, notes.join(" "));
    field.hidden = game.is_over || !game.actor;
  }

  return {
    element: h(
      "div",
      { class: "table game" },
      farBar.element,
      board.element,
      outcome.element,
      nearBar.element,
      panel,
    ),
    show(next, { is_busy }) {
      const isTakenBack = next.plies < game?.plies;
      if (isTakenBack) board.cancel();
      // Looking back goes on while others move, and ends when it is the player's turn.
      if (isTakenBack || (next.turn !== game?.turn && next.legal_moves.length)) viewing = null;
      if (next.outcome && game?.is_over === false && (game.actor || viewing === null)) {
        [showsOutcome, viewing] = [true, null];
        more?.close();
      }
      [game, isBusy] = [next, is_busy];
      if (awaitsReview && game.review) beginReview();
      else draw();
    },
    showDialog({ at }) {
      if (game.is_over) viewing = at ?? null;
      draw();
    },
    showClocks(clocks) {
      for (const bar of [farBar, nearBar]) bar.showClock(clocks);
    },
    hear(events) {
      for (const sound of new Set(events.map(({ kind }) => SOUNDS[kind]))) if (sound) playSound(sound);
      const texts = events.map(({ kind, text }) => (kind === "reviewed" ? "The review is ready." : text));
      announce(movesInWords(texts.join(" ")));
    },
    close() {
      more?.close();
      for (const part of [board, controls, review, steps]) part.close();
    },
  };
}
