// Squares and pieces by their names. The rules are the program's.

export const FILES = "abcdefgh";
/** @type {Color[]} */
export const SIDES = ["white", "black"];
export const SIDE_NAMES = { white: "White", black: "Black" };
/** @type {Record<string, string>} */
export const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
/** The style of each of a review's marks. @type {Record<string, string>} */
export const MARKS = {
  "??": "blunder",
  "?": "mistake",
  "?!": "inaccuracy",
  "!?": "interesting",
  "!": "good",
  "!!": "brilliant",
};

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

/** The inverse of `readPieces`: the first field of a FEN. @param {Map<string, string>} pieces */
export function writePieces(pieces) {
  const ranks = [..."87654321"].map((rank) =>
    [...FILES].map((file) => pieces.get(file + rank) ?? "1").join(""),
  );
  return ranks.join("/").replace(/1+/g, (run) => String(run.length));
}

/** @param {string} fen @returns {Color} */
export function turnOf(fen) {
  return fen.split(" ")[1] === "b" ? "black" : "white";
}

/** @param {Color} side @returns {Color} */
export function opposite(side) {
  return side === "white" ? "black" : "white";
}

/** @param {string} letter of FEN @returns {Color} */
export function sideOf(letter) {
  return letter < "a" ? "white" : "black";
}

/** The column and row from the top left, with this side at the bottom. @param {string} square @param {Color} near */
export function cellOf(square, near) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return near === "black" ? [7 - file, rank] : [file, 7 - rank];
}

/** The inverse of `cellOf`; null off the board. @param {number} column @param {number} row @param {Color} near */
export function squareOf(column, row, near) {
  const [x, y] = [Math.floor(column), Math.floor(row)];
  if (!(x >= 0 && x < 8 && y >= 0 && y < 8)) return null;
  return near === "black" ? FILES[7 - x] + (y + 1) : FILES[x] + (8 - y);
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
    const [x, y] = cellOf(square, "white");
    /** @param {string} other */
    const distance = (other) => Math.hypot(cellOf(other, "white")[0] - x, cellOf(other, "white")[1] - y);
    const [origin] = left
      .filter((other) => before.get(other) === letter)
      .sort((a, b) => distance(a) - distance(b));
    if (origin) origins.set(square, left.splice(left.indexOf(origin), 1)[0]);
  }
  return origins;
}

/** The outline of an arrow or a circle, in hundredths of a square. @param {Squares} squares @param {Color} near */
export function arrowPath(squares, near) {
  const [[x, y], [toX, toY]] = squares.map((square) => cellOf(square, near).map((part) => 100 * part + 50));
  const length = Math.hypot(toX - x, toY - y);
  /** @param {number} radius @param {number} sweep */
  const circle = (radius, sweep) =>
    `M${x - radius} ${y}${[2, -2].map((way) => `a${radius} ${radius} 0 0 ${sweep} ${way * radius} 0`).join("")}z`;
  if (!length) return circle(49, 0) + circle(41, 1);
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

/** For screen readers. @param {string} text which holds moves in SAN */
export function movesInWords(text) {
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
