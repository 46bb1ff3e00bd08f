// A game's review: how it was decided, its key moments, and what there is to say of the move in view.

import { buttons, counted, emblem, h, redraw, repeating, write } from "./dom.js";
import { coachLine, markOf } from "./findings.js";
import { graph } from "./graph.js";
import { MARKS, SIDES } from "./notation.js";
import { act, isOnline } from "./session.js";

/** Stepping quickly through a game asks for nothing. */
const SETTLE_MS = 200;

/** @param {GameView} game @param {ReviewView} review */
function summary(game, review) {
  const sides = SIDES.map((side) => {
    const { accuracy, rating, blunders, mistakes, inaccuracies } = review.sides[side];
    const errors = Object.entries({ "??": blunders, "?": mistakes, "?!": inaccuracies }).map(
      ([mark, count]) =>
        h("span", { title: MARKS[mark] }, h("b", { class: `mark ${MARKS[mark]}` }, mark), ` ${count}`),
    );
    return h(
      "div",
      {},
      h("span", { class: "quiet" }, `${game.players[side].name}: accuracy`),
      h("strong", {}, accuracy === null ? "-" : `${accuracy.toFixed(0)}%`),
      h("p", {}, ...errors),
      rating &&
        h("small", { class: "quiet", title: "The rating that the moves suggest" }, `Played like ${rating}`),
    );
  });
  return h("div", { class: "accuracy" }, ...sides);
}

/**
 * @param {GameNode[]} nodes @param {number} about the move of the game
 * @param {number} index the position in view @param {(index: number) => void} view
 */
function note(nodes, about, index, view) {
  const { label, san, verdict } = nodes[about];
  if (!verdict) return [];
  const { mark, score, reason, better, refutation, people } = verdict;
  /** @param {"bad" | "good"} tone @param {CoachLine | null} line */
  function steps(tone, line) {
    const places = [];
    for (let at = line?.first ?? null; at !== null; at = nodes[at].next) places.push(at);
    const moves = places.map((at, ply) => {
      const { label, san, picture } = nodes[at];
      const text = !ply || picture.turn === "black" ? `${label} ${san}` : san;
      return { text, go: () => view(at), isCurrent: at === index };
    });
    return coachLine(tone, moves, Boolean(line?.arrow));
  }
  return [
    h(
      "h2",
      {},
      `${label} ${san}`,
      markOf(mark, true),
      h("span", { class: "score", title: "The score for White" }, score),
    ),
    reason && h("p", {}, reason),
    steps("bad", refutation),
    steps("good", better),
    people && h("p", { class: "quiet" }, people),
  ];
}

/** @param {InsightView} insight */
function choices({ rating, moves }) {
  const rows = moves.map(({ san, share, celebrities }) => {
    const faces = celebrities.map((name) =>
      h("span", { role: "img", "aria-label": name, title: name }, emblem(name)),
    );
    return h("tr", {}, h("th", { scope: "row" }, san), h("td", {}, share), h("td", {}, ...faces));
  });
  const headings = ["Move", `Rated ${rating}`, "Celebrities"].map((text) => h("th", { scope: "col" }, text));
  return h("table", { class: "choices" }, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/** @param {(index: number | null) => void} view @param {() => void} study */
export function reviewPanel(view, study) {
  const [chart, notes, others] = [h("div"), h("div", { class: "note", "aria-live": "polite" }), h("div")];
  const [next, retry] = [repeating(h("button", { class: "primary" })), h("button")];
  const waiting = h("p", { class: "quiet", role: "status" }, "Reviewing the game…");
  const fold = h("details", {}, h("summary", {}, "Who would play what"), others);
  const actions = buttons(retry, h("button", { onclick: study }, "Analyse"), next);
  const [figures, content] = [h("div"), h("div")];
  content.append(notes, actions, chart, figures, fold);
  const element = h("section", { class: "review", "aria-label": "Review" }, waiting, content);
  /** The position whose insight has been asked for, or is about to be. @type {string | undefined} */
  let asked;
  let timer = 0;

  /** @param {GameView} game @param {string | undefined} path */
  function showInsight(game, path) {
    const insight = game.insights.find((known) => known.path === path);
    redraw(others, insight ?? null, () => [insight && choices(insight)]);
    const wanted = insight || !isOnline() ? undefined : path;
    if (wanted === asked) return;
    asked = wanted;
    clearTimeout(timer);
    if (wanted !== undefined)
      timer = setTimeout(() => act({ do: "insight", game: game.id, path: wanted }), SETTLE_MS);
  }

  /** @param {GameView} game @param {ReviewView} review @param {number} about 0 for the whole game @param {Color} side */
  function showActions({ id, nodes }, { moments, mistakes }, about, side) {
    const place = moments[side].findIndex((moment) => moment > about);
    const count = moments[side].length;
    next.hidden = !count;
    if (!about) write(next, counted(count, "key moment"));
    else write(next, place < 0 ? "Finish" : `Next: ${place + 1} of ${count}`);
    next.onclick = () => view(moments[side][place] ?? null);
    retry.hidden = about ? !nodes[about].verdict?.is_error : !mistakes;
    retry.onclick = () => act({ do: "retry", game: id, path: about ? nodes[about].path : null });
    write(retry, about || mistakes < 2 ? "Retry" : `Retry all ${mistakes}`);
  }

  return {
    element,
    /** @param {GameView} game @param {number} index @param {boolean} isLookingBack @param {Color} side whose moments are gone through */
    show(game, index, isLookingBack, side) {
      const { review, nodes } = game;
      element.hidden = !review && !game.is_reviewing;
      [waiting.hidden, content.hidden] = [review !== null, review === null];
      const about = isLookingBack ? (nodes[index].explains ?? index) : 0;
      fold.hidden = !nodes[about].verdict;
      const unfold = () => showInsight(game, fold.open && !fold.hidden ? nodes[about - 1].path : undefined);
      fold.ontoggle = () => (unfold(), fold.open && fold.scrollIntoView({ block: "nearest" }));
      unfold();
      if (!review) return;
      const now = isLookingBack ? about : index;
      redraw(chart, [review.chances, now], () => [graph(nodes, review.chances, now, view)]);
      redraw(notes, about ? [nodes[about], index] : review.story, () =>
        about ? note(nodes, about, index, view) : [h("p", { class: "story" }, review.story)],
      );
      redraw(figures, !about && review.sides, () => [!about && summary(game, review)]);
      showActions(game, review, about > game.plies ? 0 : about, side);
    },
    close: () => clearTimeout(timer),
  };
}
