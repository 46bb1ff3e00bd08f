// Models the king that is a figure of a character: a robe of its side's colour, and a head.

import { partsOf } from "./faces.js";
import { X, Y, Z, scaling } from "./matrix.js";
import { foot, kingsCross } from "./meshes.js";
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
  mapped,
  moved,
  pair,
  sharp,
  slab,
  turned,
  twos,
} from "./shapes.js";

/** @typedef {import("./shapes.js").Shape} Shape */

/** A head's radius. Its middle is the origin of all that it wears. */
const R = 28;
const [INK, WHITE, GOLD, RED] = ["#241f24", "#fffaf0", "#e6b84f", "#cf3f48"];

/** With a sceptre, whose cross stands beside the head and so hides nothing behind it. */
export const robe = () => [
  ...lathe([...foot(39), 29, 24, 25, 45, 22, 62, 22, 62, 29, 64, 30, 70, 24, 77, 0, 82]),
  ...ball([33, 52, 12], 10),
  ...moved(
    turned(
      dyed(GOLD, lathe([3, 0, 3, 70], 8), moved(turned(kingsCross(0, 13, 4), X, -0.7), [0, 68, 0])),
      Z,
      -0.2,
    ),
    [31, 28, 16],
  ),
];

/** A point of the face, from its front view. @param {number} x @param {number} y */
const onFace = (x, y, lift = 0) => [x, y, Math.sqrt(R * R - x * x - y * y) + lift];
/** A line on the face. @param {number[]} front @param {number} radius */
const line = (front, radius, lift = 0) =>
  cord(
    twos(front).map(([x, y]) => onFace(x, y, lift)),
    radius,
  );
/** A line on each side of the face. @param {number[]} right */
const lines = (right, radius = 1.6) =>
  pair((side) =>
    line(
      right.map((part, at) => (at % 2 ? part : side * part)),
      radius,
    ),
  );
const dots = () => pair((side) => ball(onFace(10 * side, 1, -1), 3.6, 4.6, 3));
const stare = () =>
  pair((side) => [
    ...dyed(WHITE, ball(onFace(10 * side, 1, -2), 6.5, 7, 4)),
    ...ball(onFace(10 * side, 1, 1.5), 3),
  ]);

/** The eyes and the mouth, which all faces share. @type {Record<Mood, () => Shape[]>} */
const FEATURES = {
  calm: () => [dots(), line([-7, -14, -3, -16.5, 3, -16.5, 7, -14], 1.5)],
  pleased: () => [lines([5, 0, 8, 4, 12, 4, 15, 0], 1.9), dyed("#7a2229", ball(onFace(0, -15, -2), 9, 6, 4))],
  worried: () => [dots(), lines([4, 11, 16, 7]), line([-7, -16, -2, -14, 2, -17, 7, -15], 1.5)],
  surprised: () => [stare(), dyed("#7a2229", ball(onFace(0, -16, -2), 5, 6.5, 4))],
  beaten: () => [lines([5, 2, 8, -1, 12, -1, 15, 2], 1.9), line([-7, -18, -3, -14.5, 3, -14.5, 7, -18], 1.6)],
};

/** @param {Mood} mood */
export const features = (mood) => dyed(INK, ...FEATURES[mood]());

/** @param {string} colour */
const head = (colour) =>
  dyed(
    colour,
    ball([0, 0, 0], R),
    ball(onFace(0, -6), 4.5),
    pair((side) => ball([R * side, -2, 0], 4, 6, 4)),
  );
const scalp = () => ball([0, 5, -5], 30, 28, 29);
/** Hair that hangs down at both sides and behind. @param {number} length */
const locks = (length) => [
  ...ball([0, 10 - length / 2, -12], 32, length, 20),
  ...pair((side) => ball([26 * side, 12 - 0.7 * length, 1], 9, 0.85 * length, 13)),
];
/** Made at angles from one ear over the top to the other. @param {number} count @param {Shape} tuft on the top */
const halo = (count, tuft, reach = 1.7) =>
  Array.from({ length: count }, (_, at) => turned(tuft, Z, reach * ((2 * at) / (count - 1) - 1))).flat();
