// How the player likes the page, kept in the browser.

import { choice, dialog } from "./dom.js";

const DEFAULTS = { scheme: "auto", squares: "wood", sound: "on", view: "flat" };
/** @typedef {keyof typeof DEFAULTS} Preference */

/** @param {Preference} name */
export function preference(name) {
  return localStorage.getItem(name) ?? DEFAULTS[name];
}

/** @param {Preference} name @param {string} value */
export function prefer(name, value) {
  localStorage.setItem(name, value);
  applyPreferences();
}

export function applyPreferences() {
  document.documentElement.dataset.scheme = preference("scheme");
  document.documentElement.dataset.squares = preference("squares");
  dispatchEvent(new Event("preferences"));
}

export function openSettings() {
  /** @param {Preference} name @param {string} legend @param {string[]} labels */
  const row = (name, legend, labels) =>
    choice(
      legend,
      labels.map((label) => [label.toLowerCase(), label]),
      preference(name),
      (value) => prefer(name, value),
    );
  dialog(
    "Settings",
    row("scheme", "Page", ["Auto", "Light", "Dark"]),
    row("squares", "Squares", ["Wood", "Forest", "Ocean", "Slate"]),
    row("view", "Board", ["Flat", "3D"]),
    row("sound", "Sound", ["On", "Off"]),
  );
}
