// Draws the board in 3D, and finds what the pointer is over. It draws only when something changes.

import { h, tool } from "./dom.js";
import { add, axes, dot, projection } from "./matrix.js";
import { HEIGHTS } from "./meshes.js";
import { journeys, place, sideOf, squareOf } from "./notation.js";
import { createRenderer } from "./renderer.js";
import { paintSurface } from "./surface.js";

const PAINTS = [
  [1, 0.95, 0.85],
  [0.25, 0.2, 0.18],
];
export const FOCAL = 3.4;
const PIECE_SIZE = 1.08;
const SLIDE_MS = 240;
export const TARGET = [0, -0.25, 0];
export const HOME = { turn: 0, tilt: 0.98, distance: 18.7 };

/** Where a square's middle is. @param {string} square */
function centre(square) {
  const [column, row] = place(square, 0);
  return [column - 3.5, 0, row - 3.5];
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Null without WebGL. @returns {View | null} */
export function solidView() {
  const [canvas, surface] = [h("canvas", { "aria-hidden": "true" }), h("canvas")];
  const made = createRenderer(canvas);
  if (!made) return null;
  const renderer = made;
  let camera = { ...HOME };
  /** @type {Scene} */
  let scene = { pieces: new Map(), near: 0, marks: [], arrows: [], badge: null };
  /** The last change: where its pieces came from, which were taken, and when it began. */
  let slide = { origins: new Map(), taken: /** @type {[string, string][]} */ ([]), start: 0 };
  /** @type {{ square: string, at: number[] } | null} */
  let carried = null;
  let [frame, painted] = [0, ""];

  function eye() {
    const [turn, reach] = [camera.turn + scene.near * Math.PI, camera.distance * Math.cos(camera.tilt)];
    return [reach * Math.sin(turn), camera.distance * Math.sin(camera.tilt), reach * Math.cos(turn)];
  }

  /** @param {string} letter @param {number[]} at */
  function thing(letter, at, size = 1) {
    const [name, side] = [letter.toLowerCase(), sideOf(letter)];
    // A knight shows its profile, and looks a little towards the enemy.
    const turn = name === "n" ? (side ? 0.2 : Math.PI + 0.2) : Math.PI / 2;
    return { name, stand: [...at, turn], size: PIECE_SIZE * size, paint: PAINTS[side] };
  }

  function render() {
    frame = 0;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const share = isStill ? 1 : Math.min(1, (performance.now() - slide.start) / SLIDE_MS);
    const eased = share * share * (3 - 2 * share);
    const things =
      share < 1 ? slide.taken.map(([square, letter]) => thing(letter, centre(square), 1 - eased)) : [];
    for (const [square, letter] of scene.pieces) {
      const [from, to] = [centre(slide.origins.get(square) ?? square), centre(square)];
      const at = add(from, add(to, from, -1), eased);
      if (slide.origins.has(square))
        at[1] = (letter.toLowerCase() === "n" ? 0.9 : 0.15) * Math.sin(Math.PI * share);
      things.push(thing(letter, carried?.square === square ? carried.at : at));
    }
    const pixels = Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
    renderer.render(things, eye(), projection(eye(), TARGET, FOCAL));
    if (share < 1) redraw();
  }

  function redraw() {
    frame ||= requestAnimationFrame(render);
  }

  /** The direction from the eye through the pointer. @param {PointerEvent} event */
  function ray(event) {
    const [box, [right, up, back]] = [canvas.getBoundingClientRect(), axes(eye(), TARGET)];
    const [x, y] = [
      (2 * (event.clientX - box.left)) / box.width - 1,
      1 - (2 * (event.clientY - box.top)) / box.height,
    ];
    return add(
      add(
        back.map((part) => -FOCAL * part),
        right,
        x,
      ),
      up,
      y,
    );
  }

  /** Where the pointer meets the board. @param {PointerEvent} event */
  function ground(event) {
    const direction = ray(event);
    return add(eye(), direction, -eye()[1] / Math.min(direction[1], -0.01));
  }

  /** The nearest piece under the pointer, each taken as a cone of balls. @param {PointerEvent} event */
  function pieceAt(event) {
    const direction = ray(event);
    let [nearest, found] = [Infinity, /** @type {string | null} */ (null)];
    for (const [square, letter] of scene.pieces) {
      for (const share of [0.1, 0.3, 0.5, 0.7, 0.87]) {
        const offset = add(add(centre(square), [0, HEIGHTS[letter.toLowerCase()], 0], share), eye(), -1);
        const along = dot(offset, direction) / dot(direction, direction);
        const isHit = Math.hypot(...add(offset, direction, -along)) < 0.3 - 0.14 * share;
        if (isHit && along < nearest) [nearest, found] = [along, square];
      }
    }
    return found;
  }

  /** @param {number} across @param {number} down */
  function orbit(across, down) {
    camera.turn -= across / 160;
    camera.tilt = clamp(camera.tilt + down / 220, 0.3, 1.5);
    redraw();
  }

  /** @param {number} factor */
  function zoom(factor) {
    camera.distance = clamp(camera.distance * factor, 11, 28);
    redraw();
  }

  canvas.addEventListener(
    "wheel",
    (event) => (event.preventDefault(), zoom(event.deltaY > 0 ? 1.06 : 1 / 1.06)),
    { passive: false },
  );
  const observer = new ResizeObserver(redraw);
  observer.observe(canvas);
  const controls = [
    tool("undo", "Turn left", () => orbit(-42, 0), false),
    tool("redo", "Turn right", () => orbit(42, 0), false),
    tool("plus", "Zoom in", () => zoom(1 / 1.12), false),
    tool("minus", "Zoom out", () => zoom(1.12), false),
    tool("cube", "Reset the view", () => ((camera = { ...HOME }), redraw()), false),
  ];

  return {
    element: h("div", { class: "solid" }, canvas, h("div", { class: "camera" }, ...controls)),
    draw(next) {
      const origins = journeys(scene.pieces, next.pieces);
      const moved = new Set(origins.values());
      const taken = [...scene.pieces].filter(
        ([square, letter]) => next.pieces.get(square) !== letter && !moved.has(square),
      );
      if (origins.size || taken.length) slide = { origins, taken, start: carried ? 0 : performance.now() };
      scene = next;
      const wanted = JSON.stringify([
        next.near,
        next.marks,
        next.arrows,
        next.badge,
        document.documentElement.dataset.squares,
      ]);
      if (wanted !== painted) {
        painted = wanted;
        paintSurface(surface, next);
        renderer.setSurface(surface);
      }
      redraw();
    },
    squareAt(event, isDrop) {
      const [x, , z] = ground(event);
      return (isDrop ? null : pieceAt(event)) ?? squareOf(x + 4, z + 4, 0);
    },
    carry(square, event) {
      carried = square ? { square, at: add(ground(event), [0, 0.12, 0]) } : null;
      redraw();
    },
    orbit,
    close() {
      cancelAnimationFrame(frame);
      observer.disconnect();
      renderer.close();
    },
  };
}