/** @param {number} length */
const spike = (length, z = -4) => moved(lathe([11, 20, 8, 30, 0, 28 + length], 7), [0, 0, z]);
/** A hat is tipped back, to show the face from above. @param {Shape[]} shapes */
const worn = (...shapes) => turned(moved(shapes.flat(), [0, 15, 0]), X, -0.22);
/** @param {number} r */
const brim = (r) => lathe([0, 0, r - 1, 0, r, 2, r - 1, 4, 0, 3], 20);
/** @param {number} r */
const dome = (r) => lathe(arc(0, r, 0, 90, 5), 20);
/** @param {number} r @param {number} y @param {number} height */
const band = (r, y, height) => lathe(sharp([0, y, r, y, r, y + height, 0, y + height]), 20);
/** Its middle is 0 and it faces along z. @param {number} r @param {number} depth */
const disc = (r, depth) => turned(band(r, -depth, 2 * depth), X, Math.PI / 2);
/** @param {string} colour */
const bow = (colour, at = [0, -31, 14]) =>
  dyed(
    colour,
    ball(at, 5),
    moved(
      pair((side) => turned(slab([0, 0, 12, -7, 17, -5, 18, 0, 17, 5, 12, 7], 3), Y, side < 0 ? Math.PI : 0)),
      at,
    ),
  );
/** @param {string} colour */
const tie = (colour) => dyed(colour, moved(slab([0, -20, 6, -13, 3, 0, -3, 0, -6, -13], 2), [0, -27, 15]));
const moustache = () => pair((side) => ball(onFace(6 * side, -11), 8, 3.6, 4));
/** That of a barber's basin, with a gap for the neck. */
const basinRim = () =>
  around(16, (angle) =>
    Math.cos(angle) > 0.9 ? [] : turned(block([8, 40, -8, 40, -4, 20, 4, 20], 0, 3), Y, angle),
  );
const crescent = () =>
  carve(
    [0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) => {
      const [angle, half] = [0.62 * (at - 4) - 2.2, 4 * Math.sin((Math.PI * at) / 8)];
      return [...[11 + half, 11 - half].flatMap((r) => [r * Math.cos(angle), r * Math.sin(angle)]), half];
    }),
  );
/** @param {number[]} rim */
const glasses = (rim) =>
  dyed(
    INK,
    pair((side) =>
      cord(
        twos([...rim, rim[0], rim[1]]).map(([x, y]) => [10.5 * side + x, 1 + y, 29 - 0.3 * x * side]),
        1.2,
      ),
    ),
  );

/** The parts of a face that is put together, by their words. @type {Record<string, () => Shape>} */
const PARTS = {
  short: scalp,
  parted: () => [...scalp(), ...turned(ball([0, 21, 11], 21, 9, 14), Z, -0.3)],
  curly: () => [...scalp(), ...halo(7, ball([0, 28, 0], 11), 1.5), ...halo(4, ball([0, 22, 14], 9), 0.8)],
  spiky: () => [...scalp(), ...halo(5, spike(16, 4), 0.9)],
  bob: () => [...scalp(), ...locks(24), ...ball([0, 18, 12], 22, 9, 13)],
  long: () => [...scalp(), ...locks(36)],
  bun: () => [...scalp(), ...ball([0, 36, -4], 12.5)],
  bald: () => pair((side) => ball([24 * side, 5, -6], 7, 10, 14)),
  moustache,
  goatee: () => [...moustache(), ...ball([0, -26, 14], 8, 9, 7)],
  "full-beard": () => [...moustache(), ...ball([0, -16, 1], 27, 21, 21)],
  "round-glasses": () => glasses(circle(0, 0, 8.5)),
  "square-glasses": () => glasses([0, 6, -8, 6, -9, 5, -9, -5, -7, -7, 7, -7, 9, -5, 9, 5, 8, 6]),
  cap: () => worn(dome(27), ball([14, 1, 18], 26, 3, 20), dyed(WHITE, ball([0, 15, 21], 5))),
  beret: () => worn(turned(ball([0, 9, 0], 34, 12, 31), Z, 0.15), ball([-3, 23, 0], 2.5, 6, 2.5)),
  "bobble-hat": () => worn(dome(26), band(28, -1, 9), dyed(WHITE, ball([0, 31, 0], 9))),
  "top-hat": () => worn(dyed("#2e2935", brim(35), band(21, 0, 30)), band(22, 3, 9)),
};

