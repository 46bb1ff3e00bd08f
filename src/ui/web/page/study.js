// The analysis board.

import { addressOf, amendAddress, formAddress, isCurrent } from "./address.js";
import { call } from "./api.js";
import { Board, arrowsOf, moveField } from "./board.js";
import { bookPane } from "./book.js";
import { askName, confirmThen, dialog, menu } from "./dialogs.js";
import { announce, counted, h, tool, toolLink, write } from "./dom.js";
import { gamesAddress } from "./filters.js";
import { coachNote, engineLines } from "./findings.js";
import { movesInWords, opposite } from "./notation.js";
import { peopleTable } from "./people.js";
import { savePicture } from "./picture.js";
import { boardSwitch } from "./prefs.js";
import { act, currentCursor, exportStudy, isOnline, setCursor } from "./session.js";
import { playSound } from "./sound.js";
import { stepper } from "./steps.js";
import { Tree, treeView } from "./tree.js";

const MAX_COMMENT_CHARS = 2000;

function evaluationBar() {
  const score = h("b");
  const element = h("div", { class: "gauge", role: "img", "aria-label": "No score yet" }, h("i"), score);
  return {
    element,
    /** Until there is a new score, the last one stands. @param {Evaluation | null} evaluation @param {Color} near */
    show(evaluation, near) {
      element.dataset.near = near;
      if (!evaluation) return;
      element.style.setProperty("--white", `${evaluation.chance}%`);
      element.dataset.leader = evaluation.chance < 50 ? "black" : "white";
      element.ariaLabel = `The score for White: ${evaluation.score}`;
      write(score, evaluation.score);
    },
  };
}

/** Where there is no room for all, one of them shows. @param {Record<string, HTMLElement>} panes */
function tabbed(panes) {
  const names = Object.keys(panes);
  const tabs = names.map((name) => h("button", { onclick: () => choose(name) }, name));
  /** @param {string} chosen */
  function choose(chosen) {
    sessionStorage.setItem("pane", chosen);
    for (const [place, name] of names.entries()) {
      tabs[place].ariaPressed = String(name === chosen);
      panes[name].classList.toggle("chosen", name === chosen);
    }
  }
  choose(names.find((name) => name === sessionStorage.getItem("pane")) ?? names[0]);
  return [h("div", { class: "tabs" }, ...tabs), h("div", { class: "panes" }, ...Object.values(panes))];
}

