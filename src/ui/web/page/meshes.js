// Models the board and the pieces of each set. A knight faces along x.

import { X, Y } from "./matrix.js";
import {
  arc,
  around,
  ball,
  block,
  box,
  carve,
  circle,
  cord,
  dyed,
  lathe,
  moved,
  pair,
  sharp,
  slab,
  turned,
  twos,
} from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */

/** @type {Record<string, number>} */
const HEIGHTS = { p: 0.86, r: 1.0, n: 1.15, b: 1.26, q: 1.48, k: 1.66 };

/** How high a piece seems to stand, in squares, for picking. @param {PieceSet} set @param {string} role */
export const heightOf = (set, role) => (set === "plain" ? Math.min(1.1, HEIGHTS[role]) : HEIGHTS[role]);

export const board = () => box(450, 450, -30, 0);

/** The foot, of this radius. @param {number} r */
// prettier-ignore
export const foot = (r) => [
  0, 0, r, 0, r, 0, r + 1, 3, r + 1, 7, r - 1, 10, r - 4, 11.5, r - 4, 11.5, r - 3, 14, r - 5, 17, r - 10, 20, r - 10, 20,
];
/** A stem that narrows from the foot. @param {number} wide @param {number} narrow @param {number} top */
const stem = (wide, narrow, top) =>
  [0.1, 0.25, 0.45, 0.7, 1].flatMap((share) => [
    narrow + (wide - narrow) * (1 - share) ** 2.4,
    20 + (top - 20) * share,
  ]);
/** A disc round the neck. @param {number} neck @param {number} r @param {number} y */
const collar = (neck, r, y) => [neck, y, r - 1.5, y + 1, r, y + 3, r - 1.5, y + 5, neck, y + 7, neck, y + 7];

/** A king's cross, by its foot and half its span. @param {number} y @param {number} span @param {number} half of a bar's width */
export const kingsCross = (y, span, half) => [
  ...box(half, half, y, y + 2.3 * span),
  ...box(span, half - 0.1, y + 1.3 * span - half, y + 1.3 * span + half),
];

/** A tower's teeth, between two radii. @param {number} count @param {number} inner @param {number} outer @param {number} y */
function battlements(count, inner, outer, y) {
  const [cos, sin] = [Math.cos(2 / count), Math.sin(2 / count)];
  const floor = twos([outer, -1, outer, 1, inner, 1, inner, -1]).flatMap(([r, side]) => [
    r * cos,
    side * r * sin,
  ]);
  return around(count, (angle) => turned(block(floor, y, y + 13), Y, angle + Math.PI / count));
}

