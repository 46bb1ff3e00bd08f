// The forms that start a game.

import { redirectTo } from "./address.js";
import { choice, field, h, write } from "./dom.js";
import { SIDES, SIDE_NAMES } from "./notation.js";
import { act } from "./session.js";

/** @param {CastView} cast @param {string} label @param {StrengthView} start */
function levelSlider({ strengths, levels }, label, start) {
  const last = strengths.length - 1;
  /** @param {StrengthView} strength */
  const stopOf = ({ rating }) =>
    strengths.findIndex((stop) => stop.rating === null || (rating !== null && stop.rating >= rating));
  // A rating between two stops is kept until the slider is moved.
  let chosen = start;
  const output = h("span");
  const input = h("input", { type: "range", max: last, value: stopOf(start), "aria-label": label });
  const marks = levels.map((strength) => {
    const mark = h("span", { onclick: () => choose(strength) }, strength.level);
    mark.style.left = `${(100 * stopOf(strength)) / last}%`;
    return mark;
  });
  /** @param {StrengthView} strength */
  function choose(strength) {
    chosen = strength;
    input.value = String(stopOf(strength));
    input.ariaValueText = `Level ${strength.level}. ${strength.label}: ${strength.words}`;
    write(output, `${strength.label}: ${strength.words}`);
    for (const [index, mark] of marks.entries())
      mark.classList.toggle("chosen", levels[index].level === strength.level);
  }
  input.oninput = () => choose(strengths[input.valueAsNumber]);
  choose(start);
  const scale = h("div", { class: "levels", "aria-hidden": "true" }, ...marks);
  return {
    element: h("div", { class: "field" }, h("p", {}, h("strong", {}, label), output), input, scale),
    rating: () => chosen.rating,
  };
}

/** @param {string} label @param {boolean} checked */
function checkbox(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * What every kind of game shares.
 * @param {CastView} cast @param {HTMLElement[]} above @param {HTMLElement[]} below
 * @param {() => Pick<Setup, "players"> & Partial<Setup>} details
 */
function setupForm(cast, above, below, details) {
  let clock = "";
  const clocks = Object.fromEntries([["", "None"], ...cast.clocks.map((text) => [text, text])]);
  const start = h("input", { placeholder: "Najdorf, C50, or a FEN", autocomplete: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const usual = { draws_lots: false, has_tutor: false, characters_resign: true };
    act({ do: "new_game", setup: { ...usual, clock, start: start.value, ...details() } }, redirectTo);
  };
  return h(
    "form",
    { class: "setup", onsubmit },
    ...above,
    choice("Clock", clocks, clock, (value) => (clock = value)),
    field("Start from an opening or position", start),
    ...below,
    h("button", { class: "primary", autofocus: true }, "Start the game"),
  );
}

/** @param {CastView} cast @param {CardView} card */
export function challengeForm(cast, card) {
  let side = "white";
  const level = levelSlider(cast, "Level", card.strength);
  const sides = choice("You play", { ...SIDE_NAMES, either: "Either" }, "white", (value) => (side = value));
  const tutor = checkbox("Warn me before a blunder (unrated)", false);
  const resigns = checkbox("May resign when lost", true);
  return setupForm(cast, [level.element, sides], [tutor.element, resigns.element], () => {
    /** @type {Seat[]} */
    const [you, other] = [{ kind: "you" }, { kind: "character", id: card.id, rating: level.rating() }];
    return {
      players: side === "black" ? { white: other, black: you } : { white: you, black: other },
      draws_lots: side === "either",
      has_tutor: tutor.input.checked,
      characters_resign: resigns.input.checked,
    };
  });
}

/** @param {CastView} cast */
export function twoPeopleForm(cast) {
  const inputs = SIDES.map((side) => h("input", { placeholder: SIDE_NAMES[side], autocomplete: "off" }));
  const fields = SIDES.map((side, index) => field(`${SIDE_NAMES[side]}'s name`, inputs[index]));
  return setupForm(cast, [h("div", { class: "pair" }, ...fields)], [], () => {
    /** @type {Seat[]} */
    const [white, black] = inputs.map(({ value }) => ({ kind: "guest", name: value }));
    return { players: { white, black } };
  });
}

/** @param {CastView} cast */
export function twoDevicesForm(cast) {
  let side = "either";
  const note = h(
    "p",
    { class: "quiet" },
    "Everyone who has joined is invited, and the first to accept plays you.",
  );
  const sides = choice("You play", { ...SIDE_NAMES, either: "Either" }, "either", (value) => (side = value));
  return setupForm(cast, [note, sides], [], () => {
    /** @type {Seat[]} */
    const [you, other] = [{ kind: "you" }, { kind: "remote" }];
    const players = side === "black" ? { white: other, black: you } : { white: you, black: other };
    return { players, draws_lots: side === "either" };
  });
}

/** @param {CastView} cast */
export function watchForm(cast) {
  const start = cast.strengths.find(({ rating }) => rating === null || rating >= cast.watched_rating);
  const seats = SIDES.map((side) => {
    const options = cast.cards.map(({ id, name }) =>
      h("option", { value: id, selected: id === cast.watched[side] }, name),
    );
    const select = h("select", {}, ...options);
    const level = levelSlider(cast, `${SIDE_NAMES[side]}'s level`, start ?? cast.strengths[0]);
    return { select, level, fields: [field(SIDE_NAMES[side], select), level.element] };
  });
  return setupForm(cast, [...seats[0].fields, ...seats[1].fields], [], () => {
    /** @type {Seat[]} */
    const [white, black] = seats.map(({ select, level }) => ({
      kind: "character",
      id: select.value,
      rating: level.rating(),
    }));
    return { players: { white, black } };
  });
}
