// The list of a profile's games.

import { addressOf } from "./address.js";
import { confirmThen } from "./dialogs.js";
import { buttons, counted, emblem, h, iconButton, redraw, repeating } from "./dom.js";
import { act, exportGames } from "./session.js";

/** @param {GameRow} game */
export function gameLink({ id, title, state, date, source, finished, fate, rating_change: change, ...game }) {
  const details = [state, date, source === "file" && "from a file", fate && !game.rated && "unrated"];
  const signed = change !== null && `${change < 0 ? "−" : change ? "+" : "±"}${Math.abs(change)}`;
  return h(
    "a",
    { class: "row", href: addressOf({ at: "game", id }) },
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
      ? h("a", { class: "button", href: addressOf({ at: "games", page: to }) }, label)
      : h("button", { disabled: true }, label);
  const links = [link("Newer", page - 1), h("span", {}, `Page ${page} of ${pages}`), link("Older", page + 1)];
  return pages > 1 && repeating(h("nav", { class: "pager", "aria-label": "Pages" }, ...links));
}

/** @param {GamesView} games */
function content(games) {
  const { rows, total } = games;
  const count = total ? counted(total, "game") : "Each game that you play or open will be listed here.";
  const [unfinished, finished] = [false, true].map((isOver) =>
    rows.filter((game) => game.finished === isOver),
  );
  return [
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, "Your games"), h("p", { class: "quiet" }, count)),
      buttons(
        total > 0 && h("button", { onclick: () => exportGames() }, "Export all"),
        h("a", { class: "button primary", href: "#cast" }, "New game"),
      ),
    ),
    part("Unfinished", unfinished),
    part("Finished", finished),
    pager(games),
  ];
}

/** @returns {Page<GamesView>} */
export function gamesPage() {
  const element = h("div", { class: "sheaf narrow" });
  return { element, show: (games) => redraw(element, games, () => content(games)) };
}
