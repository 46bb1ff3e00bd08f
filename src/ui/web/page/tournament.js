// One tournament: the round at hand, its bracket or table, and the games so far.

import { redirectTo } from "./address.js";
import { confirmThen } from "./dialogs.js";
import { buttons, card, emblem, h, redraw } from "./dom.js";
import { act, switchProfile } from "./session.js";

/** @param {EntrantView} entrant */
function entrant({ name, emblem: face, rating, is_you }) {
  const words = h("span", {}, name, h("small", { class: "quiet" }, rating));
  return h("span", { class: is_you ? "entrant you" : "entrant" }, emblem(face), words);
}

/** @param {TournamentView} tournament @param {PairingView} game */
function offerButton({ row: { id }, entrants }, { number, offer, players }) {
  if (offer.kind === "wait") return null;
  if (offer.kind === "playing_out") return h("small", { class: "quiet" }, "Playing…");
  if (offer.kind === "switch")
    return h("button", { onclick: () => switchProfile(offer.profile) }, `Change to ${offer.name}`);
  const label = { play: "Play", resume: "Resume", watch: "Watch", look_through: "Look" }[offer.kind];
  const attributes = {
    class: (offer.kind === "play" || offer.kind === "resume") && "primary",
    "aria-label": `${label} ${players.map((player) => entrants[player].name).join(" v ")}`,
    onclick: () => act({ do: "open_pairing", tournament: id, number }),
  };
  return h("button", attributes, label);
}

/** White is on the left. @param {TournamentView} tournament @param {RoundView} round */
function games(tournament, round) {
  /** @param {PairingView} game */
  const isOwn = ({ players }) => Number(players.some((player) => tournament.entrants[player].is_you));
  const rows = [...round.games]
    .sort((left, right) => isOwn(right) - isOwn(left))
    .map((game) => {
      const [white, black] = game.players.map((player) => entrant(tournament.entrants[player]));
      return h("li", {}, white, h("b", {}, game.result ?? "v"), black, offerButton(tournament, game));
    });
  return h("ul", { class: "pairings" }, ...rows);
}

/** @param {TournamentView} tournament @param {number} round */
function currentRound(tournament, round) {
  const { row, rounds, can_play_out: canPlayOut } = tournament;
  const hasOwnGame = rounds[round].games.some(
    ({ offer }) => offer.kind === "play" || offer.kind === "resume",
  );
  const onclick = () => act({ do: "play_out_round", tournament: row.id, round });
  return card(
    rounds[round].title,
    games(tournament, rounds[round]),
    canPlayOut &&
      buttons(
        h("button", { class: !hasOwnGame && "primary", onclick }, "Let the characters finish the round"),
      ),
  );
}

/** @param {TournamentView} tournament */
function bracket({ bracket: rounds, entrants }) {
  /** @param {TieView} tie @param {number} side */
  const seat = ({ players, scores, winner, is_bye }, side) => {
    const player = players[side];
    if (player === null) return h("div", { class: "quiet" }, is_bye ? "Bye" : "To be decided");
    const fate = winner === null ? null : winner === player ? "through" : "out";
    const told = fate && h("span", { class: "unseen" }, `, ${fate}`);
    return h("div", { class: fate }, entrant(entrants[player]), h("b", {}, scores[side]), told);
  };
  const columns = rounds.map(({ title, ties }) =>
    h(
      "div",
      {},
      h("h3", {}, title),
      h("ul", {}, ...ties.map((tie) => h("li", {}, seat(tie, 0), seat(tie, 1)))),
    ),
  );
  return card(
    "Bracket",
    h("div", { class: "bracket", tabindex: 0, role: "group", "aria-label": "Bracket" }, ...columns),
  );
}

/** @param {TournamentView} tournament */
function table({ table: rows, entrants }) {
  const headings = ["Place", "Player", "Won, drawn, lost", "Points"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const body = rows.map(({ place, entrant: player, record, points }) =>
    h(
      "tr",
      { class: entrants[player].is_you && "you" },
      h("td", {}, place),
      h("th", { scope: "row" }, entrant(entrants[player])),
      h("td", {}, record),
      h("td", {}, h("b", {}, points)),
    ),
  );
  return card(
    "Table",
    h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...body)),
  );
}

/** @param {TournamentView} tournament */
function content(tournament) {
  const { row, rules, round, rounds, winners, entrants } = tournament;
  const remove = () =>
    confirmThen(
      "Remove this tournament?",
      "Its results go for good. The games that you played stay.",
      "Remove",
      async () => {
        if (await act({ do: "remove_tournament", tournament: row.id })) redirectTo({ at: "tournaments" });
      },
    );
  const faces = winners.map((winner) => emblem(entrants[winner].emblem, "pleased"));
  const others = rounds.filter((_, place) => place !== round);
  return [
    h(
      "header",
      {},
      h(
        "div",
        { class: "heading" },
        ...faces,
        h("div", {}, h("h1", {}, row.title), h("p", { role: "status" }, row.status)),
      ),
      buttons(
        round === null && h("a", { class: "button primary", href: "#enter" }, "New tournament"),
        h("a", { class: "button", href: "#tournaments" }, "All tournaments"),
      ),
    ),
    round !== null && currentRound(tournament, round),
    tournament.bracket.length ? bracket(tournament) : table(tournament),
    others.length > 0 &&
      card(
        round === null ? "The games" : "Other rounds",
        ...others.flatMap((one) => [h("h3", {}, one.title), games(tournament, one)]),
      ),
    h("p", { class: "quiet" }, `The lists of games name White first. ${rules}`),
    tournament.can_remove && buttons(h("button", { onclick: remove }, "Remove")),
  ];
}

/** @returns {Page<TournamentView>} */
export function tournamentPage() {
  const element = h("div", { class: "sheaf narrow tournament" });
  return { element, show: (tournament) => redraw(element, tournament, () => content(tournament)) };
}