/** @type {Record<string, () => Shape>} */
const CLASSIC = {
  p: () => lathe([...foot(29), ...stem(19, 9, 51), ...collar(8, 18, 51), ...arc(71, 15.5, -55)]),
  r: () => [
    ...lathe([
      ...foot(34),
      ...stem(24, 18, 68),
      18,
      68,
      24,
      73,
      ...sharp([26, 76, 26, 88, 17, 88, 17, 82]),
      0,
      82,
    ]),
    ...battlements(6, 17, 26, 87),
  ],
  n: () => [
    ...lathe([...foot(34), 25, 23, 0, 24]),
    // The neck bends forward into the head, and ends in the muzzle.
    ...carve([
      [21, 20, -22, 20, 15],
      [25, 30, -24, 30, 17],
      [24, 41, -26, 44, 17],
      [16, 53, -28, 59, 15.5],
      [7, 63, -27, 75, 14],
      [3, 70, -22, 90, 13],
      [4, 72, -12, 101, 13],
      [8, 70, 1, 106, 13.5],
      [14, 67, 13, 103, 13.5],
      [20, 67, 23, 95, 11.5],
      [26, 64, 32, 86, 9],
      [31, 60, 40, 78, 8.5],
      [36, 58, 44, 71, 8],
      [40, 59, 45, 66, 5.5],
      [43, 62, 43, 62, 0],
    ]),
    ...carve([
      [-18, 24, -27, 24, 3],
      [-20, 42, -32, 44, 4],
      [-22, 58, -35, 61, 4],
      [-21, 74, -34, 79, 4],
      [-16, 87, -27, 96, 4],
      [-8, 97, -15, 107, 4],
      [0, 102, -2, 110, 3],
      [6, 104, 6, 104, 0],
    ]),
    ...pair((side) => [
      ...moved(
        carve([
          [7, 98, -5, 98, 4],
          [6, 107, -4, 107, 3.5],
          [3, 114, -1, 114, 1.6],
          [1, 118, 1, 118, 0],
        ]),
        [0, 0, 7.5 * side],
      ),
      ...ball([17, 91, 10.5 * side], 2.8),
    ]),
  ],
  b: () =>
    lathe([
      ...foot(33),
      ...stem(23, 9, 66),
      ...collar(9, 21, 66),
      ...collar(9, 14, 73),
      ...arc(93, 16.5, -50, 15),
      ...[13.5, 103, 9, 110, 3.5, 116, 3.5, 116],
      ...arc(120.5, 5.5, -50),
    ]),
  q: () => [
    ...lathe([
      ...foot(37),
      ...stem(27, 10.5, 86),
      ...collar(10, 24, 86),
      ...collar(10, 17, 93),
      ...[11, 106, 14, 116, 21, 128, 21, 128, 15, 128, 15, 128],
      ...arc(125, 14, 15, 75),
      ...arc(143, 5.5, -60),
    ]),
    ...around(9, (angle) => turned(ball([19.5, 130, 0], 3.8), Y, angle)),
  ],
  k: () => [
    ...lathe([
      ...foot(38),
      ...stem(28, 11.5, 92),
      ...collar(11, 25, 92),
      ...collar(11, 18, 99),
      ...[12.5, 112, 16, 123, 21, 132, 21, 132, 19, 135, 10, 139, 6, 140, 6, 143, 0, 143],
    ]),
    ...kingsCross(142, 11, 3.3),
  ],
};

/** A front view. @param {number} left @param {number} right @param {number} bottom @param {number} top */
const oblong = (left, right, bottom, top) => [left, bottom, right, bottom, right, top, left, top];

/** A sign that leans back on a prop, so that it is seen whole and hides nothing. @param {number[][]} fronts @param {Shape} marks */
function token(fronts, marks = []) {
  // Each outline lies behind the faces, where only the outer edge of them all shows.
  const edges = fronts.flatMap((front) => {
    const corners = twos(front).map(([x, y]) => [x, y, -2]);
    return corners.flatMap((corner, at) => cord([corner, corners[(at + 1) % corners.length]], 3));
  });
  const sign = [
    ...fronts.flatMap((front) => slab(front, 3)),
    ...dyed("#1c181a", edges),
    ...dyed("#8f8a84", marks),
  ];
  return [...moved(lathe([17, 0, 3, 22], 12), [0, 0, 6]), ...moved(turned(sign, X, -0.8), [0, 5, 32])];
}

/** @type {Record<string, () => Shape>} */
const PLAIN = {
  p: () => token([[-21, 0, 21, 0, 7, 42, -7, 42], circle(0, 50, 15)]),
  r: () =>
    token([
      oblong(-27, 27, 0, 11),
      oblong(-16, 16, 0, 52),
      oblong(-27, 27, 50, 64),
      ...[-27, -6, 15].map((x) => oblong(x, x + 12, 60, 77)),
    ]),
  n: () =>
    token(
      [
        [-23, 0, 30, 0, 29, 38, 20, 63, 5, 73, -2, 38, -18, 18],
        [-37, 38, -26, 28, -2, 42, 14, 64, -4, 85, -9, 70, -17, 64],
      ],
      ball([-11, 56, 3], 4, 4, 2),
    ),
  b: () =>
    token(
      [
        oblong(-26, 26, 0, 11),
        [-11, 20, 11, 20, 20, 30, 20, 44, 12, 60, 0, 73, -12, 60, -20, 44, -20, 30],
        oblong(-9, 9, 0, 24),
        circle(0, 77, 7),
      ],
      cord(
        [
          [-2, 38, 3],
          [8, 54, 3],
        ],
        2.5,
      ),
    ),
  q: () =>
    token([
      oblong(-25, 25, 0, 26),
      ...[-2, -1, 0, 1, 2].map((at) => [7 * at - 11, 16, 7 * at + 11, 16, 21 * at, 88 - 5 * at * at]),
    ]),
  k: () =>
    token([
      oblong(-25, 25, 0, 26),
      circle(-18, 36, 18),
      circle(18, 36, 18),
      oblong(-6, 6, 20, 92),
      oblong(-18, 18, 69, 80),
    ]),
};

