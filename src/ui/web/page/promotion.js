// The choice of a pawn's promotion: a column of pieces that starts at its square.

import { figurine, h, repeating } from "./dom.js";
import { ROLES } from "./notation.js";

const CHOICES = [..."qnrb"];

/**
 * @param {Color} side @param {number[]} at the square's middle, in shares of the board's width
 * @param {(role: string) => void} choose
 */
export function promotionChoice(side, [x, y], choose) {
  const buttons = CHOICES.map((role) =>
    h(
      "button",
      { "aria-label": ROLES[role], onclick: () => choose(role) },
      figurine(side === "white" ? role.toUpperCase() : role),
    ),
  );
  const isRising = y > 0.5;
  const column = h(
    "div",
    { class: isRising && "rising", role: "group", "aria-label": "Promote to" },
    ...buttons,
  );
  column.style.setProperty("--x", `${100 * x}%`);
  column.style.setProperty("--y", `${100 * (isRising ? 1 - y : y)}%`);

  return {
    // A second click on the square takes the queen.
    element: repeating(h("div", { class: "promotion" }, column)),
    focus: () => buttons[0].focus({ preventScroll: true }),
    /** Whether it has a use for the key. @param {string} key */
    press(key) {
      const step = { ArrowDown: isRising ? -1 : 1, ArrowUp: isRising ? 1 : -1, ArrowRight: 1, ArrowLeft: -1 }[
        key
      ];
      const focused = buttons.findIndex((button) => button === document.activeElement);
      if (step) buttons.at((Math.max(focused, 0) + step) % buttons.length)?.focus();
      else if (CHOICES.includes(key.toLowerCase())) choose(key.toLowerCase());
      else return false;
      return true;
    },
  };
}