/** @returns {Page<StudyView>} */
export function studyPage() {
  /** Nothing is clicked before the first view, which comes with a position. @type {StudyView} */
  let study;
  /** @type {PositionView} */
  let position;
  /** @type {Tree} */
  let tree;
  let [isFlipped, isPressed, wasOnline] = [false, false, true];
  /** Ends the wait for the position after a move. */
  let arrive = () => {};
  /** A comment that could not be saved is tried again when the program is back. @type {(() => unknown) | undefined} */
  let saveComment;

  const near = () => (isFlipped ? opposite(study.near) : study.near);
  /** It may be ahead of the position, which has yet to come. */
  const place = () => tree.find(currentCursor().line ?? position.line);

  /** @param {string} line */
  function look(line) {
    /** @type {Place} */
    const here = { at: "study", id: study.id };
    if (!isCurrent(here) || line === currentCursor().line) return;
    setCursor({ line });
    amendAddress(addressOf(here, { at: line }));
    list.mark(place());
    const { label, san } = tree.nodes[place()];
    announce(san ? movesInWords(`${label} ${san}`) : "The start");
  }

  /** @param {number} next */
  const go = (next) => look(tree.lineTo(next));

  /** @param {StudyCommand} command */
  async function edit(command, line = position.line) {
    const reply = await act({ do: "edit_study", study: study.id, line, command });
    if (reply?.kind === "study") look(reply.line);
    return reply;
  }

  /** @type {import("./findings.js").Play} */
  function play(moves, isInstead) {
    const shown = tree.find(position.line);
    return edit(
      { name: "add", moves: moves.join(" ") },
      tree.lineTo(isInstead ? tree.previous[shown] : shown),
    );
  }

  /** The board would put the piece back if it had its answer before the position. @param {string} text */
  async function move(text) {
    const reply = await edit({ name: "add", moves: text });
    if (reply?.kind !== "study") return reply;
    playSound("move");
    if (reply.line !== position.line) await new Promise((resolve) => (arrive = () => resolve(null)));
    return reply;
  }

  function comment() {
    const [{ label, san, comment }, line] = [tree.nodes[place()], tree.lineTo(place())];
    const input = h("textarea", { rows: 4, maxlength: MAX_COMMENT_CHARS, "aria-label": "Comment" }, comment);
    const state = h("p", { class: "quiet", role: "status" }, "It is saved as you type.");
    let [saved, sent] = [comment, comment];
    /** Each change goes at once, so that a reload loses none. They arrive in their order. */
    async function save() {
      const text = input.value;
      if (text === saved && text === sent) return;
      sent = text;
      const answer = await call({
        do: "edit_study",
        study: study.id,
        line,
        command: { name: "comment", text },
      });
      if ("reply" in answer) saved = text;
      write(
        state,
        "reply" in answer ? "It is saved as you type." : `This is not saved yet. ${answer.refusal}`,
      );
    }
    input.oninput = saveComment = save;
    input.selectionStart = comment.length;
    const finish = () => save().then(() => saved === input.value && box.close());
    const done = h("button", { class: "primary", onclick: finish }, "Done");
    const box = dialog(san ? `Comment on ${label} ${san}` : "Comment on the start", input, state, done);
  }

  /** @param {number} first */
  function remove(first) {
    const [{ label, san }, count, line] = [tree.nodes[first], tree.count(first), tree.lineTo(first)];
    const proceed = () => edit({ name: "remove" }, line);
    const detail =
      count > 1
        ? `It goes for good, with the ${counted(count - 1, "move")} after it.`
        : "Its comment goes too.";
    if (count === 1 && !tree.nodes[first].comment) proceed();
    else confirmThen(`Remove ${label} ${san}?`, detail, "Remove", proceed);
  }

  /** @param {number} at */
  function moveTools(at) {
    const [depth, line] = [tree.depthOf(at), tree.lineTo(at)];
    return h(
      "div",
      { class: "group" },
      tool("comment", "Comment", comment),
      at > 0 && tool("remove", "Remove", () => remove(at), "Remove this move"),
      depth > 1 && tool("up", "Promote", () => edit({ name: "promote" }, line)),
      depth > 0 &&
        tool("top", "Main line", () => edit({ name: "make_main_line" }, line), "Make it the main line"),
    );
  }

  function openMenu() {
    const { picture, legal_moves } = position;
    const rename = () =>
      askName("Rename this study", study.title, "Rename", (name) =>
        act({ do: "rename_study", study: study.id, name }),
      );
    const looks = h(
      "div",
      { class: "group" },
      legal_moves.length > 0 &&
        toolLink("play", "Play from here", addressOf({ at: "cast" }, { fen: picture.fen })),
      toolLink("grid", "Edit position", formAddress("editor", picture.fen)),
      tool("flip", "Flip", () => ((isFlipped = !isFlipped), draw())),
      boardSwitch(),
      tool("download", "PGN", () => exportStudy(study.id)),
      tool("picture", "Picture", () => savePicture(picture, near())),
      tool("rename", "Rename", rename),
    );
    const ways = h(
      "div",
      { class: "group" },
      study.game && toolLink("back", "The game", addressOf({ at: "game", id: study.game })),
      toolLink("grid", "My games here", gamesAddress({ position: picture.fen })),
      toolLink("analyse", "All studies", "#studies"),
    );
    menu("More", opener, moveTools(place()), looks, ways).classList.add("wide");
  }

  const [board, field, bar] = [new Board(move), moveField(move), evaluationBar()];
  const [engine, coach, people] = [engineLines(play), coachNote(play), peopleTable(play)];
  const book = bookPane(play);
  const list = treeView(go, (at) => (go(at), openMenu()));
  const steps = stepper({
    first: () => go(0),
    back: () => go(tree.previous[place()]),
    on: () => go(tree.nodes[place()].next[0] ?? place()),
    last: () => go(tree.endOf(place())),
    aside(step) {
      const choices = tree.choices(place());
      go(choices[choices.indexOf(place()) + step] ?? place());
    },
    hasLines: () => tree.choices(place()).length > 1,
  });
  const [heading, opening] = [h("h1"), h("p", { class: "opening" })];
  const opener = tool("more", "More", openMenu);
  opener.ariaHasPopup = "dialog";
  const [tabs, panes] = tabbed({
    "Best lines": engine.element,
    "Why not?": coach.element,
    People: people.element,
    Openings: book.element,
  });
  // What is being clicked must not be drawn again under the pointer.
  panes.addEventListener("pointerdown", ({ target }) => (isPressed = !(target instanceof HTMLSelectElement)));
  const release = () => isPressed && setTimeout(() => ((isPressed = false), draw()));
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release);
  const panel = h(
    "div",
    { class: "panel" },
    h("header", {}, h("div", { class: "status" }, heading, opening)),
    h("div", { class: "scroll" }, tabs, panes, list.element),
    h("footer", {}, field, tool("comment", "Comment", comment), steps.element, opener),
  );

  function draw() {
    const { picture, legal_moves, lines, evaluation, explained } = position;
    const mark = tree.nodes[tree.find(position.line)].mark || explained?.mark;
    board.show({
      picture,
      near: near(),
      moves: isOnline() ? legal_moves : [],
      premoves: [],
      isJudging: false,
      arrows: arrowsOf(lines[0]?.moves[0].squares, null),
      badge: mark && picture.last ? { square: picture.last[1], mark } : null,
    });
    bar.show(evaluation, near());
    list.mark(place());
    write(opening, [position.status, position.opening].filter(Boolean).join(" · "));
    if (isPressed) return;
    engine.show(position);
    coach.show(position);
    people.show(study, position);
    book.show(study, position);
  }

  return {
    element: h("div", { class: "table study" }, bar.element, board.element, panel),
    show(next) {
      [study, tree] = [next, new Tree(next.nodes)];
      list.draw(tree);
      write(heading, study.title);
      if (position && !isOnline()) (arrive(), draw());
      if (isOnline() && !wasOnline) saveComment?.();
      wasOnline = isOnline();
    },
    showPosition(next) {
      if (position && next.asked !== currentCursor().line) return;
      position = next;
      // From now on it stays here, whatever another tab works on.
      if (next.asked === currentCursor().line) look(next.line);
      draw();
      arrive();
    },
    close() {
      for (const name of ["pointerup", "pointercancel"]) removeEventListener(name, release);
      board.close();
      steps.close();
    },
  };
}
