// The opponents. A card or a form lies over them, and has an address of its own.

import { addressOf, cardAddress, currentAddress, formAddress, isCurrent, redirectTo } from "./address.js";
import { openCard, portrait } from "./card.js";
import { closeDialogs, dialog } from "./dialogs.js";
import { buttons, crowns, h, icon, redraw, toast } from "./dom.js";
import { diagram } from "./flat.js";
import { act, chooseFile } from "./session.js";
import { twoDevicesForm, twoPeopleForm, watchForm } from "./setup.js";

/** @param {string} title @param {CardView[]} cards @param {HTMLElement[]} more */
function shelf(title, cards, ...more) {
  const tiles = cards.map((card) =>
    h(
      "a",
      { class: "button tile", href: cardAddress(card.id) },
      portrait(card),
      h("strong", {}, card.name),
      h("span", { class: "quiet" }, card.strength.label),
      crowns(card.crowns),
      card.is_suggested && h("em", {}, "Try next"),
    ),
  );
  return h("section", {}, h("h2", {}, title), h("div", { class: "tiles" }, ...tiles, ...more));
}

/** @param {HomeView} home @param {AppView} view */
function header({ unfinished, unfinished_count: count }, { is_shared, is_remote }) {
  const { fen } = currentAddress();
  const [title, words] = fen
    ? ["Who will you play from here?", "A game from a position is not rated."]
    : ["Who will you play?", "Each of them can play at any level, from a beginner's to beyond any person's."];
  const resume = !fen && unfinished && addressOf({ at: "game", id: unfinished.id });
  return h(
    "header",
    {},
    h(
      "div",
      { class: "heading" },
      fen && diagram(fen),
      h("div", {}, h("h1", {}, title), h("p", { class: "quiet" }, words)),
    ),
    buttons(
      resume && h("a", { class: "button primary", href: resume }, `Resume ${unfinished.title}`),
      resume && count > 1 && h("a", { class: "button", href: "#games" }, `${count - 1} more unfinished`),
      is_shared && !is_remote && h("a", { class: "button", href: "devices" }, "Invite a device"),
      is_shared && h("a", { class: "button", href: formAddress("two-devices") }, "Two devices"),
      !fen && h("a", { class: "button", href: "#tournaments" }, "Tournaments"),
      h("a", { class: "button", href: formAddress("two-people") }, "Two people"),
      h("a", { class: "button", href: formAddress("watch") }, "Watch a game"),
    ),
  );
}

/** @param {HomeView} home */
function question({ answers }) {
  const choices = answers.map(([words, rating]) =>
    h("button", { onclick: () => act({ do: "declare_level", rating }) }, words),
  );
  const note = h(
    "p",
    { class: "quiet" },
    "Your answer picks your first opponent. After that your results do.",
  );
  return h(
    "section",
    { class: "card question" },
    h("h2", {}, "How well do you play?"),
    note,
    buttons(...choices),
  );
}

/** @param {HomeView} home @param {CardView[]} cards */
function welcome({ standing }, cards) {
  const card = cards.find(({ is_suggested }) => is_suggested);
  const link = card && h("a", { class: "button", href: cardAddress(card.id) }, `Play ${card.name}`);
  return h("div", { class: "standing" }, h("p", { role: "status" }, standing), link);
}

/** @param {CastView} cast @param {AppView} view */
function content({ home, cards, problems }, view) {
  const written = cards.filter((card) => !card.is_own && !card.is_learned);
  const learned = cards.filter((card) => !card.is_own && card.is_learned);
  const own = cards.filter((card) => card.is_own);
  const add = h(
    "button",
    { class: "tile new", onclick: chooseFile },
    icon("plus"),
    h("strong", {}, "Add one"),
    h("span", { class: "quiet" }, "from a PGN file"),
  );
  return [
    header(home, view),
    !currentAddress().fen && (home.answers.length ? question(home) : welcome(home, cards)),
    shelf("Characters, from the gentlest up", written),
    shelf("Masters, learned from their games", learned),
    shelf("Your own", own, add),
    ...problems.map((problem) => h("p", { class: "quiet" }, `Left out: ${problem}`)),
  ];
}

/** @returns {Page<CastView>} */
export function galleryPage() {
  const element = h("div", { class: "sheaf" });
  /** No dialog is shown before the first view. @type {CastView} */
  let cast;
  /** @type {AppView} */
  let app;
  /** The dialog that the address names. @type {HTMLDialogElement | undefined} */
  let box;
  /** @type {CardView | undefined} */
  let opened;
  /** Whether the entry before the dialog's in the history is the bare gallery. */
  let cameFromHere = false;

  /** @param {string | undefined} id */
  const cardOf = (id) => [...cast.cards, cast.neutral].find((card) => card.id === id);
  const leaveDialog = () =>
    cameFromHere ? history.back() : redirectTo({ at: "cast" }, { fen: currentAddress().fen });
  const draw = () => redraw(element, [cast, app.is_shared, currentAddress().fen], () => content(cast, app));

  /** @param {Address} address */
  function showDialog({ card: id, form }) {
    draw();
    [box, opened] = [undefined, cardOf(id)];
    if (opened) box = openCard(cast, opened);
    else if (form === "two-people") box = dialog("Two people", twoPeopleForm(cast));
    else if (form === "two-devices") box = dialog("Two devices", twoDevicesForm(cast));
    else if (form === "watch") box = dialog("Watch two characters", watchForm(cast));
    else if (id) (toast("That opponent is no longer there."), redirectTo({ at: "cast" }));
    else cameFromHere = true;
    box?.addEventListener("close", leaveDialog);
  }

  return {
    element,
    showDialog,
    show(next, view) {
      [cast, app] = [next, view];
      draw();
      const card = cardOf(opened?.id);
      const isSame = card?.name === opened?.name && card?.emblem === opened?.emblem;
      if (isSame || !isCurrent({ at: "cast" })) return;
      // The card that is open has been changed or removed.
      closeDialogs();
      opened = undefined;
      if (card) showDialog(currentAddress());
      else leaveDialog();
    },
    close: () => box?.remove(),
  };
}
