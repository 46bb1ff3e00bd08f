// Vectors, and matrices by columns.

export const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** `a` plus `factor` times `b`. @param {number[]} a @param {number[]} b */
export const add = (a, b, factor = 1) => a.map((part, axis) => part + factor * b[axis]);
/** @param {number[]} a @param {number[]} b */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** @param {number[]} a */
export const unit = (a) => a.map((part) => part / (Math.hypot(...a) || 1));

/** The right, up and backward axes of an eye. @param {number[]} eye @param {number[]} target */
export function axes(eye, target) {
  const back = unit(add(eye, target, -1));
  const right = unit(cross(Y, back));
  return [right, cross(back, right), back];
}

/**
 * From the world to the picture of an eye with this focal length.
 * @param {number[]} eye @param {number[]} target @param {number} focal
 */
export function projection(eye, target, focal) {
  const [nearest, farthest] = [4, 60];
  const [right, up, back] = axes(eye, target).map((axis) => [...axis, -dot(axis, eye)]);
  const depth = back.map((part) => (part * (farthest + nearest)) / (nearest - farthest));
  depth[3] += (2 * farthest * nearest) / (nearest - farthest);
  return new Float32Array(
    [0, 1, 2, 3].flatMap((column) => [
      focal * right[column],
      focal * up[column],
      depth[column],
      -back[column],
    ]),
  );
}

/** A vector in the space of three columns. @param {number[][]} columns @param {number[]} vector */
export const transformed = ([a, b, c], [x, y, z]) =>
  a.map((part, axis) => x * part + y * b[axis] + z * c[axis]);

/** The columns of a scaling. @param {number} x */
export const scaling = (x, y = x, z = x) => [
  [x, 0, 0],
  [0, y, 0],
  [0, 0, z],
];

/** The columns of a turn, anticlockwise as the axis points at one. @param {number[]} axis of length 1 @param {number} angle */
export function rotation(axis, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return scaling(1).map((column) => {
    const turned = add(
      column.map((part) => cos * part),
      cross(axis, column),
      sin,
    );
    return add(turned, axis, (1 - cos) * dot(axis, column));
  });
}

/** The last is applied first. @param {number[][][]} matrices */
export const product = (...matrices) =>
  matrices.reduce((left, right) => right.map((column) => transformed(left, column)));
