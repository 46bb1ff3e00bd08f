// Squares and pieces by their names. The rules are the program's.

export const FILES = "abcdefgh";
export const SIDES = ["White", "Black"];
/** @type {Record<string, string>} */
export const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
/** The style of each of a review's marks. @type {Record<string, string>} */
export const MARKS = { "??": "blunder", "?": "mistake", "?!": "inaccuracy", "!": "good", "!!": "brilliant" };

/** The letter on each square. @param {string} fen */
export function readPieces(fen) {
  /** @type {Map<string, string>} */
  const pieces = new Map();
  for (const [row, text] of fen.split(" ")[0].split("/").entries()) {
    let file = 0;
    for (const letter of text) {
      if (!Number(letter)) pieces.set(FILES[file] + (8 - row), letter);
      file += Number(letter) || 1;
    }
  }
  return pieces;
}

/** 0 for White's pieces and 1 for Black's. @param {string} letter */
export function sideOf(letter) {
  return letter < "a" ? 0 : 1;
}

/** The column and row from the top left, with this side at the bottom. @param {string} square @param {number} near */
export function place(square, near) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return near ? [7 - file, rank] : [file, 7 - rank];
}

/** The inverse of `place`; null off the board. @param {number} column @param {number} row @param {number} near */
export function squareOf(column, row, near) {
  const [x, y] = [Math.floor(column), Math.floor(row)];
  if (!(x >= 0 && x < 8 && y >= 0 && y < 8)) return null;
  return near ? FILES[7 - x] + (y + 1) : FILES[x] + (8 - y);
}

/**
 * For each square whose piece is new there, the nearest that such a piece has left.
 * @param {Map<string, string>} before @param {Map<string, string>} after
 */
export function journeys(before, after) {
  const left = [...before.keys()].filter((square) => before.get(square) !== after.get(square));
  /** @type {Map<string, string>} */
  const origins = new Map();
  for (const [square, letter] of after) {
    if (before.get(square) === letter) continue;
    const [x, y] = place(square, 0);
    /** @param {string} other */
    const distance = (other) => Math.hypot(place(other, 0)[0] - x, place(other, 0)[1] - y);
    const [origin] = left
      .filter((other) => before.get(other) === letter)
      .sort((a, b) => distance(a) - distance(b));
    if (origin) origins.set(square, left.splice(left.indexOf(origin), 1)[0]);
  }
  return origins;
}

/** The outline of an arrow, in hundredths of a square. @param {Squares} squares @param {number} near */
export function arrowPath(squares, near) {
  const [[x, y], [toX, toY]] = squares.map((square) => place(square, near).map((part) => 100 * part + 50));
  const length = Math.hypot(toX - x, toY - y) || 1;
  const [cos, sin, neck] = [(toX - x) / length, (toY - y) / length, length - 46];
  const points = [
    [26, -9],
    [neck, -9],
    [neck, -25],
    [length - 6, 0],
    [neck, 25],
    [neck, 9],
    [26, 9],
  ];
  return `M${points.map(([along, aside]) => [x + along * cos - aside * sin, y + along * sin + aside * cos]).join("L")}z`;
}

/** A move in words, for screen readers. @param {string} text which holds moves in SAN */
export function spoken(text) {
  return text
    .replace(/\bO-O(-O)?/g, (_, long) => (long ? "castles long" : "castles short"))
    .replace(
      /\b([KQRBN]?)([a-h]?[1-8]?)(x?)([a-h][1-8])(?:=([QRBN]))?([+#]?)/g,
      (_, role, from, takes, to, promoted, sign) =>
        [
          ROLES[role.toLowerCase()],
          from,
          takes && "takes",
          to,
          promoted && `becoming a ${ROLES[promoted.toLowerCase()]}`,
          sign && (sign === "+" ? "check" : "mate"),
        ]
          .filter(Boolean)
          .join(" "),
    );
}
