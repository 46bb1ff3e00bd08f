// The moves of a position as people play them, and how each fares against such people.

import { fill, h, redraw, write } from "./dom.js";
import { lineButtons } from "./findings.js";
import { SIDE_NAMES } from "./notation.js";
import { setCursor } from "./session.js";

const TRAPS_SHOWN = 2;

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** Its share at each rating, as bars. @param {number[]} shares @param {number[]} ratings @param {number} most */
function trend(shares, ratings, most) {
  const label = shares.map((share, place) => `${ratings[place]}: ${percent(share)}`).join(", ");
  const bars = shares.map((share) => {
    const bar = h("i");
    bar.style.height = percent(share / most);
    return bar;
  });
  return (
    shares.length > 0 &&
    h("span", { class: "trend", role: "img", "aria-label": label, title: label }, ...bars)
  );
}

/** @param {MoveRow} move */
function chances({ chances }) {
  if (!chances) return [];
  const [engine, practical] = chances;
  const gain = practical - engine;
  const title = `${engine}% against the best reply`;
  return [h("span", { title }, `${practical}%`), gain >= 3 && h("small", { class: "gain" }, `+${gain}`)];
}

/** @param {import("./findings.js").Play} play */
export function peopleTable(play) {
  const who = h("select", { "aria-label": "Whose moves" });
  const rating = h("select", { "aria-label": "Their rating" });
  who.onchange = () => setCursor({ character: who.value || null });
  rating.onchange = () => setCursor({ rating: Number(rating.value) });
  const [head, body, traps] = [h("tr"), h("tbody"), h("div")];
  const [more, key] = [h("button", { class: "plain more" }), h("p", { class: "quiet" })];
  const table = h("table", {}, h("thead", {}, head), body);
  const choices = h("div", { class: "pair" }, who, rating);
  const element = h("section", { class: "people", "aria-label": "People" }, choices, table, more, traps, key);
  let showsAll = false;

  /** @param {StudyView} study @param {PositionView} position */
  function showChoices({ characters, ratings }, position) {
    redraw(who, characters, () =>
      [["", "People"], ...characters].map(([value, name]) => h("option", { value }, name)),
    );
    redraw(rating, ratings, () => ratings.map((value) => h("option", { value }, `rated ${value}`)));
    // A list that is open must keep what is pointed at.
    if (who.value !== (position.character ?? "")) who.value = position.character ?? "";
    if (rating.value !== String(position.rating)) rating.value = String(position.rating);
  }

  /** Rows stay while their cells fill, so that they keep the focus. @param {MoveRow[]} moves @param {number[]} ratings */
  function showRows(moves, ratings) {
    redraw(
      body,
      moves.map(({ san, uci }) => [san, uci]),
      () =>
        moves.map(({ san, uci }) => {
          const cells = [h("th", { scope: "row" }, h("button", {}, san)), ...[0, 1, 2, 3].map(() => h("td"))];
          return h("tr", { onclick: () => play([uci]) }, ...cells);
        }),
    );
    const most = Math.max(...moves.flatMap((move) => move.trend), 0.01);
    for (const [place, move] of moves.entries()) {
      const [, share, bars, score, practice] = body.rows[place].cells;
      write(share, move.share_text);
      share.style.setProperty("--share", percent(move.share));
      redraw(bars, [move.trend, most], () => [trend(move.trend, ratings, most)]);
      write(score, move.score ?? "…");
      redraw(practice, move.chances, () => chances(move));
    }
  }

  /** @param {StudyView} study @param {PositionView} position */
  function show(study, position) {
    const { moves, picture } = position;
    const [ratings, side] = [study.trend_ratings, SIDE_NAMES[picture.turn]];
    showChoices(study, position);
    const headings = ["Move", "Played", `${ratings[0]}–${ratings.at(-1)}`, "Engine", "In practice"];
    if (!head.children.length) fill(head, ...headings.map((text) => h("th", { scope: "col" }, text)));
    const listed = moves.filter((move) => showsAll || move.is_notable || move.trap);
    showRows(listed, ratings);
    table.hidden = key.hidden = !position.legal_moves.length;
    more.hidden = !showsAll && listed.length === moves.length;
    more.onclick = () => ((showsAll = !showsAll), show(study, position));
    write(more, showsAll ? "Fewer moves" : `All ${moves.length} moves`);
    const practical = (/** @type {MoveRow} */ move) => move.chances?.[1] ?? 0;
    const found = [...moves]
      .sort((a, b) => practical(b) - practical(a))
      .flatMap(({ trap }) => trap ?? [])
      .slice(0, TRAPS_SHOWN);
    redraw(traps, found, () =>
      found.map(({ sentence, moves }) =>
        h(
          "div",
          { class: "trap" },
          h("p", {}, sentence),
          h("p", { class: "line" }, ...lineButtons(moves, play)),
        ),
      ),
    );
    write(
      key,
      `Engine is the score for White. In practice is ${side}'s winning chance once such a player has answered; ` +
        "the green part comes of their mistakes.",
    );
  }
  return { element, show };
}
