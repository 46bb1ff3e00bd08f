// An opponent's games that have been kept, and a plan against an opponent.

import { buttons, counted, h } from "./dom.js";
import { diagram } from "./flat.js";
import { SIDE_NAMES, SIDES, opposite } from "./notation.js";
import { act, analyse, savePgn, setCursor } from "./session.js";

/** @param {OpeningRow[]} rows @param {Color} near @param {(line: string) => unknown} open */
export function openingList(rows, near, open) {
  const items = rows.map(({ moves, line, fen, opening, sentences }) => {
    const words = h(
      "span",
      {},
      h("strong", {}, moves),
      opening && h("small", { class: "quiet" }, opening),
      ...sentences.map((text) => h("span", {}, text)),
    );
    return h(
      "li",
      {},
      h("button", { class: "row pictured", onclick: () => open(line) }, diagram(fen, near), words),
    );
  });
  return h("ul", { class: "rows" }, ...items);
}

/** @param {string} job @param {Extract<JobState, { kind: "scouted" }>} scouted */
export function scoutedContent(job, { name, games }) {
  return SIDES.flatMap((theirs) => {
    const side = opposite(theirs);
    const prepare = () => act({ do: "prepare", against: { kind: "scouted", job }, side });
    const explore = () => (
      setCursor({ tree: `${job}:${theirs}` }),
      analyse({ kind: "text", text: "" }, undefined, "Openings")
    );
    return [
      h("p", {}, `${name} has ${SIDE_NAMES[theirs]} in ${counted(games[theirs], "game")}.`),
      games[theirs] > 0 &&
        buttons(
          h("button", { class: "primary", onclick: prepare }, `Prepare with ${SIDE_NAMES[side]}`),
          h("button", { onclick: explore }, `Their openings as ${SIDE_NAMES[theirs]}`),
        ),
    ];
  });
}

/** @param {string} job @param {PlanView} plan */
export function planContent(job, { side, summary, lines }) {
  const adopt = () => act({ do: "change_repertoire", side, change: { name: "add_plan", job } });
  return [
    h("p", {}, summary),
    buttons(
      h("button", { class: "primary", onclick: () => act({ do: "rehearse", job }) }, "Rehearse in a game"),
      h("button", { onclick: () => act({ do: "train", subject: { kind: "plan", job } }) }, "Drill the lines"),
      h("button", { onclick: adopt }, "Add to your repertoire"),
      h("button", { onclick: () => savePgn({ do: "export_plan", job }, "plan") }, "Export"),
    ),
    openingList(lines, side, (line) => analyse({ kind: "plan", job, line })),
  ];
}
