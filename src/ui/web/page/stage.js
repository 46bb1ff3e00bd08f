// Where each piece of the 3D board is at this moment, and how it stands.

import { captureBetween } from "./captures.js";
import { features, headOf, robe } from "./figures.js";
import { X, Y, add, cross, product, rotation, scaling, transformed, unit } from "./matrix.js";
import { SETS, heightOf } from "./meshes.js";
import { FALLS, LEAPS, REACTIONS } from "./motions.js";
import { SIDES, cellOf, journeys, opposite, sideOf, squareOf } from "./notation.js";
import { preferences } from "./prefs.js";
import { channels } from "./shapes.js";

/** @typedef {import("./renderer.js").Thing} Thing */
/** @typedef {import("./motions.js").Pose} Pose */

const [PIECE_SIZE, HEAD_SIZE] = [1.08, 1.1];
const [SLIDE_MS, FALL_MS, REACTION_MS] = [240, 480, 700];
/** A piece is struck when its taker has come this share of the way. */
const BLOW = 0.7;
/** In squares: the height of a figure's head's middle, and how far its hat reaches above that. */
const [NECK, HAT] = [1.02, 0.45];
/** The share of its size that a figure keeps when it stands before a piece or a mark. */
const DUCKED = 0.68;

/** Where a square's middle is. @param {string} square */
export function centre(square) {
  const [column, row] = cellOf(square, "white");
  return [column - 3.5, 0, row - 3.5];
}

/** A pose as a place and columns. @param {number[]} at @param {Pose} pose @param {number[]} way of the blow @param {number} turn */
function placed(at, { away = 0, up = 0, lean = 0, spin = 0, size = 1, height = 1 }, way, turn) {
  const width = PIECE_SIZE * size;
  const pose = product(
    rotation(cross(Y, way), lean),
    rotation(Y, turn + spin),
    scaling(width, width * height, width),
  );
  return { at: add(add(at, way, away), Y, up), pose };
}

