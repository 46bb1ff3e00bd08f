// The graph of a review: White's winning chance through the game.

import { svg } from "./dom.js";
import { MARKS } from "./notation.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 56, 6];
/** A click this near to a dot means the dot. */
const DOT_REACH = 7;

/** @param {GameNode[]} nodes @param {number[]} chances @param {number} index @param {(index: number) => void} view */
export function graph(nodes, chances, index, view) {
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