/** A round body with a head of this radius at this height. @param {number} r @param {number} y @param {number} head */
const doll = (r, y, head) => [
  ...lathe([0, 0, r - 4, 0, r, 6, r, 0.25 * y, r - 5, 0.48 * y, r - 14, 0.68 * y, 0, 0.8 * y]),
  ...ball([0, y, 0], head),
  ...face([0, y + 0.2 * head, 0.4 * head], 0.68 * head),
];
/** Of bare wood on both sides, and looking up. @param {number[]} at @param {number} r */
const face = (at, r) =>
  moved(
    [
      ...dyed("#f3cf9f", ball([0, 0, 0], r)),
      ...pair((side) => dyed("#1c181a", ball([0.38 * r * side, 0.52 * r, 0.7 * r], 3))),
    ],
    at,
  );

/** @type {Record<string, () => Shape>} */
const TOY = {
  p: () => doll(26, 58, 21),
  r: () => [
    ...lathe([0, 0, 29, 0, 33, 6, 31, 30, 26, 70, ...sharp([26, 72, 29, 76, 29, 86, 19, 86, 19, 80]), 0, 80]),
    ...battlements(6, 19, 29, 86),
    ...face([0, 46, 20], 14),
    ...dyed("#8a5a34", ball([0, 10, 29], 10, 19, 5)),
  ],
  n: () => [
    ...lathe([0, 0, 28, 0, 32, 6, 31, 22, 23, 42, 16, 62, 0, 84]),
    ...ball([0, 82, 0], 22, 21, 18),
    ...ball([24, 72, 0], 20, 15, 15),
    ...twos([-10, 101, -21, 91, -25, 77, -23, 62, -25, 48]).flatMap(([x, y]) =>
      dyed("#e6b84f", ball([x, y, 0], 9)),
    ),
    ...pair((side) => [
      ...ball([-1, 105, 10 * side], 5, 12, 5),
      ...dyed("#ffffff", ball([8, 90, 12 * side], 6)),
      ...dyed("#1c181a", ball([8, 92, 15 * side], 3.7)),
    ]),
  ],
  b: () => [
    ...doll(29, 72, 21),
    ...moved(
      turned(
        [
          ...slab([-16, 0, 16, 0, 22, 22, 0, 44, -22, 22], 8),
          ...dyed("#e6b84f", box(4, 9, 0, 39), box(18, 9.5, 0, 7)),
        ],
        X,
        -0.5,
      ),
      [0, 86, 0],
    ),
  ],
  q: () => [
    ...doll(34, 94, 23),
    ...pair((side) => ball([21 * side, 88, -4], 10, 15, 12)),
    ...dyed(
      "#e6b84f",
      moved(
        [
          ...lathe(sharp([13, 110, 20, 124, 0, 122])),
          ...around(5, (angle) => turned(moved(lathe([8, 121, 0, 143], 8), [0, 0, 15]), Y, angle)),
        ],
        [0, 0, -4],
      ),
    ),
  ],
  k: () => [
    ...doll(36, 98, 24),
    ...ball([0, 81, 17], 15, 17, 11),
    ...dyed(
      "#e6b84f",
      moved([...lathe(sharp([15, 114, 20, 128, 0, 128])), ...kingsCross(128, 16, 4.5)], [0, 0, -4]),
    ),
  ],
};

/** @type {Record<PieceSet, Record<string, () => Shape>>} */
export const SETS = { classic: CLASSIC, plain: PLAIN, toy: TOY };
