// The buttons and the keys that step through moves.

import { h, iconButton, repeating } from "./dom.js";

/**
 * @typedef {object} Steps
 * @property {() => void} first
 * @property {() => void} back
 * @property {() => void} on
 * @property {() => void} last
 * @property {(step: number) => void} aside goes to another move in place of this one
 * @property {() => boolean} hasLines without variations, Up and Down scroll
 * @property {() => void} [escape]
 */

/** @param {Steps} steps */
export function stepper(steps) {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Home: steps.first,
    ArrowLeft: steps.back,
    ArrowRight: steps.on,
    End: steps.last,
    ArrowUp: () => steps.aside(-1),
    ArrowDown: () => steps.aside(1),
    Escape: steps.escape,
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const isTaken = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
    if (/Up|Down/.test(event.key) && !steps.hasLines()) return;
    event.preventDefault();
    keys[event.key]?.();
  }
  addEventListener("keydown", press);

  const element = h(
    "div",
    { class: "stepper" },
    iconButton("first", "The start", steps.first),
    iconButton("back", "Back a move", steps.back),
    iconButton("forward", "On a move", steps.on),
    iconButton("last", "The end", steps.last),
  );
  return { element: repeating(element), close: () => removeEventListener("keydown", press) };
}
