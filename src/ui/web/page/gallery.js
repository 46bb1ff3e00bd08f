// The opponents, and setting up a game.

import { act, call } from "./api.js";
import { choice, dialog, emblem, fill, h, icon, write } from "./dom.js";
import { SIDES } from "./notation.js";
import { chooseFile } from "./upload.js";

/** The slider's last stop. */
const FULL_STRENGTH = 2850;
const CLOCKS = ["3+2", "5+3", "10+0", "15+10"];

/** @param {Card} card */
const face = (card) => emblem(card.is_own ? "own" : card.id);
/** @param {number | null} rating */
const strength = (rating) =>
  rating === null || rating >= FULL_STRENGTH ? "Full strength" : `Rated ${rating}`;

/** @param {Cast} cast @param {string} label @param {number | null} start */
function levelSlider(cast, label, start) {
  // A clone's own rating is kept until the slider is moved.
  let rating = start ?? FULL_STRENGTH;
  const [output, input] = [
    h("span"),
    h("input", { type: "range", min: 500, max: FULL_STRENGTH, step: 50, value: rating, "aria-label": label }),
  ];
  const describe = () => {
    /** @param {[number | null, string]} level */
    const gap = ([own]) =>
      own === null ? (rating >= FULL_STRENGTH ? -1 : Infinity) : Math.abs(own - rating);
    const [[, words]] = [...cast.levels].sort((a, b) => gap(a) - gap(b));
    write(output, (input.ariaValueText = `${strength(rating)}: ${words}`));
  };
  input.oninput = () => ((rating = Number(input.value)), describe());
  describe();
  return {
    element: h("div", { class: "field" }, h("p", {}, h("strong", {}, label), output), input),
    rating: () => rating,
  };
}

/** @param {string} label @param {boolean} checked */
function checkbox(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * The form that every kind of game shares.
 * @param {HTMLElement[]} above @param {HTMLElement[]} below @param {() => object} details
 */
function setupForm(above, below, details) {
  let clock = "";
  const start = h("input", { placeholder: "Najdorf, C50, or a FEN", autocomplete: "off", maxlength: 120 });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!(await act("new", { clock, start: start.value, tutor: false, resigns: true, ...details() }))) return;
    form.closest("dialog")?.close();
    location.hash = "game";
  };
  const form = h(
    "form",
    { class: "setup", onsubmit },
    ...above,
    choice(
      "Clock",
      [["", "None"], ...CLOCKS.map((text) => /** @type {[string, string]} */ ([text, text]))],
      "",
      (value) => (clock = value),
    ),
    h("label", { class: "field" }, h("strong", {}, "Start from an opening or position"), start),
    ...below,
    h("button", { class: "primary", autofocus: true }, "Start the game"),
  );
  return form;
}

/** @param {Card} card */
function profile(card) {
  const [heading, items] = card.tendencies;
  const openings = card.openings.flatMap((lines, side) => {
    const rows = lines
      .slice(0, 3)
      .map(({ line, share, name }, index) =>
        h(
          "li",
          { class: line.startsWith(`${lines[index - 1]?.line} `) && "sequel" },
          h("b", {}, `${Math.round(100 * share)}%`),
          h("span", {}, name ?? line, name && h("small", {}, line)),
        ),
      );
    return rows.length ? [h("h3", {}, `As ${SIDES[side]}`), h("ul", { class: "openings" }, ...rows)] : [];
  });
  const [won, drawn, lost] = card.score ?? [];
  return h(
    "div",
    { class: "profile" },
    h(
      "div",
      { class: "lead" },
      face(card),
      h(
        "div",
        {},
        h("p", {}, card.description),
        h(
          "p",
          { class: "quiet" },
          card.is_learned ? `A style ${card.origin}.` : "A written character.",
          card.score && ` You have won ${won}, drawn ${drawn} and lost ${lost}.`,
        ),
      ),
    ),
    h(
      "div",
      { class: "facts" },
      items.length > 0 && h("h3", {}, heading),
      h("ul", {}, ...items.slice(0, 5).map((item) => h("li", {}, item))),
      ...openings,
    ),
  );
}

