// The flat pieces of the sets other than the classic one, which the page has from the start.

import { byId, svg } from "./dom.js";

/** @param {number} x @param {number} y @param {number} r */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0 ${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @param {string} d */
const body = (d) => svg("path", { d });
/** @param {string} d */
const detail = (d, width = 3) =>
  svg("path", { d, fill: "none", stroke: "currentColor", "stroke-width": width });
/** @param {string} d */
const gold = (d) => svg("path", { d, fill: "#e9b949" });
/** Of bare wood on both sides, with its eyes at this height. @param {number} y */
const face = (y) => [
  svg("ellipse", { cx: 50, cy: y + 3, rx: 12.5, ry: 10.5, fill: "#f3cf9f", "stroke-width": 1.2 }),
  svg("path", { d: `M45 ${y}v1M55 ${y}v1`, stroke: "#2a2622", "stroke-width": 3.6 }),
  svg("path", { d: `M46 ${y + 7}q4 3 8 0`, fill: "none", stroke: "#2a2622", "stroke-width": 1.8 }),
];
/** A doll's body, by half its width and its top. @param {number} half @param {number} y */
const gown = (half, y) =>
  body(
    `M50 ${y}c${0.8 * half} 0 ${half} ${(89 - y) * 0.6} ${half} ${83 - y}q0 6-6 6H${56 - half}q-6 0-6-6c0-${(89 - y) * 0.4 - 6} ${0.2 * half}-${83 - y} ${half}-${83 - y}z`,
  );

/** @type {Record<string, Record<string, () => SVGElement[]>>} */
const SETS = {
  plain: {
    p: () => [body("M29 87c0-14 10-18 13-34a14 14 0 1 1 16 0c3 16 13 20 13 34z")],
    r: () => [body("M24 87V76h8l2-34-8-5V17h11v10h8V17h10v10h8V17h11v20l-8 5 2 34h8v11z")],
    n: () => [
      body("M27 87c0-19 17-22 20-37l-13 4-8 8-11-9 19-28 8-3 3-11 9 10c22 5 25 34 23 66z"),
      detail("M39 35v.1", 6),
    ],
    b: () => [
      body("M25 87V77h14l3-9C20 58 33 35 46 23a7 7 0 1 1 8 0c13 12 26 35 4 45l3 9h14v10z"),
      detail("m57 37-9 15", 4.5),
    ],
    q: () => [
      body("M26 87V72L11 28l19 20 1-30 12 27 7-33 7 33 12-27 1 30 19-20-15 44v15z"),
      detail("M35 73h30", 4),
    ],
    k: () => [
      body("M26 87V73C6 48 24 32 44 43V29H34V19h10V9h12v10h10v10H56v14c20-11 38 5 18 30v14z"),
      detail("M35 73h30", 4),
    ],
  },
  toy: {
    p: () => [gown(22, 56), body(circle(50, 45, 19)), ...face(45), detail("M50 72v.1M50 81v.1", 4.5)],
    r: () => [
      body("M29 38h42l4 45q0 6-6 6H31q-6 0-6-6z"),
      body("M24 17h12v9h8v-9h12v9h8v-9h12v17q0 6-6 6H30q-6 0-6-6z"),
      gold("M42 89v-9a8 8 0 0 1 16 0v9z"),
      ...face(51),
    ],
    n: () => [
      gold("M52 17c8-6 17-1 17 6 8 0 12 8 8 14 8 3 8 13 3 16 6 5 4 14-4 17z"),
      body(
        "M34 89q-6 0-6-6c0-11 12-14 14-25-8 5-15 7-22 3-9-6-7-17 1-21 7-4 9-12 19-16q-1-10 4-14 7 4 8 13c19 5 18 30 23 60q0 6-6 6z",
      ),
      detail("M41 36v1", 5.5),
      detail("M22 48v.1M25 56q6 0 9-5", 2.4),
    ],
    b: () => [
      gown(25, 62),
      body(circle(50, 53, 18)),
      body("M33 45C29 32 40 20 50 12c10 8 21 20 17 33q-17-6-34 0z"),
      gold("M46 16l4-4 4 4v22h13v8q-17-6-34 0v-8h13z"),
      ...face(52),
    ],
    q: () => [
      gown(28, 58),
      body(circle(30, 55, 9) + circle(70, 55, 9)),
      body(circle(50, 48, 19)),
      gold("M32 36 21 13l15 9 4-14 10 13L60 8l4 14 15-9-11 23q-18-6-36 0z"),
      ...face(46),
      detail("M40 76q10 7 20 0", 2.4),
    ],
    k: () => [
      gown(30, 58),
      body(circle(50, 52, 19)),
      body("M32 57q18 6 36 0c0 13-9 21-18 25-9-4-18-12-18-25z"),
      ...face(50),
      gold("M46 29v-8h-8v-8h8V6h8v7h8v8h-8v8z"),
      gold("M31 42l-3-15q22 3 44 0l-3 15q-19-4-38 0z"),
    ],
  },
};

for (const [set, pieces] of Object.entries(SETS)) {
  const pen = {
    "stroke-width": set === "plain" ? 3.6 : 2.8,
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  };
  for (const [role, draw] of Object.entries(pieces))
    byId("men").append(svg("g", { id: `${set}-${role}`, ...pen }, ...draw()));
}
