// What the site says of itself: that it is loading, or why it cannot work.

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {"loading" | "trouble"} kind @param {...(string | Node)} content none takes it away */
export function showStatus(kind, ...content) {
  shown.get(kind)?.remove();
  if (!content.length) return;
  const element = Object.assign(document.createElement("p"), { className: `site-${kind}` });
  element.role = kind === "loading" ? "status" : "alert";
  element.append(...content);
  shown.set(kind, element);
  document.getElementById("main")?.before(element);
}