/** @param {Cast} cast @param {Card} card */
function challenge(cast, card) {
  let side = "0";
  const level = levelSlider(
    cast,
    "Level",
    card.id === cast.suggested && cast.rating
      ? Math.max(500, 50 * Math.round(cast.rating / 50))
      : card.rating,
  );
  const [tutor, resigns] = [
    checkbox("Warn me before a blunder (unrated)", false),
    checkbox("May resign when lost", true),
  ];
  const sides = choice(
    "You play",
    [
      ["0", "White"],
      ["1", "Black"],
      ["either", "Either"],
    ],
    side,
    (value) => (side = value),
  );
  const form = setupForm([level.element, sides], [tutor.element, resigns.element], () => {
    const players = [null, { id: card.id, rating: level.rating() }];
    const isBlack = side === "either" ? Math.random() < 0.5 : side === "1";
    return {
      players: isBlack ? players.reverse() : players,
      tutor: tutor.input.checked,
      resigns: resigns.input.checked,
    };
  });
  dialog(card.name, h("div", { class: "challenge" }, profile(card), form));
}

/** @param {Cast} cast */
function watch(cast) {
  const seats = ["tal", "petrosian"].map((id, side) => {
    const select = h(
      "select",
      {},
      ...cast.cards.map((card) => h("option", { value: card.id, selected: card.id === id }, card.name)),
    );
    return { select, level: levelSlider(cast, `${SIDES[side]}'s level`, 2200) };
  });
  const fields = seats.flatMap(({ select, level }, side) => [
    h("label", { class: "field" }, h("strong", {}, SIDES[side]), select),
    level.element,
  ]);
  dialog(
    "Watch two characters",
    setupForm(fields, [], () => ({
      players: seats.map(({ select, level }) => ({ id: select.value, rating: level.rating() })),
    })),
  );
}

/** @param {Cast} cast @param {string} title @param {Card[]} cards @param {HTMLElement[]} more */
function shelf(cast, title, cards, ...more) {
  const tiles = cards.map((card) =>
    h(
      "button",
      { class: "tile", onclick: () => challenge(cast, card) },
      face(card),
      h("strong", {}, card.name),
      h("span", { class: "quiet" }, strength(card.rating)),
      card.id === cast.suggested && h("em", {}, "Try next"),
    ),
  );
  return h("section", {}, h("h2", {}, title), h("div", { class: "tiles" }, ...tiles, ...more));
}

/** @param {string | undefined} chosen the id of an opponent to open at once @returns {Page} */
export function galleryPage(chosen) {
  const [element, resume] = [
    h("div", { class: "sheaf" }),
    h("a", { class: "button primary", href: "#game", hidden: true }),
  ];
  call("cast").then((/** @type {Cast | undefined} */ cast) => {
    if (!cast) return;
    const builtIn = cast.cards.filter((card) => !card.is_own);
    const make = h(
      "button",
      { class: "tile new", onclick: chooseFile },
      icon("plus"),
      h("strong", {}, "Add one"),
      h("span", { class: "quiet" }, "from a PGN file"),
    );
    const twoPeople = () =>
      dialog(
        "Two people",
        setupForm([], [], () => ({ players: [null, null] })),
      );
    fill(
      element,
      h(
        "header",
        {},
        h(
          "div",
          {},
          h("h1", {}, "Who will you play?"),
          h(
            "p",
            { class: "quiet" },
            "Each of them can play at any level, from a beginner's to beyond any person's.",
          ),
        ),
        h(
          "div",
          { class: "buttons" },
          resume,
          h("button", { onclick: twoPeople }, "Two people"),
          h("button", { onclick: () => watch(cast) }, "Watch a game"),
        ),
      ),
      shelf(
        cast,
        "Characters",
        builtIn.filter((card) => !card.is_learned),
      ),
      shelf(
        cast,
        "Masters, learned from their games",
        builtIn.filter((card) => card.is_learned),
      ),
      shelf(
        cast,
        "Your own",
        cast.cards.filter((card) => card.is_own),
        make,
      ),
      ...cast.problems.map((problem) => h("p", { class: "quiet" }, `Left out: ${problem}`)),
    );
    const card = cast.cards.find(({ id }) => id === chosen);
    if (card && element.isConnected) challenge(cast, card);
  });
  return {
    element,
    update({ game }) {
      resume.hidden = !game?.has_begun || game.snapshot.verdict !== null;
      write(resume, `Resume ${game?.snapshot.players.map((player) => player.name).join(" v ")}`);
    },
  };
}
