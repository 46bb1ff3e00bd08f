// Tells a capture from the pieces before and after, so that it can be acted out.

import { sideOf } from "./notation.js";

/**
 * Where the taker came from, its kind, and the square of the piece taken. Null for any other change.
 * @param {Map<string, string>} before @param {Map<string, string>} after
 */
export function captureBetween(before, after) {
  const left = [...before].filter(([square, letter]) => after.get(square) !== letter);
  const come = [...after].filter(([square, letter]) => before.get(square) !== letter);
  if (left.length !== 2 || come.length !== 1) return null;
  const side = sideOf(come[0][1]);
  const [taker, taken] = sideOf(left[0][1]) === side ? left : left.toReversed();
  if (sideOf(taker[1]) !== side || sideOf(taken[1]) === side) return null;
  return { side, from: taker[0], role: taker[1].toLowerCase(), square: taken[0] };
}
