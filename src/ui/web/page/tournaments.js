// A profile's tournaments, the form that begins one, and the leaderboard.

import { addressOf, cardAddress, leaveForm, redirectTo } from "./address.js";
import { dialog } from "./dialogs.js";
import { buttons, card, choice, emblem, h, icon, redraw, write } from "./dom.js";
import { act } from "./session.js";
import { clockPicker } from "./setup.js";

/** @param {TournamentRow} tournament */
function row({ id, title, date, status, is_over }) {
  const words = h("span", {}, h("strong", {}, `${title}, ${date}`), h("small", { class: "quiet" }, status));
  const pill = h("b", { class: is_over ? "pill" : "pill primary" }, is_over ? "Over" : "Go on");
  return h("li", {}, h("a", { class: "row", href: addressOf({ at: "tournament", id }) }, words, pill));
}

/** @param {Leader} leader */
function leaderRow({ place, entrant: { name, emblem: face, rating, is_you }, character, crowns, titles }) {
  const who = [emblem(face), h("span", {}, name)];
  return h(
    "tr",
    { class: is_you && "you" },
    h("td", {}, place ?? ""),
    h(
      "th",
      { scope: "row" },
      h(character ? "a" : "span", { class: "entrant", href: character && cardAddress(character) }, ...who),
    ),
    h("td", {}, rating || "Unrated"),
    h("td", {}, crowns > 0 && h("span", { class: "crowns" }, icon("crown"), crowns)),
    h("td", {}, titles || ""),
  );
}

/** @param {TournamentsView} tournaments */
function content({ rows, leaders }) {
  const words = "A knockout or a round robin among the cast, your clones and the people who play here.";
  const headings = ["Place", "Player", "Rating", "Crowns", "Titles"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const crownsNote =
    "A win earns three crowns without help; two with hints, the tutor or the aid; one with a take-back, analysis or odds. " +
    "Beside a person are all their crowns, and beside a character those that you have won from it. Titles are tournaments won.";
  return [
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, "Tournaments"), h("p", { class: "quiet" }, words)),
      buttons(h("a", { class: "button primary", href: "#enter" }, "New tournament")),
    ),
    card(
      "Your tournaments",
      rows.length
        ? h("ul", { class: "rows" }, ...rows.map(row))
        : h(
            "p",
            { class: "quiet" },
            "None yet. You can leave a tournament at any time, and take it up again here.",
          ),
    ),
    card(
      "Leaderboard",
      h(
        "table",
        { class: "ranking" },
        h("thead", {}, h("tr", {}, ...headings)),
        h("tbody", {}, ...leaders.map(leaderRow)),
      ),
      h("p", { class: "quiet" }, crownsNote),
    ),
  ];
}

/** @param {TournamentsView} view */
function entryForm(view) {
  /** @type {Format} */
  let format = "knockout";
  let isMatched = false;
  // People first, and then the cast from the gentlest up.
  const people = view.leaders.filter(({ character }) => !character);
  const cast = view.leaders.filter(({ character }) => character).reverse();
  const seats = [...people, ...cast].map((leader) => {
    const { name, emblem: face, rating, is_you } = leader.entrant;
    const input = h("input", {
      type: "checkbox",
      checked: leader.is_near,
      disabled: is_you,
      onchange: count,
    });
    const words = h("span", {}, name, h("small", { class: "quiet" }, rating));
    return { leader, input, element: h("label", { class: "entrant" }, input, emblem(face), words) };
  });
  const chosen = () => seats.filter(({ input }) => input.checked).map(({ leader }) => leader);
  const [tally, clock] = [h("span", { role: "status" }), clockPicker(view, "")];
  function count() {
    write(
      tally,
      `${chosen().length} entered, of at most ${view.most_entrants[format === "knockout" ? 0 : 1]}`,
    );
  }
  count();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const entries = {
      format,
      profiles: chosen().flatMap(({ profile }) => profile ?? []),
      characters: chosen().flatMap(({ character }) => character ?? []),
      is_matched: isMatched,
      clock: clock.clock(),
    };
    act({ do: "new_tournament", entries }, redirectTo);
  };
  const field = h(
    "div",
    { class: "entrants", role: "group", "aria-label": "Players" },
    ...seats.map(({ element }) => element),
  );
  return h(
    "form",
    { class: "setup", onsubmit },
    choice(
      "Kind",
      { knockout: "Knockout", round_robin: "Round robin" },
      format,
      (next) => ((format = next), count()),
    ),
    h("div", { class: "field" }, h("p", {}, h("strong", {}, "Players"), tally), field),
    choice(
      "Characters play at",
      { own: "Their own level", matched: "About yours" },
      "own",
      (level) => (isMatched = level === "matched"),
    ),
    clock.element,
    h("div", { class: "submit" }, h("button", { class: "primary" }, "Start the tournament")),
  );
}

/** @returns {Page<TournamentsView>} */
export function tournamentsPage() {
  const element = h("div", { class: "sheaf narrow" });
  /** No dialog is shown before the first view. @type {TournamentsView} */
  let latest;
  /** @type {HTMLDialogElement | undefined} */
  let box;
  return {
    element,
    show: (next) => redraw(element, (latest = next), () => content(latest)),
    showDialog({ form }) {
      box = form === "enter" ? dialog("New tournament", entryForm(latest)) : undefined;
      box?.addEventListener("close", () => leaveForm({ at: "tournaments" }));
    },
    close: () => box?.remove(),
  };
}