export class Stage {
  /** @type {Scene} */ #scene = { pieces: new Map(), near: "white", marks: [], arrows: [], badge: null };
  /** The last change: where its pieces came from, which have gone, and when it began. */
  #change = {
    origins: /** @type {Map<string, string>} */ (new Map()),
    gone: /** @type {[string, string][]} */ ([]),
    start: -Infinity,
  };
  /** It outlasts a quick reply. @type {{ from: string, square: string, role: string, letter: string, start: number }[]} */
  #captures = [];
  /** @type {Partial<Sides<{ kind: keyof typeof REACTIONS, start: number }>>} */ #reactions = {};
  /** Each figure's size: where it started from, what it goes to, and when. */
  #sizes = { white: { from: 1, to: 1, start: -Infinity }, black: { from: 1, to: 1, start: -Infinity } };
  /** @type {Sides<number[]>} */ #paints = { white: [], black: [] };
  #eye = Y;

  /** @param {Scene} next @param {boolean} isDropped whether the hand has made the move, so that nothing slides */
  set(next, isDropped) {
    const [last, now] = [this.#scene, performance.now()];
    const [origins, capture] = [journeys(last.pieces, next.pieces), captureBetween(last.pieces, next.pieces)];
    const [moved, start] = [new Set(origins.values()), isDropped ? now - SLIDE_MS : now];
    const acted = preferences().has_plain_captures ? null : capture;
    const gone = [...last.pieces].filter(
      ([square, letter]) =>
        next.pieces.get(square) !== letter && !moved.has(square) && square !== acted?.square,
    );
    if (origins.size || gone.length) this.#change = { origins, gone, start };
    if (acted) {
      const letter = last.pieces.get(acted.square) ?? "";
      this.#captures.push({ ...acted, letter, start: isDropped ? now : now + BLOW * SLIDE_MS });
    }
    this.#scene = next;
    const style = getComputedStyle(document.documentElement);
    for (const side of SIDES) {
      this.#paints[side] = channels(style.getPropertyValue(`--${side}-solid`));
      const kind = last.pieces.size ? reaction(last, next, side, capture?.side) : null;
      if (kind) this.#reactions[side] = { kind, start: now };
    }
  }

  /** That of the piece on a square, for picking. @param {string} square */
  heightAt(square) {
    const letter = this.#scene.pieces.get(square) ?? "";
    const figure = this.#figure(letter) && (NECK + HAT) * this.#sizes[sideOf(letter)].to;
    return PIECE_SIZE * (figure ?? heightOf(preferences().pieces, letter.toLowerCase()));
  }

  /** All that there is to draw now. @param {number[]} eye @param {{ square: string, at: number[] } | null} carried */
  pose(eye, carried) {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const [now, { origins, gone, start }] = [performance.now(), this.#change];
    this.#eye = eye;
    let isMoving = false;
    /** How much of a motion is done. @param {number} start @param {number} length */
    const shareOf = (start, length) => {
      const share = isStill ? 1 : Math.min(1, Math.max(0, (now - start) / length));
      isMoving ||= share < 1;
      return share;
    };
    const share = shareOf(start, SLIDE_MS);
    const eased = share * share * (3 - 2 * share);
    const things =
      share < 1
        ? gone.map(([square, letter]) => this.#piece(letter, centre(square), { size: 1 - eased }))
        : [];
    this.#captures = this.#captures.filter(({ start }) => shareOf(start, FALL_MS) < 1);
    for (const { from, square, role, letter, start } of this.#captures) {
      const [fallen, way] = [shareOf(start, FALL_MS), unit(add(centre(square), centre(from), -1))];
      things.push(this.#piece(letter, centre(square), fallen ? FALLS[role](fallen) : {}, way));
    }
    for (const [square, letter] of this.#scene.pieces) {
      const [origin, role] = [origins.get(square), letter.toLowerCase()];
      const from = centre(origin ?? square);
      const at = add(from, add(centre(square), from, -1), eased);
      const isTaking = this.#captures.some((capture) => capture.from === origin);
      if (origin) at[1] = (isTaking ? LEAPS[role] : role === "n" ? 0.9 : 0.15) * Math.sin(Math.PI * share);
      const place = carried?.square === square ? carried.at : at;
      things.push(...(this.#king(letter, square, place, shareOf) ?? [this.#piece(letter, place)]));
    }
    return { things, isMoving };
  }

  /** @param {string} letter @param {number[]} at @param {Pose} pose @returns {Thing} */
  #piece(letter, at, pose = {}, way = X) {
    const [role, side, set] = [letter.toLowerCase(), sideOf(letter), preferences().pieces];
    // A carved knight shows its profile, and looks a little towards the enemy. The others face the eye.
    const profile = side === "black" ? 0.2 : Math.PI + 0.2;
    const turn = role === "n" && set !== "plain" ? profile : Math.atan2(this.#eye[0], this.#eye[2]);
    return {
      name: `${set} ${role}`,
      model: SETS[set][role],
      paint: this.#paints[side],
      ...placed(at, pose, way, turn),
    };
  }

  /** Null unless the piece is a king with a figure. @param {string} letter */
  #figure(letter) {
    const figure =
      letter.toLowerCase() === "k" && !preferences().has_plain_kings && this.#scene.figures?.[sideOf(letter)];
    const head = figure && headOf(figure.emblem);
    return head ? { ...figure, ...head } : null;
  }

  /** Whether there is a piece or a mark on the square behind this one. @param {string} square @param {number[]} towards the eye */
  #hides(square, towards) {
    const [x, , z] = add(centre(square), towards, -1);
    const [behind, { pieces, marks, arrows }] = [squareOf(x + 4, z + 4, "white") ?? "", this.#scene];
    const isMarked = marks.some(([at, kind]) => at === behind && kind !== "last");
    return pieces.has(behind) || isMarked || arrows.some(({ squares }) => squares.includes(behind));
  }

  /**
   * A figure's robe, head and features; null for any other piece.
   * @param {string} letter @param {string} square @param {number[]} place
   * @param {(start: number, length: number) => number} shareOf @returns {Thing[] | null}
   */
  #king(letter, square, place, shareOf) {
    const [figure, side] = [this.#figure(letter), sideOf(letter)];
    if (!figure) return null;
    const [{ emblem, mood, model, hasFace }, paint] = [figure, this.#paints[side]];
    const [x, y, z] = unit(add(this.#eye, place, -1));
    const towards = unit([x, 0, z]);

    const wanted = this.#hides(square, towards) ? DUCKED : 1;
    if (wanted !== this.#sizes[side].to)
      this.#sizes[side] = { from: this.#sizes[side].to, to: wanted, start: performance.now() };
    const { from, to, start } = this.#sizes[side];
    const size = from + (to - from) * shareOf(start, SLIDE_MS);

    const last = this.#reactions[side];
    const share = last ? shareOf(last.start, REACTION_MS) : 1;
    const kind = mood === "beaten" ? mood : share < 1 && last?.kind !== "beaten" && last?.kind;
    const motion = kind ? REACTIONS[kind](share) : {};
    const { at, pose } = placed(place, { ...motion, size }, cross(Y, towards), Math.atan2(x, z));
    // It looks up at the player, or its hat would hide its face.
    const head = {
      at: add(at, transformed(pose, Y), NECK),
      pose: product(pose, rotation(X, -0.8 * Math.asin(y)), scaling(HEAD_SIZE)),
      paint,
    };
    const face = hasFace ? [{ name: `features ${mood}`, model: () => features(mood), ...head }] : [];
    return [
      { name: "robe", model: robe, at, pose, paint },
      { name: `head ${emblem}`, model, ...head },
      ...face,
    ];
  }
}

/** What a side's figure makes of a change. @param {Scene} last @param {Scene} next @param {Color} side @param {Color} [taker] */
function reaction(last, next, side, taker) {
  /** @param {Scene} scene */
  const isChecked = ({ marks, pieces }) =>
    marks.some(([square, kind]) => kind === "check" && sideOf(pieces.get(square) ?? "") === side);
  /** @param {Color} one */
  const hasJustLost = (one) =>
    next.figures?.[one]?.mood === "beaten" && last.figures?.[one]?.mood !== "beaten";
  if (hasJustLost(side)) return "beaten";
  if (hasJustLost(opposite(side))) return "victorious";
  if (isChecked(next) && !isChecked(last)) return "checked";
  return taker && (taker === side ? "gloating" : "robbed");
}
