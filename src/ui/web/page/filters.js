// The form that selects games, for their list and for the report on them. The address holds its values.

import { addressOf, currentAddress, redirectTo } from "./address.js";
import { counted, field, fill, h, icon, redraw, write } from "./dom.js";
import { act } from "./session.js";

const TYPING_REST_MS = 350;

/** Those that only a link sets have no field. @type {Record<keyof Filter, string>} */
const LABELS = {
  speed: "Speed",
  color: "Colour",
  result: "Result",
  opponent: "Opponent",
  opening: "Opening",
  since: "From",
  until: "To",
  position: "Position",
  source: "Played",
  player: "As",
  family: "Opening",
  finding: "Finding",
};

/** @type {Partial<Record<keyof Filter, Record<string, string>>>} */
const CHOICES = {
  speed: {
    bullet: "Bullet",
    blitz: "Blitz",
    rapid: "Rapid",
    classical: "Classical",
    daily: "Daily",
    other: "Other",
  },
  color: { white: "White", black: "Black" },
  result: { won: "Won", drawn: "Drawn", lost: "Lost" },
  source: { played: "Here", lichess: "On Lichess", chesscom: "On Chess.com", file: "In a file" },
};

/** @type {Partial<Record<keyof Filter, string>>} */
const HINTS = {
  opponent: "Part of a name",
  opening: "Sicilian, or B20",
  since: "2026-01",
  until: "2026-01-31",
  position: "A FEN, or e4 c5 Nf3",
};

/** @returns {Filter} */
export function currentFilter() {
  const { place } = currentAddress();
  return "filter" in place ? place.filter : {};
}

/** @param {Filter} filter */
export const gamesAddress = (filter) => addressOf({ at: "games", page: 1, filter });

/** @param {"games" | "report"} at */
export function filterForm(at) {
  /** @type {Map<keyof Filter, HTMLInputElement | HTMLSelectElement>} */
  const controls = new Map();
  const [fields, chips] = [h("div", { class: "fields" }), h("div", { class: "chips" })];
  const problem = h("p", { class: "problem", role: "status" });
  const fold = h("details", {}, h("summary", {}, at === "games" ? "Search" : "Choose the games"), fields);
  let timer = 0;

  /** @param {Filter} filter */
  const go = (filter) => redirectTo(at === "games" ? { at, page: 1, filter } : { at, filter });

  function submit() {
    clearTimeout(timer);
    const typed = [...controls].map(([name, { value }]) => [name, value.trim()]);
    if (currentAddress().place.at === at) go({ ...currentFilter(), ...Object.fromEntries(typed) });
  }

  /** @param {keyof Filter} name @param {Record<string, string>} [choices] */
  function control(name, choices = CHOICES[name]) {
    const options = Object.entries({ "": "Any", ...choices }).map(([value, label]) =>
      h("option", { value }, label),
    );
    const oninput = () => (clearTimeout(timer), (timer = setTimeout(submit, TYPING_REST_MS)));
    const input = choices
      ? h("select", { onchange: submit }, ...options)
      : h("input", {
          placeholder: HINTS[name],
          autocomplete: "off",
          autocapitalize: "off",
          oninput,
          onchange: submit,
        });
    controls.set(name, input);
    return field(LABELS[name], input);
  }

  /** @param {Filter} filter @param {keyof Filter} name */
  function chip(filter, name) {
    const value = CHOICES[name]?.[filter[name] ?? ""] ?? filter[name];
    const text = name === "finding" ? value : `${LABELS[name]}: ${value}`;
    const onclick = () => go({ ...filter, [name]: undefined });
    return h(
      "button",
      { class: "chip plain", onclick, "aria-label": `Remove ${text}` },
      h("span", {}, text),
      icon("close"),
    );
  }

  return {
    element: h("section", { class: "filters", "aria-label": "Selection" }, fold, chips, problem),
    /** @param {{ players: string[], problem: string | null }} view */
    show(view) {
      const filter = currentFilter();
      redraw(fields, view.players, () => {
        const names = /** @type {(keyof Filter)[]} */ (Object.keys(LABELS)).filter(
          (name) => CHOICES[name] || HINTS[name],
        );
        const players = Object.fromEntries(view.players.map((name) => [name, name]));
        controls.clear();
        return [...names.map((name) => control(name)), view.players.length > 1 && control("player", players)];
      });
      for (const [name, input] of controls) {
        // What is being typed is ahead of the address.
        if (input !== document.activeElement || input instanceof HTMLSelectElement)
          input.value = filter[name] ?? "";
      }
      const given = /** @type {(keyof Filter)[]} */ (Object.keys(filter));
      redraw(chips, filter, () => given.map((name) => chip(filter, name)));
      write(problem, view.problem ?? "");
    },
    close: () => clearTimeout(timer),
  };
}

/** Says how many reviews are still to come, and lets them be paused. */
export function reviewStatus() {
  const [words, pause] = [h("span"), h("button")];
  const element = h("p", { class: "queue" });
  fill(element, words, pause);
  return {
    element,
    /** @param {ReviewQueue} queue */
    show({ left, is_paused }) {
      element.hidden = !left;
      const games = counted(left, "game");
      write(
        words,
        is_paused
          ? `Reviews are paused, with ${games} to go.`
          : `Reviewing in the background, the newest first: ${games} to go.`,
      );
      write(pause, is_paused ? "Go on" : "Pause");
      pause.onclick = () => act({ do: "pause_reviews", is_paused: !is_paused });
    },
  };
}
