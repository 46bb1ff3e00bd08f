// A game's review: its graph, its accuracy, and what there is to say of the move in view.

import { act, call } from "./api.js";
import { counted, emblem, fill, h, svg } from "./dom.js";
import { MARKS } from "./notation.js";

const [WIDTH, HEIGHT] = [400, 80];
/** Stepping quickly through a game asks for nothing. */
const SETTLE_MS = 200;

/** @param {Review} review @param {number} ply @param {(ply: number) => void} view */
function graph(review, ply, view) {
  const last = Math.max(1, review.chances.length - 1);
  /** @param {number} at */
  const point = (at) => [
    4 + ((WIDTH - 8) * at) / last,
    HEIGHT - 4 - ((HEIGHT - 8) * review.chances[at]) / 100,
  ];
  const outline = review.chances.map((_, at) => point(at)).join(" ");
  const dots = review.moves.map(({ mark }, at) => {
    const [cx, cy] = point(at + 1);
    return mark && mark !== "?!" && svg("circle", { class: MARKS[mark], cx, cy, r: 3.6 });
  });
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const box = picture.getBoundingClientRect();
    view(Math.round((last * (event.clientX - box.left)) / box.width));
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
      points: `0,${HEIGHT} 0,${point(0)[1]} ${outline} ${WIDTH},${point(review.chances.length - 1)[1]} ${WIDTH},${HEIGHT}`,
    }),
    svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "now", d: `M${point(ply)[0]} 0V${HEIGHT}` }),
    ...dots,
  );
  return picture;
}

/** @param {Game} game @param {Review} review */
function summary(game, review) {
  const sides = review.sides.map(({ accuracy, counts }, side) => {
    const errors = ["?!", "?", "??"].map((mark, index) =>
      h("span", { title: MARKS[mark] }, h("b", { class: `mark ${MARKS[mark]}` }, mark), ` ${counts[index]}`),
    );
    const figure = accuracy === null ? "-" : `${accuracy.toFixed(0)}%`;
    return h(
      "div",
      {},
      h("span", { class: "quiet" }, `${game.snapshot.players[side].name}: accuracy`),
      h("strong", {}, figure),
      h("p", {}, ...errors.reverse()),
    );
  });
  return h("div", { class: "accuracy" }, ...sides);
}

/** @param {Game} game @param {Review} review @param {number} ply */
function note(game, review, ply) {
  const [{ label, san }, { mark, score, reason, better, company }] = [
    game.snapshot.moves[ply - 1],
    review.moves[ply - 1],
  ];
  return [
    h(
      "h3",
      {},
      `${label} ${san}`,
      mark && h("b", { class: `mark ${MARKS[mark]}` }, `${mark} ${MARKS[mark]}`),
      h("span", { class: "score", title: "The score for White" }, score),
    ),
    reason && h("p", {}, reason),
    better && h("p", {}, h("strong", {}, "Better: "), better),
    company && h("p", { class: "quiet" }, company),
  ];
}

/** @param {Insight} insight */
function choices({ rating, people, celebrities }) {
  const moves = [
    ...new Set([...people.slice(0, 3).map(([san]) => san), ...celebrities.map(([, san]) => san)]),
  ];
  const rows = moves.map((san) => {
    const share = people.find(([known]) => known === san)?.[1];
    const faces = celebrities
      .filter(([, chosen]) => chosen === san)
      .map(([name]) => h("span", { role: "img", "aria-label": name, title: name }, emblem(name)));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, san),
      h("td", {}, share && share >= 0.005 ? `${Math.round(100 * share)}%` : "few"),
      h("td", {}, ...faces),
    );
  });
  const headings = ["Move", `Rated ${rating}`, "Celebrities"].map((text) => h("th", { scope: "col" }, text));
  return h("table", { class: "choices" }, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/** @param {(ply: number) => void} view */
export function reviewPanel(view) {
  const [chart, notes, others] = [h("div"), h("div", { class: "note", "aria-live": "polite" }), h("div")];
  const next = h("button", {}, "Next mistake");
  const retry = h("button", {
    class: "primary",
    onclick: async () => (await act("retry")) && (location.hash = "drill"),
  });
  const element = h(
    "section",
    { class: "review", "aria-label": "Review" },
    chart,
    h("div", { class: "buttons" }, next, retry),
    notes,
    others,
  );
  let [shown, timer] = ["", 0];

  return {
    element,
    /** @param {Game} game @param {number} ply @param {boolean} isLookingBack */
    show(game, ply, isLookingBack) {
      const { review } = game;
      const wanted = [game.turn, ply, isLookingBack, Boolean(review)].join();
      element.hidden = !review;
      if (wanted === shown) return;
      shown = wanted;
      clearTimeout(timer);
      if (!review) return;
      fill(chart, graph(review, ply, view));
      fill(notes, ...(isLookingBack && ply > 0 ? note(game, review, ply) : [summary(game, review)]));
      next.hidden = retry.hidden = !review.mistakes.length;
      next.onclick = () => view((review.mistakes.find((at) => at + 1 > ply) ?? review.mistakes[0]) + 1);
      fill(retry, `Retry ${counted(review.mistakes.length, "mistake")}`);
      fill(others);
      if (!isLookingBack || ply === 0) return;
      timer = setTimeout(async () => {
        /** @type {Insight | null | undefined} */
        const insight = await call(`insight/${ply - 1}`);
        if (insight && shown === wanted) fill(others, choices(insight));
      }, SETTLE_MS);
    },
  };
}
