// How pieces move in 3D. Each motion gives a pose for a share of its time, from 0 to 1.

/**
 * @typedef {object} Pose
 * @property {number} [away] in squares, in the direction of the blow
 * @property {number} [up]
 * @property {number} [lean] an angle, in that direction too
 * @property {number} [spin]
 * @property {number} [size]
 * @property {number} [height] as a share of its own
 */

/** Up and down again, so many times. @param {number} share */
const hop = (share, times = 1) => Math.abs(Math.sin(times * Math.PI * share));
/** Whole until the last third. @param {number} share */
const fade = (share) => Math.min(1, 3 * (1 - share));

/** What becomes of a piece, by the kind that takes it. @type {Record<string, (share: number) => Pose>} */
export const FALLS = {
  // Pushed over.
  p: (share) => ({
    away: 0.6 * Math.sqrt(share),
    up: 0.25 * share,
    lean: Math.min(1.5, 3 * share),
    size: fade(share),
  }),
  // Stamped flat.
  n: (share) => ({ height: Math.max(0.06, 1 - 5 * share), size: Math.min(1.7, 1 + 3 * share) * fade(share) }),
  // Sent off like a top.
  b: (share) => ({ away: 1.4 * share, lean: 0.45, spin: 16 * share, size: fade(share) }),
  // Bowled along the board.
  r: (share) => ({
    away: 2.4 * Math.sqrt(share),
    up: 0.3 + 0.3 * hop(share, 2),
    lean: 7 * share,
    size: fade(share),
  }),
  // Thrown into the air.
  q: (share) => ({ away: share, up: 2.6 * hop(0.7 * share), lean: 9 * share, size: fade(share) }),
  // It backs away, bowing.
  k: (share) => ({ away: 1.4 * Math.sqrt(share), lean: -0.6 * hop(share), size: fade(share) }),
};

/** How high each kind jumps as it takes. @type {Record<string, number>} */
export const LEAPS = { p: 0.3, n: 1.6, b: 0.15, r: 0, q: 0.6, k: 0.3 };

/** What a figure does. Its `away` is to the side. @satisfies {Record<string, (share: number) => Pose>} */
export const REACTIONS = {
  checked: (share) => ({
    up: 0.45 * hop(share),
    lean: 0.2 * Math.sin(19 * share) * (1 - share),
    height: 1 + 0.15 * hop(share),
  }),
  robbed: (share) => ({ spin: 0.7 * Math.sin(4 * Math.PI * share), height: 1 - 0.2 * hop(share) }),
  gloating: (share) => ({ up: 0.25 * hop(share, 2) }),
  victorious: (share) => ({ up: 0.7 * hop(share), spin: 2 * Math.PI * share }),
  // It stays down.
  beaten: (share) => ({
    away: -0.3 * share,
    up: 0.17 * share,
    lean: 0.6 * (share < 0.7 ? (share / 0.7) ** 2 : 1 - 0.15 * hop((share - 0.7) / 0.3)),
  }),
};
