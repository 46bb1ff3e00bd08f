// Lines of values over time.

import { svg } from "./dom.js";

/** The points of a line that fills a box. @param {number[]} values @param {number[]} range @param {number[]} box left, bottom, right and top */
function places(values, [low, high], [left, bottom, right, top]) {
  return values.map((value, index) => [
    values.length > 1 ? left + ((right - left) * index) / (values.length - 1) : right,
    bottom + (top - bottom) * (high > low ? (value - low) / (high - low) : 0.5),
  ]);
}

/** @param {number[]} values */
export function sparkline(values) {
  const points = places(values, [Math.min(...values), Math.max(...values)], [1, 13, 99, 1]).join(" ");
  return svg(
    "svg",
    { class: "chart spark", viewBox: "0 0 100 14", "aria-hidden": "true" },
    svg("polyline", { points }),
  );
}

/** Each point leads to its games. @param {Chart} chart @param {(games: Filter) => string} addressOf */
export function lineChart({ title, points }, addressOf) {
  const values = points.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = most > 200 ? 100 : 10;
  const range = [step * Math.floor(least / step - 0.1), step * Math.ceil(most / step + 0.1)];
  const spots = places(values, range, [44, 112, 312, 8]);
  const rules = [range[0], (range[0] + range[1]) / 2, range[1]].flatMap((value, index) => [
    svg("path", { d: `M40 ${112 - 52 * index}H316` }),
    svg("text", { x: 35, y: 116 - 52 * index }, value),
  ]);
  const width = 268 / Math.max(points.length - 1, 4);
  const links = points.map(({ label, value, games }, index) => {
    const [cx, cy] = spots[index];
    const isMarked = points.length <= 20 || index === points.length - 1;
    return svg(
      "a",
      { href: addressOf(games), tabindex: -1 },
      svg("title", {}, `${label}: ${value}`),
      svg("rect", { x: cx - width / 2, width, height: 116 }),
      svg("circle", { cx, cy, r: isMarked ? 3 : 0 }),
    );
  });
  const [first, last] = [points[0].label, points[points.length - 1].label];
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: "0 0 320 134",
      role: "group",
      "aria-label": `${title}: from ${values[0]} to ${values.at(-1)}`,
    },
    ...rules,
    svg("polyline", { points: spots.join(" ") }),
    ...links,
    first !== last && svg("text", { x: 40, y: 130, class: "first" }, first),
    svg("text", { x: 316, y: 130 }, last),
  );
}
