// All the ways to train: the day's share, puzzles, endgames, repertoires and plans.

import { siteFields } from "./accounts.js";
import { addressOf } from "./address.js";
import { buttons, card, choice, counted, field, h, icon, redraw } from "./dom.js";
import { jobLink } from "./job.js";
import { SIDE_NAMES, SIDES } from "./notation.js";
import { act, chooseFile } from "./session.js";

/** @param {string} label @param {Subject} subject */
export function trainButton(label, subject, style = "") {
  return h("button", { class: style, onclick: () => act({ do: "train", subject }) }, label);
}

/** @param {TrainView} view */
function today({ practice, is_begun, is_done }) {
  const label = is_begun
    ? "Go on with today's training"
    : is_done
      ? "Train some more"
      : "Start today's training";
  return [
    h("p", {}, "About ten minutes of what is due, and of what your report says matters most."),
    is_done && h("p", {}, h("strong", {}, "Today's training is done.")),
    buttons(trainButton(label, { kind: "today" }, "primary")),
    h("h2", {}, "Your own mistakes"),
    h("p", {}, "The mistakes from your games become exercises. Those that you fail come back on later days."),
    h("p", { class: "quiet" }, practice),
    buttons(h("button", { onclick: () => act({ do: "practise" }) }, "Practise")),
  ];
}

/** @param {TrainView} view */
function puzzles({ puzzle_rating: rating, puzzles, themes }) {
  const chips = themes.map(([theme, name]) => trainButton(name, { kind: "puzzles", theme }, "chip"));
  return [
    rating !== null && h("p", { class: "ratings" }, h("b", {}, rating)),
    h("p", { class: "quiet" }, puzzles),
    buttons(trainButton("Solve puzzles", { kind: "puzzles", theme: null }, "primary")),
    h("div", { class: "chips themes" }, ...chips),
    h("small", { class: "quiet" }, "To add Lichess's puzzles, drop its .csv.zst file on this page."),
  ];
}

/** @param {TrainView} view */
function endgames({ endgames, spoiled }) {
  const groups = [...new Set(endgames.map(({ group }) => group))].map((group) => {
    const rows = endgames.filter((row) => row.group === group);
    const items = rows.map(({ id, name, is_solved }) => {
      const button = trainButton(name, { kind: "endgames", first: id }, "plain");
      button.prepend(icon("star"));
      if (is_solved) button.append(h("span", { class: "unseen" }, ", solved"));
      return h("li", { class: is_solved && "earned" }, button);
    });
    const count = h(
      "small",
      { class: "quiet" },
      `${rows.filter((row) => row.is_solved).length} of ${rows.length}`,
    );
    return h(
      "details",
      {},
      h("summary", {}, group, " ", count),
      h("ul", { class: "achievements" }, ...items),
    );
  });
  return [
    h("p", {}, "Each is played out against the toughest defence, from a new position every time."),
    buttons(
      trainButton("The next endgame", { kind: "endgames", first: null }),
      spoiled > 0 && trainButton("Win your won games", { kind: "spoiled" }),
    ),
    h("div", { class: "groups" }, ...groups),
  ];
}

/** @param {TrainView} view */
function repertoires({ repertoires }) {
  const rows = SIDES.map((side) => {
    const size = repertoires[side] ? counted(repertoires[side], "half-move") : "Empty so far";
    const words = h(
      "span",
      {},
      h("strong", {}, `As ${SIDE_NAMES[side]}`),
      h("small", { class: "quiet" }, size),
    );
    const link = h(
      "a",
      { class: "row", href: addressOf({ at: "repertoire", side }) },
      words,
      h("b", { class: "pill" }, "Open"),
    );
    return h("li", {}, link);
  });
  return [
    h("p", {}, "Your lines and their gaps, and where your own games go wrong."),
    h("ul", { class: "rows" }, ...rows),
    repertoires.white + repertoires.black > 0 &&
      buttons(trainButton("Drill the lines", { kind: "repertoire", side: null })),
  ];
}

/** @param {TrainView} view */
function prepareForm({ characters, rating }) {
  /** @type {Color} */
  let side = "white";
  const options = [["", `People rated ${rating}`], ...characters].map(([value, name]) =>
    h("option", { value }, name),
  );
  const [who, account] = [h("select", {}, ...options), siteFields()];
  /** @param {Event} event */
  const prepare = (event) => {
    event.preventDefault();
    act({
      do: "prepare",
      against: who.value ? { kind: "character", id: who.value } : { kind: "people" },
      side,
    });
  };
  /** @param {Event} event */
  const scout = (event) => (event.preventDefault(), act({ do: "scout_account", ...account.value() }));
  return [
    h(
      "form",
      { class: "setup", onsubmit: scout },
      h("h3", {}, "Someone with games"),
      ...account.fields,
      buttons(
        h("button", {}, "Fetch their games"),
        h("button", { type: "button", onclick: chooseFile }, "Use a PGN file"),
      ),
    ),
    h(
      "form",
      { class: "setup", onsubmit: prepare },
      h("h3", {}, "A character, or anyone"),
      choice("You play", SIDE_NAMES, side, (chosen) => (side = chosen)),
      field("Against", who),
      buttons(h("button", {}, "Make a plan")),
    ),
  ];
}

/** @returns {Page<TrainView>} */
export function trainPage() {
  const [day, solving, endings, lines] = [h("div"), h("div"), h("div"), h("div")];
  const [forms, plans] = [h("div", { class: "figures" }), h("ul", { class: "rows" })];
  const prepare = card(
    "Prepare against an opponent",
    h("p", {}, "Sound lines that they are likely to enter, and likely to play badly."),
    forms,
    plans,
  );
  const element = h(
    "div",
    { class: "sheaf reports" },
    h("header", {}, h("h1", {}, "Training")),
    h(
      "div",
      { class: "cards even" },
      card("Today", day),
      card("Puzzles", solving),
      card("Endgames", endings),
      card("Your openings", lines),
    ),
    prepare,
  );
  return {
    element,
    show(view) {
      redraw(day, [view.practice, view.is_begun, view.is_done], () => today(view));
      redraw(solving, [view.puzzle_rating, view.puzzles], () => puzzles(view));
      redraw(endings, [view.endgames, view.spoiled > 0], () => endgames(view));
      redraw(lines, view.repertoires, () => repertoires(view));
      redraw(forms, [view.characters, view.rating], () => prepareForm(view));
      redraw(plans, view.plans, () => view.plans.map((job) => h("li", {}, jobLink(job))));
    },
  };
}
