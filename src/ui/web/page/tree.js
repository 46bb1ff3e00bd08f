// A study's moves: finding one's way among them, and drawing them.

import { h, repeating } from "./dom.js";
import { markOf } from "./findings.js";

/** A long line is broken into rows of this many moves, so that a change draws only its own. */
const ROW_PLIES = 40;
const DEEPEST_INDENT = 6;

export class Tree {
  /** The place of the move before each. @type {number[]} */
  previous = [0];

  /** @param {StudyNode[]} nodes */
  constructor(nodes) {
    this.nodes = nodes;
    for (const [place, { next }] of nodes.entries()) for (const child of next) this.previous[child] = place;
  }

  /** The places of the moves from the start to this one. @param {number} place */
  route(place) {
    const places = [];
    for (; place > 0; place = this.previous[place]) places.push(place);
    return places.reverse();
  }

  /** @param {number} place */
  lineTo(place) {
    return this.route(place)
      .map((one) => this.nodes[one].uci)
      .join(" ");
  }

  /** The place that a line leads to, as far as the tree has it. @param {string} line */
  find(line) {
    let place = 0;
    for (const uci of line.split(" ")) {
      const next = this.nodes[place].next.find((child) => this.nodes[child].uci === uci);
      if (next === undefined) break;
      place = next;
    }
    return place;
  }

  /** It and the moves that could be played in its place. @param {number} place */
  choices(place) {
    return place ? this.nodes[this.previous[place]].next : [0];
  }

  /** @param {number} place */
  endOf(place) {
    while (this.nodes[place].next.length) place = this.nodes[place].next[0];
    return place;
  }

  /** How many variations deep it lies. @param {number} place */
  depthOf(place) {
    return this.route(place).filter((one) => this.choices(one)[0] !== one).length;
  }

  /** With all that follows it. @param {number} place */
  count(place) {
    const places = [place];
    for (const one of places) places.push(...this.nodes[one].next);
    return places.length;
  }

  /** A line in the order of PGN. @param {number | undefined} place @param {{ depth: number, places: number[] }[]} rows */
  rows(place = this.nodes[0].next[0], depth = 0, rows = []) {
    /** @type {number[] | null} */
    let places = null;
    for (; place !== undefined; place = this.nodes[place].next.at(0)) {
      if (!places) rows.push({ depth, places: (places = []) });
      places.push(place);
      const [first, ...others] = this.choices(place);
      if (first === place) for (const other of others) this.rows(other, depth + 1, rows);
      if ((first === place && others.length) || places.length >= ROW_PLIES) places = null;
    }
    return rows;
  }
}

/** @param {number} depth @param {StudyNode[]} nodes */
function row(depth, nodes) {
  const element = h("p", { class: depth ? "line aside" : "line" });
  element.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  for (const [ply, { label, san, mark, comment }] of nodes.entries()) {
    const isNumbered = !ply || !label.endsWith("..") || nodes[ply - 1].comment;
    // The arrow keys step through the moves, so Tab need not.
    element.append(h("button", { tabindex: -1 }, isNumbered ? `${label} ${san}` : san, markOf(mark)));
    if (comment) element.append(h("em", {}, comment));
  }
  return element;
}

/** @param {(place: number) => void} go @param {(place: number) => void} offerMore on a right click */
export function treeView(go, offerMore) {
  const [intro, list] = [h("p", { class: "quiet" }), h("div")];
  const element = repeating(
    h("div", { class: "tree", role: "group", "aria-label": "Moves", tabindex: 0 }, intro, list),
  );
  /** What each row was drawn from. @type {string[]} */
  let keys = [];
  /** By their places. @type {Element[]} */
  let buttons = [];
  /** @type {Element | undefined} */
  let current;

  /** @param {(place: number) => void} follow @returns {(event: MouseEvent) => void} */
  const onMove = (follow) => (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (button) (event.preventDefault(), follow(buttons.indexOf(button)));
  };
  element.addEventListener("click", onMove(go));
  element.addEventListener("contextmenu", onMove(offerMore));

  function reveal() {
    if (current instanceof HTMLElement)
      element.scrollTop = current.offsetTop - (element.clientHeight - current.offsetHeight) / 2;
    else element.scrollTop = 0;
  }
  new ResizeObserver(reveal).observe(element);

  return {
    element,
    /** Only the rows between the first and the last that differ are made again. @param {Tree} tree */
    draw(tree) {
      const [rows, { nodes }] = [tree.rows(), tree];
      const shown = rows.map(({ places }) => places.map((place) => nodes[place]));
      const next = rows.map(({ depth }, at) =>
        JSON.stringify([
          depth,
          shown[at].map(({ label, san, mark, comment }) => [label, san, mark, comment]),
        ]),
      );
      const shortest = Math.min(keys.length, next.length);
      let [head, tail] = [0, 0];
      while (head < shortest && keys[head] === next[head]) head++;
      while (head + tail < shortest && keys.at(-1 - tail) === next.at(-1 - tail)) tail++;
      for (const old of [...list.children].slice(head, keys.length - tail)) old.remove();
      const following = list.children[head] ?? null;
      for (let at = head; at < next.length - tail; at++)
        list.insertBefore(row(rows[at].depth, shown[at]), following);
      [keys, buttons] = [next, []];
      const drawn = list.querySelectorAll("button");
      for (const [at, place] of rows.flatMap(({ places }) => places).entries()) buttons[place] = drawn[at];
      intro.textContent =
        nodes[0].comment || (rows.length ? "" : "Move for either side. It is all saved as you go.");
    },
    /** @param {number} place */
    mark(place) {
      if (buttons[place] === current) return;
      current?.removeAttribute("aria-current");
      current = buttons[place];
      current?.setAttribute("aria-current", "step");
      requestAnimationFrame(reveal);
    },
  };
}
