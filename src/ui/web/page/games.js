// The list of a profile's games.

import { accountList, importForm } from "./accounts.js";
import { addressOf, leaveForm } from "./address.js";
import { confirmThen, dialog } from "./dialogs.js";
import { buttons, counted, emblem, h, iconButton, redraw, repeating } from "./dom.js";
import { currentFilter, filterForm, reviewStatus } from "./filters.js";
import { act, exportGames } from "./session.js";

/** @type {Record<Source, string>} */
const SOURCES = { played: "", file: "from a file", lichess: "Lichess", chesscom: "Chess.com" };

/** @param {GameRow} game */
export function gameLink({ id, title, state, date, source, finished, fate, rating_change: change, ...game }) {
  const accuracy = game.accuracy !== null && `${game.accuracy.toFixed(0)}% accurate`;
  const details = [
    state,
    accuracy,
    date,
    SOURCES[source],
    source === "played" && fate && !game.rated && "unrated",
  ];
  const signed = change !== null && `${change < 0 ? "−" : change ? "+" : "±"}${Math.abs(change)}`;
  return h(
    "a",
    { class: "row", href: addressOf({ at: "game", id }, { at: game.at ?? undefined }) },
    emblem(game.emblem),
    h(
      "span",
      {},
      h("strong", {}, title),
      h("small", { class: "quiet" }, details.filter(Boolean).join(" · ")),
    ),
    signed && h("b", { class: `pill ${fate}`, title: "The change in your rating" }, signed),
    h("b", { class: finished ? "pill review-link" : "pill primary" }, finished ? "Review" : "Resume"),
  );
}

/** @param {GameRow} game */
function row(game) {
  const { id, title } = game;
  const remove = () =>
    confirmThen(
      "Remove this game?",
      `${title} is removed for good. Your rating stays as it is.`,
      "Remove",
      () => act({ do: "remove_games", games: [id] }),
    );
  return h(
    "li",
    {},
    gameLink(game),
    iconButton("download", `Export ${title}`, () => exportGames(id)),
    game.can_remove && iconButton("remove", `Remove ${title}`, remove),
  );
}

/** @param {string} title @param {GameRow[]} games */
function part(title, games) {
  const list = h("ul", { class: "rows" }, ...games.map(row));
  return games.length > 0 && h("section", { class: "card" }, h("h2", {}, title), list);
}

/** @param {GamesView} games */
function pager({ page, pages }) {
  /** @param {string} label @param {number} to */
  const link = (label, to) =>
    to >= 1 && to <= pages
      ? h(
          "a",
          { class: "button", href: addressOf({ at: "games", page: to, filter: currentFilter() }) },
          label,
        )
      : h("button", { disabled: true }, label);
  const links = [link("Newer", page - 1), h("span", {}, `Page ${page} of ${pages}`), link("Older", page + 1)];
  return pages > 1 && repeating(h("nav", { class: "pager", "aria-label": "Pages" }, ...links));
}

/** @param {number} total @param {number} found */
function header(total, found) {
  const count = `${found < total ? `${found} of ` : ""}${counted(total, "game")}`;
  const empty = "Import your games from Lichess, Chess.com or a file, or play one here.";
  return [
    h("div", {}, h("h1", {}, "Your games"), h("p", { class: "quiet" }, total ? count : empty)),
    buttons(
      total > 0 &&
        h(
          "a",
          { class: "button primary", href: addressOf({ at: "report", filter: currentFilter() }) },
          "Report",
        ),
      h("a", { class: total ? "button" : "button primary", href: "#import" }, "Import games"),
      total
        ? h("button", { onclick: () => exportGames() }, "Export all")
        : h("a", { class: "button", href: "#cast" }, "New game"),
    ),
  ];
}

/** @param {GamesView} games */
function lists(games) {
  const [unfinished, finished] = [false, true].map((isOver) =>
    games.rows.filter((game) => game.finished === isOver),
  );
  const isEmpty = games.total > 0 && !games.found && !games.problem;
  return [
    part("Unfinished", unfinished),
    part("Finished", finished),
    isEmpty && h("p", {}, "No game fits that."),
    pager(games),
  ];
}

/** @returns {Page<GamesView>} */
export function gamesPage() {
  const [form, status] = [filterForm("games"), reviewStatus()];
  const [head, accounts, body] = [h("header"), h("div", { class: "stack" }), h("div", { class: "stack" })];
  /** @type {HTMLDialogElement | undefined} */
  let box;
  return {
    element: h("div", { class: "sheaf narrow" }, head, accounts, status.element, form.element, body),
    show(games) {
      const { total, found, rows, page, pages, problem } = games;
      redraw(head, [total, found, currentFilter()], () => header(total, found));
      redraw(accounts, games.accounts, () => [accountList(games.accounts)]);
      status.show(games.reviews);
      form.element.hidden = !total;
      form.show(games);
      redraw(body, [rows, page, pages, problem, total, currentFilter()], () => lists(games));
    },
    showDialog({ form }) {
      box = form === "import" ? dialog("Import games", importForm()) : undefined;
      box?.addEventListener("close", () => leaveForm({ at: "games", page: 1, filter: {} }));
    },
    close: () => (box?.remove(), form.close()),
  };
}
