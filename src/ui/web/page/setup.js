// The forms that start a game. Each begins as the last was left.

import { currentAddress, redirectTo } from "./address.js";
import { choice, field, h, write } from "./dom.js";
import { diagram } from "./flat.js";
import { SIDES, SIDE_NAMES, turnOf } from "./notation.js";
import { prefer, preferences } from "./prefs.js";
import { act } from "./session.js";
import { startPicker } from "./starts.js";

/** @type {FormChoices} */
const FIRST_CHOICES = {
  clock: "",
  start: "",
  is_chess960: false,
  side: "white",
  has_tutor: false,
  has_aid: false,
  handicap: null,
  characters_resign: true,
  opponent: "",
  rating: null,
  names: { white: "", black: "" },
};

const lastChoices = () => preferences().form ?? FIRST_CHOICES;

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
    const isOnScale = stopOf(strength) >= stopOf(levels[0]);
    input.ariaValueText = `${isOnScale ? `Level ${strength.level}. ` : ""}${strength.label}: ${strength.words}`;
    write(output, `${strength.label}: ${strength.words}`);
    for (const [index, mark] of marks.entries())
      mark.classList.toggle("chosen", isOnScale && levels[index].level === strength.level);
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
export function checkbox(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/** One of the usual time controls, or any other. @param {{ clocks: string[] }} offered @param {string} last */
export function clockPicker({ clocks }, last) {
  const labels = Object.fromEntries([
    ["", "None"],
    ...clocks.map((text) => [text, text]),
    ["other", "Other"],
  ]);
  let chosen = Object.hasOwn(labels, last) ? last : "other";
  const [minutes, seconds] = [0, 1].map((part) => {
    const value = (last || clocks[0]).split("+")[part] ?? 0;
    return h("input", { type: "number", inputmode: "decimal", min: 0, step: "any", required: !part, value });
  });
  const other = h("div", { class: "pair" }, field("Minutes", minutes), field("Seconds a move", seconds));
  /** @param {string} value */
  function choose(value) {
    chosen = value;
    other.hidden = minutes.disabled = seconds.disabled = chosen !== "other";
  }
  choose(chosen);
  return {
    element: h("div", { class: "field" }, choice("Clock", labels, chosen, choose), other),
    clock: () => (chosen === "other" ? `${minutes.value}+${seconds.value || 0}` : chosen),
  };
}

/** @param {Color | null} side null to draw lots */
function sidePicker(side) {
  const labels = { ...SIDE_NAMES, either: "Either" };
  return {
    element: choice(
      "You play",
      labels,
      side ?? "either",
      (value) => (side = value === "either" ? null : value),
    ),
    side: () => side,
    /** @param {Seat} other */
    against(other) {
      /** @type {Seat} */
      const you = { kind: "you" };
      const players = side === "black" ? { white: other, black: you } : { white: you, black: other };
      return { players, draws_lots: side === null };
    },
  };
}

/** In place of the choice of a start. @param {string} fen */
function givenStart(fen) {
  const words = h("p", {}, h("strong", {}, "From this position"), `${SIDE_NAMES[turnOf(fen)]} moves first.`);
  return {
    element: h("div", { class: "field" }, h("div", { class: "preview" }, diagram(fen), words)),
    chosen: () => ({ start: fen, is_chess960: false, handicap: null }),
  };
}

/**
 * What every kind of game shares.
 * @param {CastView} cast @param {HTMLElement[]} above @param {HTMLElement[]} below
 * @param {boolean} offersOdds
 * @param {() => { setup: Pick<Setup, "players"> & Partial<Setup>, kept?: Partial<FormChoices> }} details
 */
function setupForm(cast, above, below, offersOdds, details) {
  const { fen } = currentAddress();
  const clock = clockPicker(cast, lastChoices().clock);
  const start = fen ? givenStart(fen) : startPicker(lastChoices(), offersOdds);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const usual = { draws_lots: false, has_tutor: false, has_aid: false, characters_resign: true };
    const [shared, { setup, kept }] = [{ clock: clock.clock(), ...start.chosen() }, details()];
    if ((await act({ do: "new_game", setup: { ...usual, ...shared, ...setup } }, redirectTo)) && !fen)
      prefer({ form: { ...lastChoices(), ...shared, ...kept } });
  };
  const submit = h(
    "div",
    { class: "submit" },
    h("button", { class: "primary", autofocus: true }, "Start the game"),
  );
  return h("form", { class: "setup", onsubmit }, ...above, clock.element, start.element, ...below, submit);
}

/** @param {CastView} cast @param {CardView} card */
export function challengeForm(cast, card) {
  const [last, { fen }] = [lastChoices(), currentAddress()];
  // A suggestion follows the player's rating, so it goes before the level of last time.
  const isAgain = last.opponent === card.id && !card.is_suggested;
  const strength = isAgain && cast.strengths.find(({ rating }) => rating === last.rating);
  const [level, sides] = [
    levelSlider(cast, "Level", strength || card.strength),
    sidePicker(fen ? turnOf(fen) : last.side),
  ];
  const tutor = checkbox("Warn me before a blunder (unrated)", last.has_tutor);
  const resigns = checkbox("May resign when lost", last.characters_resign);
  const aid = checkbox("Show which pieces can be taken (unrated)", last.has_aid);
  const boxes = [tutor.element, aid.element, resigns.element];
  return setupForm(cast, [level.element, sides.element], boxes, true, () => {
    const rating = level.rating();
    const checked = {
      has_tutor: tutor.input.checked,
      has_aid: aid.input.checked,
      characters_resign: resigns.input.checked,
    };
    return {
      setup: { ...sides.against({ kind: "character", id: card.id, rating }), ...checked },
      kept: { ...checked, side: sides.side(), opponent: card.id, rating },
    };
  });
}

/** @param {CastView} cast */
export function twoPeopleForm(cast) {
  const inputs = SIDES.map((side) =>
    h("input", { value: lastChoices().names[side], placeholder: SIDE_NAMES[side], autocomplete: "off" }),
  );
  const fields = SIDES.map((side, index) => field(`${SIDE_NAMES[side]}'s name`, inputs[index]));
  return setupForm(cast, [h("div", { class: "pair" }, ...fields)], [], false, () => {
    const [white, black] = inputs.map(({ value }) => value.trim());
    return {
      setup: { players: { white: { kind: "guest", name: white }, black: { kind: "guest", name: black } } },
      kept: { names: { white, black } },
    };
  });
}

/** @param {CastView} cast */
export function twoDevicesForm(cast) {
  const note = h(
    "p",
    { class: "quiet" },
    "Everyone who has joined is invited, and the first to accept plays you.",
  );
  const sides = sidePicker(null);
  return setupForm(cast, [note, sides.element], [], false, () => ({
    setup: sides.against({ kind: "remote" }),
  }));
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
  return setupForm(cast, [...seats[0].fields, ...seats[1].fields], [], false, () => {
    /** @type {Seat[]} */
    const [white, black] = seats.map(({ select, level }) => ({
      kind: "character",
      id: select.value,
      rating: level.rating(),
    }));
    return { setup: { players: { white, black } } };
  });
}