/** @type {Record<string, () => Shape[]>} */
const HEADS = {
  alice: () => [
    head("#fbdcc0"),
    dyed("#f0c552", PARTS.long()),
    dyed(INK, moved(disc(31.5, 2.5), [0, 4, 0])),
    bow(INK, [0, 39, 6]),
    dyed("#2f62b0", ball([0, -29, 6], 19, 7, 14)),
  ],
  chaplin: () => [
    head("#f8eee0"),
    dyed(
      INK,
      PARTS.bald(),
      moved(box(4, 2, -3, 3), onFace(0, -11)),
      turned(
        worn(dyed("#34303a", brim(35), moved(dome(23), [0, 8, 0])), dyed("#77727d", band(23.5, 2, 7))),
        Z,
        0.14,
      ),
    ),
    bow(WHITE),
  ],
  franklin: () => [
    head("#f3c9a5"),
    dyed("#d5d2cd", moved(locks(26), [0, -6, -2])),
    PARTS["round-glasses"](),
    tie(WHITE),
  ],
  cleopatra: () => [
    head("#d29a68"),
    dyed("#1d1b26", PARTS.bob()),
    dyed(
      GOLD,
      worn(band(29.5, 3, 5), ball([0, 14, 28], 4.5, 10, 4)),
      pair((side) => moved(band(9, -26, 6), [26 * side, 0, 3])),
      ball([0, -30, 6], 24, 6, 17),
    ),
  ],
  einstein: () => [
    head("#e8bb95"),
    dyed(
      "#f1efee",
      ball([0, 6, -8], 31, 28, 27),
      halo(9, spike(19), 1.9),
      halo(6, spike(14, -18), 1.4),
      moustache(),
      lines([5, 10, 16, 9], 2.4),
    ),
  ],
  curie: () => [
    head("#f3d6bc"),
    dyed("#a88e69", PARTS.bun(), halo(6, ball([0, 25, 4], 10), 1.4)),
    dyed("#7cf0b5", moved(lathe(sharp([0, 0, 13, 0, 4, 18, 4, 28, 0, 28]), 12), [-27, -44, 22])),
  ],
  napoleon: () => [
    head("#f0cfae"),
    dyed("#3b2a22", scalp()),
    dyed(
      "#26242e",
      moved(
        carve(
          [
            [46, 12, -46, 12, 0],
            [47, 14, -47, 14, 21],
            [34, 23, -34, 23, 19],
            [26, 36, -26, 36, 14],
            [16, 46, -16, 46, 8],
            [0, 50, 0, 50, 0],
          ],
          1,
        ),
        [0, 2, 2],
      ),
    ),
    dyed(
      GOLD,
      cord(
        [
          [-46, 17, 6],
          [-32, 18, 18],
          [0, 19, 23],
          [32, 18, 18],
          [46, 17, 6],
        ],
        1.8,
      ),
      pair((side) => ball([22 * side, -30, 6], 10, 5, 9)),
    ),
    [RED, WHITE, "#2f55b0"].flatMap((colour, at) =>
      dyed(colour, moved(disc(8 - 2.5 * at, 3 + at), [11, 33, 17])),
    ),
  ],
  holmes: () => [
    head("#f3d5b8"),
    worn(
      dyed(
        "#b08850",
        dome(29),
        [7, 15].flatMap((y) => dyed("#553a24", band(Math.sqrt(29.6 ** 2 - y * y), y, 1.5))),
      ),
      dyed(
        "#6b4a2e",
        ball([0, 0, 0], 37, 4, 38),
        pair((side) => [...ball([20 * side, 13, 3], 8, 14, 17), ...ball([6 * side, 31, 0], 7, 3, 4)]),
      ),
    ),
    dyed(INK, cord([onFace(4, -15), [13, -19, 28], [17, -27, 29], [25, -28, 29]], 2)),
    dyed("#8f3a22", moved(lathe([0, 0, 6, 2, 7.5, 15, 7.5, 15, 0, 14], 10), [27, -31, 29])),
  ],
  morphy: () => [
    head("#f8e0c8"),
    dyed(
      "#4a3022",
      PARTS.parted(),
      pair((side) => ball([27 * side, 7, -2], 8, 11, 12)),
    ),
    bow(GOLD),
    dyed("#8662a8", ball([0, -29, 2], 25, 7, 14)),
  ],
  capablanca: () => [
    head("#e6b588"),
    dyed(INK, PARTS.bald()),
    turned(
      worn(dyed(WHITE, brim(41), lathe([24, 0, 21, 22, 16, 25, 0, 20], 20)), dyed(INK, band(24.3, 3, 7))),
      Z,
      -0.1,
    ),
    bow("#2b7f92"),
  ],
  tal: () => [
    head("#ecc6a2"),
    dyed(
      INK,
      pair((side) => turned(halo(3, spike(13), 0.35), Z, 1.5 * side)),
    ),
    turned(dyed(GOLD, PARTS["top-hat"]()), Z, 0.14),
    tie(RED),
  ],
  petrosian: () => [
    head("#e2b58c"),
    dyed("#2a272d", scalp(), ball([0, 24, 4], 25, 12, 20), lines([3, 9, 10, 10.5, 18, 8], 2.9)),
    moved(
      [
        ...dyed("#c9d0d5", slab([0, -19, 12, -10, 15, 13, 0, 17, -15, 13, -12, -10], 2)),
        ...dyed("#eb9a4a", slab([0, -14, 8, -7, 11, 10, 0, 13, -11, 10, -8, -7], 3)),
      ],
      [-25, -32, 24],
    ),
  ],
  fischer: () => [
    head("#f3cfae"),
    dyed("#9a6a3a", PARTS.parted(), ball([6, 29, 8], 19, 8, 15)),
    tie("#3b72b8"),
  ],
  pinocchio: () => [
    head("#e3ad68"),
    dyed("#b67a3a", lines([20, 12, 22, 2, 21, -6, 18, -14], 0.9)),
    // The nose points aside, or its length would not show from the front.
    dyed(
      "#f6cf94",
      moved(turned(turned(lathe([5.5, 0, 3, 48, 0, 50], 10), X, 1.4), Y, -0.85), onFace(0, -6, -3)),
    ),
    dyed("#6b3d1c", scalp()),
    turned(worn(dyed(WHITE, lathe([26, 0, 13, 24, 0, 47], 20)), dyed(RED, band(27.5, 0, 7))), Z, -0.12),
    dyed(
      WHITE,
      around(9, (angle) => turned(ball([0, -29, 17], 7, 4, 8), Y, angle)),
    ),
  ],
  quixote: () => [
    head("#e0b088"),
    dyed(
      "#f1efee",
      PARTS.bald(),
      pair((side) =>
        cord(
          [
            [0, -10, 28],
            [11 * side, -12, 27],
            [24 * side, -13, 24],
            [33 * side, -6, 22],
          ],
          2.8,
        ),
      ),
      moved(turned(lathe([0, -30, 8, -6, 8, 0, 0, 3], 10), X, -0.75), [0, -23, 17]),
    ),
    turned(worn(dyed("#c48a26", basinRim()), dyed("#f0be4a", dome(25))), Z, -0.14),
    dyed("#7b8696", ball([0, -30, 3], 26, 7, 16)),
  ],
  boudica: () => [
    head("#f3c9a5"),
    dyed(
      "#d9561e",
      PARTS.long(),
      halo(8, turned(ball([0, 31, -4], 18, 11, 14), Z, 0.1), 2.1),
      halo(2, ball([0, 24, 12], 14, 9, 11), 0.5),
    ),
    dyed("#2a62c4", lines([11, -9, 17, -7, 23, -3], 2.4)),
    dyed(
      GOLD,
      pair((side) => [
        ...cord(
          [
            [22 * side, -24, 8],
            [17 * side, -29, 19],
            [6 * side, -31, 24],
          ],
          3.6,
        ),
        ...ball([6 * side, -31, 24], 5),
      ]),
    ),
  ],
  silver: () => [
    head("#edb58c"),
    dyed("#8a5a34", ball([0, -14, -1], 27, 19, 22)),
    dyed(RED, worn(band(27, -4, 6))),
    worn(
      dyed("#2e2935", dome(25)),
      around(3, (angle) => {
        const edge = [-41, 3, -22, 17, 0, 22, 22, 17, 41, 3];
        const flap = dyed(
          "#2e2935",
          slab([...edge.map((part, at) => (at % 2 ? part : -part)), -36, -1, 36, -1], 2),
        );
        const braid = dyed(
          GOLD,
          cord(
            twos(edge).map((point) => [...point, 0]),
            2.4,
          ),
        );
        return turned(moved([...flap, ...braid], [0, 0, -23]), Y, angle);
      }),
    ),
    dyed(
      GOLD,
      cord(
        twos([...circle(29, -13, 6), 35, -13]).map((point) => [...point, 5]),
        1.8,
      ),
    ),
    moved(
      [
        ...dyed("#3aa845", ball([0, 0, 0], 9, 14, 9), ball([0, 15, 2], 8)),
        ...dyed(RED, ball([-5, -4, 4], 5, 13, 6)),
        ...dyed(GOLD, ball([5, 13, 9], 4, 5, 4)),
        ...dyed(INK, ball([-1, 18, 9], 2)),
      ],
      [-37, -24, 14],
    ),
  ],
  icarus: () => [
    head("#e6b280"),
    dyed("#5c3620", PARTS.curly()),
    dyed(RED, worn(band(30, -1, 5))),
    dyed("#fbc93e", moved([...disc(36, 2), ...halo(7, slab([-9, 33, 9, 33, 0, 48], 2), 1.3)], [0, 4, -18])),
    dyed(
      WHITE,
      pair((side) =>
        [0, 1, 2, 3].flatMap((at) =>
          moved(turned(ball([0, 22 - 3 * at, 0], 7, 25 - 3 * at, 3), Z, -side * (0.5 + 0.3 * at)), [
            21 * side,
            -26,
            at - 6,
          ]),
        ),
      ),
    ),
  ],
  scheherazade: () => [
    head("#d29c6c"),
    dyed("#221a26", halo(2, ball([0, 21, 12], 15, 7, 11), 0.7)),
    dyed("#c8509c", PARTS.long(), worn(dome(28))),
    dyed(
      GOLD,
      worn(band(29.5, 2, 5), ball([0, 8, 28], 8, 10, 3), dyed("#19b3a8", ball([0, 8, 30], 5, 7, 3))),
      pair((side) => [4, -4, -12, -20].flatMap((y) => ball([25 * side, y, 16], 3.4))),
      moved(crescent(), [0, 48, 6]),
    ),
  ],
};

