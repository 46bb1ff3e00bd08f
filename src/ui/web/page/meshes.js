// Models the pieces and the board. A square is 1 wide, y is up, and a knight faces along x.

import { add, cross, unit } from "./matrix.js";

const SIDES = 28;
/** The height of each piece, for picking. @type {Record<string, number>} */
export const HEIGHTS = { p: 0.86, r: 1.0, n: 1.15, b: 1.26, q: 1.48, k: 1.66 };

/**
 * Skins a row of rings. A ring that is given twice makes a sharp edge.
 * @param {Mesh} mesh @param {number[][][]} rings
 */
function skin(mesh, rings) {
  const [first, count] = [mesh.points.length / 3, rings[0].length];
  mesh.points.push(...rings.flat(2));
  for (let ring = 0; ring + 1 < rings.length; ring++) {
    for (let side = 0; side < count; side++) {
      const [a, b] = [side, (side + 1) % count].map((index) => first + ring * count + index);
      mesh.indices.push(a, a + count, b, b, a + count, b + count);
    }
  }
}

/** A ring round a centre, with these two half-axes. Below 1, `roundness` squares it off. @param {number[]} centre @param {number[]} u @param {number[]} v */
function ring(centre, u, v, roundness = 1) {
  /** @param {number} wave */
  const shaped = (wave) => Math.sign(wave) * Math.abs(wave) ** roundness;
  const angles = Array.from({ length: SIDES }, (_, side) => (2 * Math.PI * side) / SIDES);
  return angles.map((angle) => add(add(centre, u, shaped(Math.cos(angle))), v, shaped(Math.sin(angle))));
}

/** Turns an outline of radii and heights, in hundredths, round an upright. @param {Mesh} mesh @param {number[][]} outline */
function turn(mesh, outline, x = 0, z = 0) {
  skin(
    mesh,
    outline.map(([radius, height]) => ring([x, height / 100, z], [radius / 100, 0, 0], [0, 0, radius / 100])),
  );
}

/** Part of a ball's outline, between two latitudes in degrees. @param {number} height @param {number} radius */
function ball(height, radius, from = -90, to = 90, stretch = 1) {
  const latitudes = Array.from(
    { length: 11 },
    (_, step) => ((from + ((to - from) * step) / 10) * Math.PI) / 180,
  );
  return latitudes.map((latitude) => [
    radius * Math.cos(latitude),
    height + stretch * radius * Math.sin(latitude),
  ]);
}

/** The foot, of this radius. @param {number} r */
const foot = (r) => [
  [0, 0],
  [r, 0],
  [r, 0],
  [r + 1, 3],
  [r + 1, 7],
  [r - 1, 10],
  [r - 4, 11.5],
  [r - 4, 11.5],
  [r - 3, 14],
  [r - 5, 17],
  [r - 10, 20],
  [r - 10, 20],
];
/** A stem that narrows from the foot. @param {number} wide @param {number} narrow @param {number} top */
const stem = (wide, narrow, top) =>
  [0.1, 0.25, 0.45, 0.7, 1].map((share) => [
    narrow + (wide - narrow) * (1 - share) ** 2.4,
    20 + (top - 20) * share,
  ]);
/** A disc round the neck. @param {number} neck @param {number} r @param {number} y */
const collar = (neck, r, y) => [
  [neck, y],
  [r - 1.5, y + 1],
  [r, y + 3],
  [r - 1.5, y + 5],
  [neck, y + 7],
  [neck, y + 7],
];

/** A block with flat faces, from the four corners of its floor. @param {Mesh} mesh @param {number[][]} corners @param {number} bottom @param {number} top */
function block(mesh, corners, bottom, top) {
  const centre = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);
  /** @param {number} y */
  const edge = (y) =>
    corners.flatMap(([x, z]) => [
      [x, y, z],
      [x, y, z],
    ]);
  /** @param {number} y */
  const middle = (y) => edge(y).map(() => [centre[0], y, centre[1]]);
  skin(mesh, [middle(bottom), edge(bottom), edge(bottom), edge(top), edge(top), middle(top)]);
}

/** @param {number} x @param {number} z */
const oblong = (x, z) => [
  [x, z],
  [-x, z],
  [-x, -z],
  [x, -z],
];

/** A limb through slices, each given by two points of its side view and a half-width, in hundredths. @param {Mesh} mesh @param {number[][]} slices */
function carve(mesh, slices, z = 0) {
  const rings = slices.map(([x, y, backX, backY, width]) =>
    ring(
      [(x + backX) / 200, (y + backY) / 200, z],
      [(x - backX) / 200, (y - backY) / 200, 0],
      [0, 0, width / 100],
      0.72,
    ),
  );
  skin(mesh, rings);
}

