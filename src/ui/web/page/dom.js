// Builds elements. Text only ever becomes a text node, so names from files cannot become markup.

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

/** @param {string} name a built-in personality's, `own` or `person` */
export function emblem(name) {
  const id = `emblem-${name.toLowerCase()}`;
  const use = svg("use", { href: document.getElementById(id) ? `#${id}` : "#emblem-own" });
  return svg("svg", { class: "emblem", viewBox: "0 0 100 100", "aria-hidden": "true" }, use);
}

/** @param {string} letter of FEN @param {Attributes} attributes */
export function piece(letter, attributes = {}) {
  const side = letter < "a" ? "white" : "black";
  return svg("use", { href: `#piece-${letter.toLowerCase()}`, class: `piece ${side}`, ...attributes });
}

/** A piece as a small picture of its own. @param {string} letter */
export function figurine(letter) {
  return svg("svg", { class: "figurine", viewBox: "0 0 100 100", "aria-hidden": "true" }, piece(letter));
}

/** A button with an icon, and its name below or only spoken. @param {string} name @param {string} label @param {() => unknown} onclick */
export function tool(name, label, onclick, isNamed = true) {
  const attributes = { class: "tool", onclick, "aria-label": !isNamed && label, title: !isNamed && label };
  return h("button", attributes, icon(name), isNamed && h("span", {}, label));
}

/**
 * Radio buttons that look like one switch.
 * @param {string} legend @param {[string, string][]} options values and labels
 * @param {string} chosen @param {(value: string) => void} change
 */
export function choice(legend, options, chosen, change) {
  const labels = options.map(([value, label]) => {
    const input = h("input", {
      type: "radio",
      name: legend,
      checked: value === chosen,
      onchange: () => change(value),
    });
    return h("label", {}, input, h("span", {}, label));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...labels));
}

/** Opens a modal dialog, which is removed when it closes. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const element = h("dialog", { "aria-label": title });
  element.addEventListener("close", () => element.remove());
  const close = tool("close", "Close", () => element.close(), false);
  fill(element, h("div", { class: "sheet" }, h("h2", {}, title), ...children, close));
  element.addEventListener("pointerdown", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

/** Asks before something grave. @param {string} question @param {string} answer @param {() => unknown} proceed */
export function confirmThen(question, answer, proceed) {
  const no = h("button", { onclick: () => box.close() }, "Play on");
  const yes = h("button", { class: "primary", onclick: () => (box.close(), proceed()) }, answer);
  const box = dialog(question, h("div", { class: "buttons" }, no, yes));
}

let toastTimer = 0;

/** Shows a problem for a while, also above an open dialog. @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.popover = "manual";
  element.textContent = text;
  element.togglePopover(false);
  element.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), 5000);
}

/** Says something to screen readers alone. @param {string} text */
export function announce(text) {
  write(byId("announcer"), text);
}

/** @param {string} address @param {string} name */
export function download(address, name) {
  h("a", { href: address, download: name }).click();
}

/** Such as `2 games`. @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