/** Those who are living have their emblem in place of a head. @type {Record<string, () => Shape[]>} */
const EMBLEMS = {
  polgar: () => [
    ["#2f7a52", WHITE, RED, WHITE, RED].flatMap((colour, at) => dyed(colour, disc(32 - 6.5 * at, 4 + at))),
    dyed(
      INK,
      cord(
        [
          [0, 0, 6],
          [-22, 24, 24],
        ],
        2,
      ),
    ),
    dyed(GOLD, moved(slab([4, -4, 4, 6, -4, 14, -6, 6, -14, 4, -6, -4], 1.5), [-22, 24, 24])),
  ],
  kasparov: () => [
    dyed(
      "#e9a93c",
      moved(
        slab(
          around(10, (angle) =>
            [
              [38, angle],
              [25, angle + 0.31],
            ].flatMap(([r, at]) => [r * Math.cos(at), r * Math.sin(at)]),
          ),
          2,
        ),
        [0, 5, -10],
      ),
    ),
    dyed("#d3343c", ball([3, 9, 4], 22, 25, 19), ball([-17, -1, 12], 10, 14, 10)),
    dyed(WHITE, moved(band(16, -27, 15), [2, 0, 5])),
  ],
  carlsen: () => [
    dyed(
      "#b9824a",
      ball([0, -19, 4], 35, 12, 14),
      pair((side) =>
        cord(
          [
            [26 * side, -21, 4],
            [36 * side, -12, 4],
            [37 * side, 2, 4],
            [43 * side, 6, 4],
          ],
          4,
        ),
      ),
      box(2, 2, -15, 44),
    ),
    [-2, -1, 0, 1, 2].flatMap((at) =>
      dyed(at % 2 ? WHITE : RED, moved(box(4.6, 2, -2, 37), [9.2 * at, 0, 8 - at * at])),
    ),
    dyed(
      GOLD,
      [-18, -6, 6, 18].flatMap((x) => ball([x, -16, 16], 5, 5, 3)),
    ),
  ],
};

/** Null for one who has no figure. @param {string} name of an emblem @returns {{ hasFace: boolean, model: () => Shape } | null} */
export function headOf(name) {
  if (Object.hasOwn(HEADS, name)) return { hasFace: true, model: () => HEADS[name]().flat() };
  if (Object.hasOwn(EMBLEMS, name)) return { hasFace: false, model: () => EMBLEMS[name]().flat() };
  const parts = partsOf(name);
  if (!parts) return null;
  const { skin, hair, dye, beard, glasses, hat, clothes } = parts;
  /** @param {string} word @param {string} colour */
  const part = (word, colour) => dyed(colour, PARTS[word]?.() ?? []);
  // A hat flattens the hair under it.
  const hairdo = () => mapped(part(hair, dye), scaling(1, hat === "no-hat" ? 1 : 0.72, 1));
  const collar = () => dyed(clothes, ball([0, -29, 4], 23, 7, 16));
  return {
    hasFace: true,
    model: () =>
      [head(skin), hairdo(), part(beard, dye), part(glasses, INK), part(hat, clothes), collar()].flat(),
  };
}
