// A game's review: its graph, its accuracy, and what there is to say of the move in view.

import { buttons, counted, emblem, h, redraw, repeating, svg, write } from "./dom.js";
import { MARKS, SIDES } from "./notation.js";
import { act, isOnline } from "./session.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 72, 6];
/** A click this near to a dot means the dot. */
const DOT_REACH = 7;
/** Stepping quickly through a game asks for nothing. */
const SETTLE_MS = 200;

/** @param {GameNode[]} nodes @param {number[]} chances @param {number} index @param {(index: number) => void} view */
function graph(nodes, chances, index, view) {
  const last = chances.length - 1;
  const points = chances.map((chance, at) => [
    MARGIN + ((WIDTH - 2 * MARGIN) * at) / Math.max(1, last),
    HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * chance) / 100,
  ]);
  const dots = points.flatMap(([cx, cy], at) => {
    const mark = nodes[at].verdict?.mark;
    return mark && mark !== "?!" ? [{ at, cx, cy, mark }] : [];
  });
  /** @param {MouseEvent} event */
  const onclick = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    /** @param {(typeof dots)[number]} dot */
    const gap = ({ cx, cy }) => Math.hypot(cx - x, cy - y);
    const [dot] = dots.filter((dot) => gap(dot) < DOT_REACH).sort((a, b) => gap(a) - gap(b));
    const nearest = Math.round((last * (x - MARGIN)) / (WIDTH - 2 * MARGIN));
    view(dot?.at ?? Math.min(Math.max(nearest, 0), last));
  };
  const picture = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "White's winning chance through the game",
      onclick,
    },
    svg("polygon", {
      points: `0,${HEIGHT} 0,${points[0][1]} ${points.join(" ")} ${WIDTH},${points[last][1]} ${WIDTH},${HEIGHT}`,
    }),
    svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    index <= last && svg("path", { class: "now", d: `M${points[index][0]} 0V${HEIGHT}` }),
    ...dots.map(({ cx, cy, mark }) => svg("circle", { class: MARKS[mark], cx, cy, r: 3.6 })),
  );
  return picture;
}

/** @param {GameView} game @param {ReviewView} review */
function summary(game, review) {
  const sides = SIDES.map((side) => {
    const { accuracy, blunders, mistakes, inaccuracies } = review.sides[side];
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
    );
  });
  return [h("div", { class: "accuracy" }, ...sides)];
}

/** @param {GameNode} node */
function note({ label, san, verdict }) {
  if (!verdict) return [];
  const { mark, score, reason, better, people } = verdict;
  return [
    h(
      "h2",
      {},
      `${label} ${san}`,
      mark && h("b", { class: `mark ${MARKS[mark]}` }, `${mark} ${MARKS[mark]}`),
      h("span", { class: "score", title: "The score for White" }, score),
    ),
    reason && h("p", {}, reason),
    better && h("p", {}, h("strong", {}, "Better: "), better),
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

/** @param {(index: number) => void} view */
export function reviewPanel(view) {
  const [chart, notes, others] = [h("div"), h("div", { class: "note", "aria-live": "polite" }), h("div")];
  const [next, retry] = [repeating(h("button", {}, "Next mistake")), h("button", { class: "primary" })];
  const waiting = h("p", { class: "quiet", role: "status" }, "Reviewing the game…");
  const [actions, content] = [buttons(next, retry), h("div")];
  content.append(chart, actions, notes, others);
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

  return {
    element,
    /** @param {GameView} game @param {number} index @param {boolean} isLookingBack */
    show(game, index, isLookingBack) {
      const [{ review, nodes }, node] = [game, game.nodes[index]];
      element.hidden = !review && !game.is_reviewing;
      [waiting.hidden, content.hidden] = [review !== null, review === null];
      const hasNote = isLookingBack && index > 0;
      showInsight(game, hasNote && node.verdict ? nodes[node.previous ?? 0].path : undefined);
      if (!review) return;
      redraw(chart, [review.chances, index], () => [graph(nodes, review.chances, index, view)]);
      redraw(notes, hasNote ? node : review.sides, () => (hasNote ? note(node) : summary(game, review)));
      // From the summary, the next mistake is the first.
      const mistake = (isLookingBack ? node : nodes[0]).next_mistake ?? nodes[0].next_mistake;
      next.hidden = mistake === null;
      next.onclick = () => mistake !== null && view(mistake);
      retry.hidden = !review.mistakes;
      retry.onclick = () => act({ do: "retry", game: game.id });
      write(retry, `Retry ${counted(review.mistakes, "mistake")}`);
      actions.hidden = next.hidden && retry.hidden;
    },
    close: () => clearTimeout(timer),
  };
}
