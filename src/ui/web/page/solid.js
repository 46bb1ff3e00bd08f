// Draws the board in 3D, and finds what the pointer is over. It draws only when something changes.

import { h, iconButton, repeating } from "./dom.js";
import { add, axes, dot, projection } from "./matrix.js";
import { squareOf } from "./notation.js";
import { createRenderer } from "./renderer.js";
import { Stage, centre } from "./stage.js";
import { paintSurface } from "./surface.js";

const FOCAL = 3.4;
export const TARGET = [0, -0.25, 0];
export const HOME = { turn: 0, tilt: 0.98, distance: 18.7 };
const CORNERS = [-4.5, 4.5].flatMap((x) => [-4.5, 4.5].flatMap((z) => [0, -0.3].map((y) => [x, y, z])));

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @param {typeof HOME} camera */
export function eyeOf({ turn, tilt, distance }) {
  const reach = distance * Math.cos(tilt);
  return [reach * Math.sin(turn), distance * Math.sin(tilt), reach * Math.cos(turn)];
}

/** The longest focal length that keeps the board's corners in the picture, unless it is zoomed. @param {typeof HOME} camera */
export function focalLength(camera) {
  const eye = eyeOf({ ...camera, distance: HOME.distance });
  const [right, up, back] = axes(eye, TARGET);
  let focal = FOCAL;
  for (const corner of CORNERS) {
    const offset = add(corner, eye, -1);
    const aside = Math.max(Math.abs(dot(offset, right)), Math.abs(dot(offset, up)));
    focal = Math.min(focal, (-0.99 * dot(offset, back)) / aside);
  }
  return focal;
}

/** Null without WebGL. @param {() => void} onLost when the browser has taken its context away @returns {BoardView | null} */
export function solidView(onLost) {
  const [canvas, surface] = [h("canvas", { "aria-hidden": "true" }), h("canvas")];
  const made = createRenderer(canvas);
  if (!made) return null;
  const renderer = made;
  let camera = { ...HOME };
  /** @type {Scene} */
  let scene = { pieces: new Map(), near: "white", marks: [], arrows: [], badge: null };
  const stage = new Stage();
  /** @type {{ square: string, at: number[] } | null} */
  let carried = null;
  let [frame, painted] = [0, ""];

  function eye() {
    return eyeOf({ ...camera, turn: camera.turn + (scene.near === "black" ? Math.PI : 0) });
  }

  function render() {
    frame = 0;
    const { things, isMoving } = stage.pose(eye(), carried);
    const pixels = Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
    renderer.render(things, eye(), projection(eye(), TARGET, focalLength(camera)), scene.near);
    if (isMoving) redraw();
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
        back.map((part) => -focalLength(camera) * part),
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

  /** @param {PointerEvent} event */
  function groundAt(event) {
    const [x, , z] = ground(event);
    return squareOf(x + 4, z + 4, "white");
  }

  /** The nearest piece under the pointer, each taken as a cone of balls. @param {PointerEvent} event */
  function pieceAt(event) {
    const direction = ray(event);
    let [nearest, found] = [Infinity, /** @type {string | null} */ (null)];
    for (const square of scene.pieces.keys()) {
      if (square === carried?.square) continue;
      const top = [0, stage.heightAt(square), 0];
      for (const share of [0.1, 0.26, 0.42, 0.58, 0.74, 0.9]) {
        const offset = add(add(centre(square), top, share), eye(), -1);
        const along = dot(offset, direction) / dot(direction, direction);
        const isHit = Math.hypot(...add(offset, direction, -along)) < 0.32 - 0.13 * share;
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
  canvas.addEventListener("webglcontextlost", onLost);
  const observer = new ResizeObserver(redraw);
  observer.observe(canvas);
  const controls = [
    iconButton("undo", "Turn left", () => orbit(-42, 0)),
    iconButton("redo", "Turn right", () => orbit(42, 0)),
    iconButton("plus", "Zoom in", () => zoom(1 / 1.12)),
    iconButton("minus", "Zoom out", () => zoom(1.12)),
    iconButton("cube", "Reset the view", () => ((camera = { ...HOME }), redraw())),
  ];

  return {
    element: h("div", { class: "solid" }, canvas, repeating(h("div", { class: "camera" }, ...controls))),
    draw(next) {
      stage.set(next, carried !== null);
      scene = next;
      const wanted = JSON.stringify([
        next.near,
        next.marks,
        next.isEarly,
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
    squareAt: (event) => pieceAt(event) ?? groundAt(event),
    groundAt,
    locate(square) {
      const [offset, [right, up, back]] = [add(centre(square), eye(), -1), axes(eye(), TARGET)];
      const scale = focalLength(camera) / (-2 * dot(offset, back));
      return [0.5 + scale * dot(offset, right), 0.5 - scale * dot(offset, up)];
    },
    carry(square, event) {
      carried = { square, at: add(ground(event), [0, 0.12, 0]) };
      redraw();
    },
    putDown() {
      carried = null;
      redraw();
    },
    orbit,
    close() {
      cancelAnimationFrame(frame);
      observer.disconnect();
      canvas.removeEventListener("webglcontextlost", onLost);
      renderer.close();
    },
  };
}
