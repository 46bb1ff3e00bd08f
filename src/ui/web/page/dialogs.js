// Modal dialogs. None outlives the address at which it was opened.

import { field, fill, h, iconButton } from "./dom.js";

/** Opens one, which is removed when it closes. @param {string} title @param {import("./dom.js").Child[]} children */
export function dialog(title, ...children) {
  const element = h("dialog", { "aria-label": title });
  element.addEventListener("close", () => element.remove());
  const close = iconButton("close", "Close", () => element.close());
  fill(element, h("div", { class: "sheet" }, h("h2", {}, title), ...children, close));
  element.addEventListener("mousedown", (event) => {
    // The double click that has opened it must not close it.
    if (event.target === element && event.detail < 2) element.close();
  });
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * A few buttons above the one that was pressed. Any of them closes it.
 * @param {string} title @param {HTMLElement} opener @param {HTMLElement[]} groups
 */
export function menu(title, opener, ...groups) {
  const [box, { top, right }] = [dialog(title, ...groups), opener.getBoundingClientRect()];
  box.classList.add("menu");
  box.style.setProperty("--right", `${document.documentElement.clientWidth - right}px`);
  box.style.setProperty("--bottom", `${innerHeight - top}px`);
  /** @param {Event} event */
  const onclick = ({ target }) => target instanceof Element && target.closest("a, button") && box.close();
  // First, so that a question which the button asks gives the focus back to the opener.
  box.addEventListener("click", onclick, { capture: true });
  return box;
}

/** Takes them away without their `close` events, which mean that the person has dismissed one. */
export function closeDialogs() {
  for (const element of document.querySelectorAll("dialog")) element.remove();
}

/**
 * Asks before something grave.
 * @param {string} question @param {string} detail may be empty
 * @param {string} refusal @param {[string, () => unknown][]} answers
 */
export function ask(question, detail, refusal, answers) {
  const buttons = answers.map(([label, proceed]) =>
    h("button", { class: "primary", onclick: () => (box.close(), proceed()) }, label),
  );
  const no = h("button", { onclick: () => box.close() }, refusal);
  const box = dialog(question, detail && h("p", {}, detail), h("div", { class: "buttons" }, no, ...buttons));
  return box;
}

/** Asks before something is lost. @param {string} question @param {string} detail @param {string} answer @param {() => unknown} proceed */
export function confirmThen(question, detail, answer, proceed) {
  ask(question, detail, "Keep it", [[answer, proceed]]);
}

/**
 * @param {string} title @param {string} name @param {string} answer
 * @param {(name: string) => Promise<Reply | null>} submit the dialog stays while this is refused
 */
export function askName(title, name, answer, submit) {
  const input = h("input", { value: name, required: true, autocomplete: "off" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await submit(input.value)) box.close();
  };
  const button = h("button", { class: "primary" }, answer);
  const box = dialog(title, h("form", { class: "setup", onsubmit }, field("Name", input), button));
  input.select();
}
