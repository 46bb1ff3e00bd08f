// An opponent's card: who they are, and the form to play them.

import { askName, confirmThen, dialog } from "./dialogs.js";
import { buttons, crowns, emblem, h, onDemand } from "./dom.js";
import { SIDES, SIDE_NAMES } from "./notation.js";
import { act } from "./session.js";
import { challengeForm } from "./setup.js";

const [OPENINGS_SHOWN, TENDENCIES_SHOWN] = [3, 5];

/** @param {CardView} card */
export function portrait(card) {
  return emblem(card.emblem);
}

/** @param {CardView} card @param {Color} side */
function openings(card, side) {
  const lines = card.openings[side].slice(0, OPENINGS_SHOWN);
  const rows = lines.map(({ line, share, name }, index) =>
    h(
      "li",
      { class: line.startsWith(`${lines[index - 1]?.line} `) && "sequel" },
      h("b", {}, `${Math.round(100 * share)}%`),
      h("span", {}, name ?? line, name && h("small", {}, line)),
    ),
  );
  return rows.length ? [h("h3", {}, `As ${SIDE_NAMES[side]}`), h("ul", { class: "openings" }, ...rows)] : [];
}

/** @param {CastView} cast @param {CardView} card */
function ownersButtons(cast, card) {
  const { id: character, name } = card;
  const dress = async () => (await onDemand(import("./dresser.js")))?.openDresser(cast, card);
  const rename = () =>
    askName(`Rename ${name}`, name, "Rename", (name) => act({ do: "rename_character", character, name }));
  const remove = () =>
    confirmThen(`Remove ${name}?`, "The personality's file is removed for good.", "Remove", () =>
      act({ do: "remove_character", character }),
    );
  return buttons(
    h("button", { onclick: dress }, "Face"),
    h("button", { onclick: rename }, "Rename"),
    h("button", { onclick: remove }, "Remove"),
  );
}

/** @param {CastView} cast @param {CardView} card */
export function openCard(cast, card) {
  const { score, tendencies } = card;
  const record = score && ` You have won ${score.won}, drawn ${score.drawn} and lost ${score.lost}.`;
  const words = h(
    "div",
    {},
    h("p", {}, card.description),
    h("p", { class: "quiet" }, card.origin, record),
    card.crowns && h("p", { class: "quiet" }, crowns(card.crowns), ` ${card.crowns.text}`),
    card.is_own && ownersButtons(cast, card),
  );
  const counts = [
    ...(tendencies.length ? [h("h3", {}, card.tendencies_heading)] : []),
    h("ul", {}, ...tendencies.slice(0, TENDENCIES_SHOWN).map((item) => h("li", {}, item))),
    ...SIDES.flatMap((side) => openings(card, side)),
  ];
  const facts = h(
    "div",
    { class: "facts" },
    ...(card.plays ? [h("h3", {}, "How they play"), h("p", {}, card.plays)] : []),
    ...(card.how_to_beat ? [h("h3", {}, "How to beat them"), h("p", {}, card.how_to_beat)] : []),
    counts.length > 1 && h("details", {}, h("summary", {}, "Habits and openings"), ...counts),
  );
  const about = h("div", { class: "about" }, h("div", { class: "lead" }, portrait(card), words), facts);
  return dialog(card.name, h("div", { class: "challenge" }, about, challengeForm(cast, card)));
}
