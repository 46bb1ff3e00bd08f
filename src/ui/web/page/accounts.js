// Brings in games from an account, and lists the accounts that are known.

import { redirectTo } from "./address.js";
import { confirmThen } from "./dialogs.js";
import { buttons, choice, field, h, iconButton } from "./dom.js";
import { act, chooseFile } from "./session.js";

export function importForm() {
  /** @type {ChessSite} */
  let site = "lichess";
  const name = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    act({ do: "download", site, name: name.value }, redirectTo);
  };
  const clone = () =>
    name.reportValidity() && act({ do: "clone_account", site, name: name.value }, redirectTo);
  return h(
    "form",
    { class: "setup", onsubmit },
    choice("Site", { lichess: "Lichess", chesscom: "Chess.com" }, site, (chosen) => (site = chosen)),
    field("Account name", name),
    h("button", { class: "primary" }, "Import my games"),
    h(
      "p",
      { class: "quiet" },
      "Only the name is sent, and no password is needed. A clone can be made of anyone, and their games do not join yours.",
    ),
    buttons(
      h("button", { type: "button", onclick: clone }, "Make a clone to play"),
      h("button", { type: "button", onclick: chooseFile }, "Use a PGN file"),
    ),
  );
}

/** @param {AccountView} account */
function row({ site, name, title, state }) {
  const forget = () =>
    confirmThen(`Forget ${title}?`, "The games that have been fetched stay.", "Forget", () =>
      act({ do: "forget_account", site, name }),
    );
  return h(
    "li",
    {},
    h(
      "div",
      { class: "row still" },
      h("span", {}, h("strong", {}, title), h("small", { class: "quiet" }, state)),
    ),
    h("button", { onclick: () => act({ do: "download", site, name }) }, "Fetch new games"),
    iconButton("remove", `Forget ${title}`, forget),
  );
}

/** @param {AccountView[]} accounts */
export function accountList(accounts) {
  const list = h("ul", { class: "rows" }, ...accounts.map(row));
  return accounts.length > 0 && h("section", { class: "card", "aria-label": "Accounts" }, list);
}
