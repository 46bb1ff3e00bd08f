// Draws the board flat.

import { captureBetween } from "./captures.js";
import { fill, piece, svg } from "./dom.js";
import { FILES, MARKS, arrowPath, journeys, cellOf, readPieces, squareOf } from "./notation.js";
import { preferences } from "./prefs.js";

/** As long as the longest of the animations in `board.css`. */
const CAPTURE_MS = 600;

/** A position that is only looked at. @param {string} fen @param {Color} near @param {Arrow[]} arrows */
export function diagram(fen, near = "white", arrows = []) {
  const board = flatView();
  board.draw({ pieces: readPieces(fen), near, marks: [], arrows, badge: null });
  board.element.classList.add("diagram");
  return board.element;
}

/** @returns {BoardView} */
export function flatView() {
  const [labels, marks, men, overlay] = [0, 1, 2, 3].map(() => svg("g"));
  let dark = "";
  for (let index = 0; index < 64; index++) {
    if ((index + (index >> 3)) % 2) dark += `M${100 * (index % 8)} ${100 * (index >> 3)}h100v100h-100z`;
  }
  const squares = [
    svg("rect", { class: "light", width: 800, height: 800 }),
    svg("path", { class: "dark", d: dark }),
  ];
  const element = svg(
    "svg",
    { class: "flat", viewBox: "0 0 800 800", "aria-hidden": "true" },
    ...squares,
    marks,
    labels,
    men,
    overlay,
  );
  /** @type {Map<string, SVGElement>} */
  let standing = new Map();
  /** @type {Map<string, string>} */
  let pieces = new Map();
  /** @type {Color} */
  let near = "white";
  /** @type {SVGElement | undefined} */
  let carried;

  /** @param {SVGElement} man @param {number[]} at */
  function put(man, [column, row]) {
    man.style.transform = `translate(${100 * column}px, ${100 * row}px)`;
  }

  function drawLabels() {
    fill(labels);
    for (let line = 0; line < 8; line++) {
      const [file, rank] = near === "black" ? [FILES[7 - line], line + 1] : [FILES[line], 8 - line];
      const tone = line % 2 ? "light" : "dark";
      labels.append(
        svg("text", { x: 5, y: 100 * line + 20, class: tone }, rank),
        svg("text", { x: 100 * line + 85, y: 794, class: line % 2 ? "dark" : "light" }, file),
      );
    }
  }

  /** @param {Map<string, string>} next */
  function movePieces(next) {
    const origins = journeys(pieces, next);
    const capture = preferences().has_plain_captures ? null : captureBetween(pieces, next);
    /** @type {Map<string, SVGElement>} */
    const placed = new Map();
    for (const [square, letter] of next) {
      const known = pieces.get(square) === letter ? square : origins.get(square);
      const man = standing.get(known ?? "") ?? men.appendChild(svg("g", { class: "man" }, piece(letter)));
      standing.delete(known ?? "");
      man.dataset.square = square;
      if (man !== carried) put(man, cellOf(square, near));
      placed.set(square, man);
    }
    for (const [square, man] of standing) {
      delete man.dataset.square;
      man.classList.add("taken");
      if (square === capture?.square) {
        const [from, to] = [capture.from, square].map((one) => cellOf(one, near));
        man.dataset.by = capture.role;
        for (const axis of [0, 1])
          man.style.setProperty(`--${"xy"[axis]}`, String(Math.sign(to[axis] - from[axis])));
      }
      men.prepend(man);
      setTimeout(() => man.remove(), CAPTURE_MS);
    }
    [standing, pieces] = [placed, next];
  }

  /** @param {Scene["marks"][number]} mark */
  function drawMark([square, kind]) {
    const [x, y] = cellOf(square, near).map((part) => 100 * part);
    const radius = { target: 15, prey: 45, check: 44 }[/** @type {string} */ (kind)];
    if (radius) return svg("circle", { class: kind, cx: x + 50, cy: y + 50, r: radius });
    const inset = kind === "cursor" ? 4 : 0;
    return svg("rect", {
      class: kind,
      x: x + inset,
      y: y + inset,
      width: 100 - 2 * inset,
      height: 100 - 2 * inset,
    });
  }

  /** @param {NonNullable<Scene["badge"]>} badge */
  function drawBadge({ square, mark }) {
    const [column, row] = cellOf(square, near);
    const at = `translate(${Math.min(100 * column + 90, 778)} ${Math.max(100 * row + 10, 22)})`;
    return svg(
      "g",
      { class: `badge ${MARKS[mark]}`, transform: at },
      svg("circle", { r: 20 }),
      svg("text", { y: 8 }, mark),
    );
  }

  /** In squares from the top left. @param {PointerEvent} event */
  function pointed(event) {
    const box = element.getBoundingClientRect();
    return [(8 * (event.clientX - box.left)) / box.width, (8 * (event.clientY - box.top)) / box.height];
  }

  /** @param {PointerEvent} event */
  function squareAt(event) {
    const [column, row] = pointed(event);
    return squareOf(column, row, near);
  }

  drawLabels();
  return {
    element,
    draw(scene) {
      if (near !== scene.near) {
        near = scene.near;
        drawLabels();
      }
      movePieces(scene.pieces);
      marks.classList.toggle("early", scene.isEarly ?? false);
      fill(marks, ...scene.marks.map(drawMark));
      const arrows = scene.arrows.map((arrow) =>
        svg("path", { class: `arrow ${arrow.tone}`, d: arrowPath(arrow.squares, near) }),
      );
      fill(overlay, ...arrows, scene.badge && drawBadge(scene.badge));
    },
    squareAt,
    groundAt: squareAt,
    locate: (square) => cellOf(square, near).map((part) => (part + 0.5) / 8),
    carry(square, event) {
      const man = standing.get(square);
      if (!man) return;
      if (man !== carried) men.append(man);
      carried = man;
      man.classList.add("carried");
      const [column, row] = pointed(event);
      put(man, [column - 0.5, row - 0.5]);
    },
    putDown() {
      carried?.classList.remove("carried");
      if (carried?.dataset.square) put(carried, cellOf(carried.dataset.square, near));
      carried = undefined;
    },
  };
}
