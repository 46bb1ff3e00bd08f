// The solids that models are made of. A square is 100 wide, y is up, and a face looks along z.

import { X, Z, add, cross, rotation, scaling, transformed, unit } from "./matrix.js";

/**
 * Each part is skinned over a row of rings, and a ring that is given twice makes a sharp edge.
 * A part without a colour has that of its side.
 * @typedef {{ rings: number[][][], colour?: string }[]} Shape
 */

/** A ring round a centre, with these two half-axes. Below 1, `roundness` squares it off. @param {number[]} centre @param {number[]} u @param {number[]} v @param {number} sides */
function ring(centre, u, v, sides, roundness = 1) {
  /** @param {number} wave */
  const shaped = (wave) => Math.sign(wave) * Math.abs(wave) ** roundness;
  return around(sides, (angle) => [add(add(centre, u, shaped(Math.cos(angle))), v, shaped(Math.sin(angle)))]);
}

/** What is made at each of so many angles. @template T @param {number} count @param {(angle: number) => T[]} make */
export const around = (count, make) =>
  Array.from({ length: count }, (_, index) => make((2 * Math.PI * index) / count)).flat();

/** The corners of a circle's front view. @param {number} x @param {number} y @param {number} r */
export const circle = (x, y, r) => around(14, (angle) => [x + r * Math.cos(angle), y + r * Math.sin(angle)]);

/** On the left and on the right. @param {(side: number) => Shape} make */
export const pair = (make) => [-1, 1].flatMap(make);

/** Turns an outline of radii and heights, from the bottom up. @param {number[]} outline @returns {Shape} */
export function lathe(outline, sides = 28) {
  const rings = twos(outline).map(([radius, y]) => ring([0, y, 0], [radius, 0, 0], [0, 0, radius], sides));
  return [{ rings }];
}

/** @param {number[]} numbers */
export const twos = (numbers) => numbers.flatMap((one, at) => (at % 2 ? [] : [[one, numbers[at + 1]]]));

/** Part of a ball's outline, between two latitudes in degrees. @param {number} y @param {number} radius */
export function arc(y, radius, from = -90, to = 90, steps = 10) {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const latitude = ((from + ((to - from) * step) / steps) * Math.PI) / 180;
    return [radius * Math.cos(latitude), y + radius * Math.sin(latitude)];
  }).flat();
}

/** An outline with a sharp edge at each of its points. @param {number[]} outline */
export const sharp = (outline) => twos(outline).flatMap((point) => [...point, ...point]);

/** A ball, or with three radii an egg. A small one has fewer faces. @param {number[]} at @param {number} x */
export function ball(at, x, y = x, z = x) {
  const steps = Math.max(x, y, z) > 12 ? 10 : 5;
  return moved(mapped(lathe(arc(0, 1, -90, 90, steps), 2 * steps), scaling(x, y, z)), at);
}

/** A block with flat faces, from the x and z of each corner. All must be in sight of their middle. @param {number[]} floor @param {number} bottom @param {number} top @returns {Shape} */
export function block(floor, bottom, top) {
  const corners = twos(floor);
  const centre = [0, 1].map((axis) => corners.reduce((sum, one) => sum + one[axis], 0) / corners.length);
  /** @param {number} y */
  const edge = (y) => twos(sharp(floor)).map(([x, z]) => [x, y, z]);
  /** @param {number} y */
  const middle = (y) => edge(y).map(() => [centre[0], y, centre[1]]);
  return [{ rings: [middle(bottom), edge(bottom), edge(bottom), edge(top), edge(top), middle(top)] }];
}

/** By half its width and depth. @param {number} x @param {number} z @param {number} bottom @param {number} top */
export const box = (x, z, bottom, top) => block([x, z, -x, z, -x, -z, x, -z], bottom, top);

/** An upright block, from its front view, anticlockwise. @param {number[]} front @param {number} depth half of it */
export const slab = (front, depth) => turned(block(front, -depth, depth), X, -Math.PI / 2);

/** A limb through slices, each given by two points of its front view and half its depth. @param {number[][]} slices @returns {Shape} */
export function carve(slices, roundness = 0.72) {
  const rings = slices.map(([x, y, backX, backY, depth]) =>
    ring(
      [(x + backX) / 2, (y + backY) / 2, 0],
      [(x - backX) / 2, (y - backY) / 2, 0],
      [0, 0, depth],
      28,
      roundness,
    ),
  );
  return [{ rings }];
}

/** A cord through points, which must not run straight along z. @param {number[][]} points @param {number} radius @returns {Shape} */
export function cord(points, radius) {
  const rings = points.map((point, at) => {
    const along = unit(add(points[at + 1] ?? point, points[at - 1] ?? point, -1));
    const u = unit(cross(along, Z));
    const [wide, deep] = [u, cross(u, along)].map((axis) => axis.map((part) => radius * part));
    return ring(point, wide, deep, 6);
  });
  const [first, last] = [0, points.length - 1].map((at) => rings[at].map(() => points[at]));
  return [{ rings: [first, ...rings, last] }];
}

/** @param {Shape} shape @param {(point: number[]) => number[]} change */
const changed = (shape, change) =>
  shape.map((part) => ({ ...part, rings: part.rings.map((one) => one.map(change)) }));
/** @param {Shape} shape @param {number[][]} columns */
export const mapped = (shape, columns) => changed(shape, (point) => transformed(columns, point));
/** @param {Shape} shape @param {number[]} by */
export const moved = (shape, by) => changed(shape, (point) => add(point, by));
/** @param {Shape} shape @param {number[]} axis @param {number} angle */
export const turned = (shape, axis, angle) => mapped(shape, rotation(axis, angle));
/** @param {string} colour @param {Shape[]} shapes @returns {Shape} */
export const dyed = (colour, ...shapes) => shapes.flat().map((part) => ({ colour, ...part }));

/** Its red, green and blue, from 0 to 1. @param {string} colour such as `#c0413f` */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

/** Its points in squares, their normals and colours, and its triangles. @param {Shape} shape */
export function meshOf(shape) {
  /** @type {number[][][]} */
  const [points, normals, colours] = [[], [], []];
  const indices = [];
  for (const { rings, colour } of shape) {
    const [first, count, tint] = [
      points.length,
      rings[0].length,
      colour ? [...channels(colour), 1] : [0, 0, 0, 0],
    ];
    for (const point of rings.flat()) {
      points.push(point.map((part) => part / 100));
      normals.push([0, 0, 0]);
      colours.push(tint);
    }
    for (let at = 0; at < count * (rings.length - 1); at++) {
      const [a, b] = [first + at, first + at - (at % count) + ((at + 1) % count)];
      for (const corners of [
        [a, a + count, b],
        [b, a + count, b + count],
      ]) {
        const [p, q, r] = corners.map((index) => points[index]);
        const normal = cross(add(q, p, -1), add(r, p, -1));
        // Between a ring and its double there is nothing to draw.
        if (!normal.some(Boolean)) continue;
        indices.push(...corners);
        for (const index of corners) normals[index] = add(normals[index], normal);
      }
    }
  }
  return { points: points.flat(), normals: normals.flatMap(unit), colours: colours.flat(), indices };
}