/** @type {Record<string, (mesh: Mesh) => void>} */
const MODELS = {
  p: (mesh) => turn(mesh, [...foot(29), ...stem(19, 9, 51), ...collar(8, 18, 51), ...ball(71, 15.5, -55)]),
  r(mesh) {
    turn(mesh, [
      ...foot(34),
      ...stem(24, 18, 68),
      [18, 68],
      [24, 73],
      [26, 76],
      [26, 76],
      [26, 88],
      [26, 88],
      [17, 88],
      [17, 88],
      [17, 82],
      [17, 82],
      [0, 82],
    ]);
    for (let tooth = 0; tooth < 6; tooth++) {
      const corners = [
        [0.26, -0.33],
        [0.26, 0.33],
        [0.17, 0.33],
        [0.17, -0.33],
      ].map(([radius, spread]) => {
        const angle = (tooth * Math.PI) / 3 + spread;
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      });
      block(mesh, corners, 0.87, 1);
    }
  },
  n(mesh) {
    turn(mesh, [...foot(34), [25, 23], [0, 24]]);
    // The neck bends forward into the head, and ends in the muzzle.
    carve(mesh, [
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
    ]);
    carve(mesh, [
      [-18, 24, -27, 24, 3],
      [-20, 42, -32, 44, 4],
      [-22, 58, -35, 61, 4],
      [-21, 74, -34, 79, 4],
      [-16, 87, -27, 96, 4],
      [-8, 97, -15, 107, 4],
      [0, 102, -2, 110, 3],
      [6, 104, 6, 104, 0],
    ]);
    for (const side of [-1, 1]) {
      carve(
        mesh,
        [
          [7, 98, -5, 98, 4],
          [6, 107, -4, 107, 3.5],
          [3, 114, -1, 114, 1.6],
          [1, 118, 1, 118, 0],
        ],
        0.075 * side,
      );
      turn(mesh, ball(91, 2.8), 0.17, 0.105 * side);
    }
  },
  b: (mesh) =>
    turn(mesh, [
      ...foot(33),
      ...stem(23, 9, 66),
      ...collar(9, 21, 66),
      ...collar(9, 14, 73),
      ...ball(93, 16.5, -50, 15),
      [13.5, 103],
      [9, 110],
      [3.5, 116],
      [3.5, 116],
      ...ball(120.5, 5.5, -50),
    ]),
  q(mesh) {
    turn(mesh, [
      ...foot(37),
      ...stem(27, 10.5, 86),
      ...collar(10, 24, 86),
      ...collar(10, 17, 93),
      [11, 106],
      [14, 116],
      [21, 128],
      [21, 128],
      [15, 128],
      [15, 128],
      ...ball(125, 14, 15, 75),
      ...ball(143, 5.5, -60),
    ]);
    for (let point = 0; point < 9; point++) {
      const angle = (2 * Math.PI * point) / 9;
      turn(mesh, ball(130, 3.8), 0.195 * Math.cos(angle), 0.195 * Math.sin(angle));
    }
  },
  k(mesh) {
    turn(mesh, [
      ...foot(38),
      ...stem(28, 11.5, 92),
      ...collar(11, 25, 92),
      ...collar(11, 18, 99),
      [12.5, 112],
      [16, 123],
      [21, 132],
      [21, 132],
      [19, 135],
      [10, 139],
      [6, 140],
      [6, 143],
      [0, 143],
    ]);
    block(mesh, oblong(0.03, 0.035), 1.42, 1.67);
    block(mesh, oblong(0.029, 0.11), 1.52, 1.59);
  },
  board: (mesh) => block(mesh, oblong(4.5, 4.5), -0.3, 0),
};

/** A piece by its letter, or `board`: its points, their normals, and its triangles. @param {string} name */
export function model(name) {
  /** @type {Mesh} */
  const mesh = { points: [], indices: [] };
  MODELS[name](mesh);
  const normals = Array.from({ length: mesh.points.length / 3 }, () => [0, 0, 0]);
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const corners = mesh.indices.slice(at, at + 3);
    const [a, b, c] = corners.map((index) => mesh.points.slice(3 * index, 3 * index + 3));
    const normal = cross(add(b, a, -1), add(c, a, -1));
    for (const index of corners) normals[index] = add(normals[index], normal);
  }
  return { ...mesh, normals: normals.flatMap(unit) };
}
