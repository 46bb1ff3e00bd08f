// Builds elements. Text only ever becomes a text node, so names from files cannot become markup.

import { layersOf } from "./faces.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's content. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const shown = children.filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/** What each element was last drawn from. @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if its data has changed, so that it keeps the focus and a click under way.
 * @param {Element} element @param {unknown} data @param {() => Child[]} make
 */
export function redraw(element, data, make) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, ...make());
}

/** Leaves the same text alone, so that a screen reader does not say it again. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/** @param {string} name a built-in personality's id, the words of a face, or `person` @param {Mood} mood */
export function emblem(name, mood = "calm") {
  const layers = layersOf(name, mood).map((layer) => svg("use", layer));
  return svg("svg", { class: "emblem", viewBox: "0 0 100 100", "aria-hidden": "true" }, ...layers);
}

/** @param {string} letter of FEN @param {Attributes} attributes */
export function piece(letter, attributes = {}) {
  const side = letter < "a" ? "white" : "black";
  return svg("use", { href: `#man-${letter.toLowerCase()}`, class: `piece ${side}`, ...attributes });
}

/** A piece as a small picture of its own. @param {string} letter */
export function figurine(letter) {
  return svg("svg", { class: "figurine", viewBox: "0 0 100 100", "aria-hidden": "true" }, piece(letter));
}

/** A button with an icon above its label. @param {string} name @param {string} label @param {() => unknown} onclick @param {string} [fullLabel] for screen readers */
export function tool(name, label, onclick, fullLabel) {
  return h("button", { class: "tool", onclick, "aria-label": fullLabel }, icon(name), h("span", {}, label));
}

/** A button that shows only its icon. @param {string} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return h("button", { class: "tool", onclick, "aria-label": label, title: label }, icon(name));
}

/** Lets each click of a quick series count, on it or within it. @template {HTMLElement} T @param {T} element */
export function repeating(element) {
  element.dataset.repeats = "";
  return element;
}

/** @param {string} name @param {string} label @param {string} href */
export function toolLink(name, label, href) {
  return h("a", { class: "button tool", href }, icon(name), label);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("strong", {}, label), control);
}

/** @param {Child[]} children */
export function buttons(...children) {
  return h("div", { class: "buttons" }, ...children);
}

/**
 * Radio buttons that look like one switch.
 * @template {string} Value
 * @param {string} legend @param {Record<Value, string>} labels
 * @param {NoInfer<Value>} chosen @param {(value: Value) => void} change
 */
export function choice(legend, labels, chosen, change) {
  const options = /** @type {Value[]} */ (Object.keys(labels)).map((value) => {
    const input = h("input", {
      type: "radio",
      name: legend,
      checked: value === chosen,
      onchange: () => change(value),
    });
    return h("label", {}, input, h("span", {}, labels[value]));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...options));
}

let toastTimer = 0;

/** Shows a sentence for a while, also above an open dialog. @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.popover = "manual";
  element.textContent = text;
  element.togglePopover(false);
  element.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), 5000);
}

/** A module of `on-demand.txt`; null if it cannot be had. @template T @param {Promise<T>} imported */
export function onDemand(imported) {
  return imported.catch(
    () => (toast("A part of the page could not be loaded. Reload it to try again."), null),
  );
}

export function hideToast() {
  if (byId("toast").popover) byId("toast").togglePopover(false);
}

/** Says something to screen readers alone. @param {string} text */
export function announce(text) {
  write(byId("announcer"), text);
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Such as `2 games`. @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} title @param {Child[]} content */
export function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), ...content);
}

/** @param {Crowns | null} won */
export function crowns(won) {
  if (!won) return null;
  const icons = Array.from({ length: won.count }, () => icon("crown"));
  return h("span", { class: "crowns", role: "img", "aria-label": won.text, title: won.text }, ...icons);
}
