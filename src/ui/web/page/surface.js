// Paints the top of the 3D board: squares, coordinates, marks and arrows.

import { FILES, MARKS, arrowPath, cellOf } from "./notation.js";

const PIXELS = 1024;

/** The board is 900 wide with its frame, and White is at the bottom. @param {HTMLCanvasElement} canvas @param {Scene} scene */
export function paintSurface(canvas, scene) {
  canvas.width = canvas.height = PIXELS;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const ink = (name) => (pen.fillStyle = pen.strokeStyle = style.getPropertyValue(`--${name}`));
  pen.scale(PIXELS / 900, PIXELS / 900);
  pen.translate(50, 50);
  ink("frame");
  pen.fillRect(-50, -50, 900, 900);
  ink("light");
  pen.fillRect(-4, -4, 808, 808);
  ink("dark");
  for (let index = 0; index < 64; index++) {
    if ((index + (index >> 3)) % 2) pen.fillRect(100 * (index % 8), 100 * (index >> 3), 100, 100);
  }

  const isTurned = scene.near === "black";
  /** Upright for the player. @param {string} text @param {number} x @param {number} y */
  const label = (text, x, y) => {
    pen.save();
    pen.translate(x, y);
    pen.rotate(isTurned ? Math.PI : 0);
    pen.fillText(text, 0, 9);
    pen.restore();
  };
  ink("light");
  pen.font = "600 27px system-ui, sans-serif";
  pen.textAlign = "center";
  for (let line = 0; line < 8; line++) {
    label(FILES[line], 100 * line + 50, isTurned ? -27 : 827);
    label(String(8 - line), isTurned ? 827 : -27, 100 * line + 50);
  }

  pen.lineWidth = 8;
  for (const [square, kind] of scene.marks) {
    const [x, y] = cellOf(square, "white").map((part) => 100 * part);
    const isTarget = kind === "target" || kind === "prey";
    ink(isTarget ? (scene.isEarly ? "early-target" : "target") : kind);
    pen.beginPath();
    if (isTarget) pen.arc(x + 50, y + 50, kind === "prey" ? 45 : 15, 0, 2 * Math.PI);
    else if (kind === "cursor") pen.rect(x + 4, y + 4, 92, 92);
    else pen.rect(x, y, 100, 100);
    if (kind === "prey" || kind === "cursor") pen.stroke();
    else pen.fill();
  }
  if (scene.badge) {
    const [x, y] = cellOf(scene.badge.square, "white").map((part) => 100 * part);
    ink(MARKS[scene.badge.mark]);
    pen.strokeRect(x + 4, y + 4, 92, 92);
  }
  for (const arrow of scene.arrows) {
    ink(`arrow-${arrow.tone}`);
    pen.fill(new Path2D(arrowPath(arrow.squares, "white")));
  }
}
