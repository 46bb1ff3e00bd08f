// Saves a position as a PNG file.

import { byId, download, h, piece, svg } from "./dom.js";
import { cellOf, readPieces } from "./notation.js";
import { paintSurface } from "./surface.js";

/** @param {Picture} picture @param {Color} near */
export async function savePicture(picture, near) {
  const [pieces, style] = [readPieces(picture.fen), getComputedStyle(document.documentElement)];
  const [surface, canvas] = [h("canvas"), h("canvas", { width: 900, height: 900 })];
  paintSurface(surface, {
    pieces,
    near,
    marks: (picture.last ?? []).map((square) => [square, "last"]),
    arrows: [],
    badge: null,
  });

  // An image has no style sheet, so each piece carries its own colours.
  const drawings = ["plinth", "men"].map((id) => byId(id).parentElement?.cloneNode(true));
  const men = svg("svg", { width: 900, height: 900, viewBox: "-50 -50 900 900" }, ...drawings);
  for (const [square, letter] of pieces) {
    const [x, y] = cellOf(square, near).map((part) => 100 * part);
    const [fill, stroke, color] = ["body", "edge", "detail"].map((part) =>
      style.getPropertyValue(`--${letter < "a" ? "white" : "black"}-${part}`),
    );
    men.append(piece(letter, { x, y, fill, stroke, color }));
  }
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([new XMLSerializer().serializeToString(men)], { type: "image/svg+xml" }),
  );
  await image.decode();
  URL.revokeObjectURL(image.src);

  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (near === "black") pen.setTransform(-1, 0, 0, -1, 900, 900);
  pen.drawImage(surface, 0, 0, 900, 900);
  pen.resetTransform();
  pen.drawImage(image, 0, 0);
  canvas.toBlob((blob) => blob && download(blob, "position.png"));
}
