// The dialog in which the face of one's own personality is put together.

import { dialog } from "./dialogs.js";
import { emblem, field, fill, h } from "./dom.js";
import { act } from "./session.js";

/** Such as `Top hat`. @param {string} word */
const labelOf = (word) => word[0].toUpperCase() + word.slice(1).replace("-", " ");

/** @param {CastView} cast @param {CardView} card */
export function openDresser({ face_parts: parts }, card) {
  const [words, preview] = [card.emblem.split(" "), h("div", { class: "preview" })];
  const lists = parts.map(([, choices], part) =>
    h(
      "select",
      {},
      ...choices.map((word) => h("option", { value: word, selected: word === words[part] }, labelOf(word))),
    ),
  );
  const face = () => lists.map((list) => list.value).join(" ");
  const onchange = () =>
    fill(preview, emblem(face()), emblem(face(), "pleased"), emblem(face(), "surprised"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await act({ do: "set_face", character: card.id, face: face() })) box.close();
  };
  const fields = parts.map(([name], part) => field(name, lists[part]));
  const save = h("button", { class: "primary" }, "Save");
  const box = dialog(
    `The face of ${card.name}`,
    h("form", { class: "dresser", onchange, onsubmit }, preview, ...fields, save),
  );
  onchange();
}
