// Brings in games from an account, and lists the accounts that are known.

import { redirectTo } from "./address.js";
import { confirmThen } from "./dialogs.js";
import { buttons, choice, field, h, iconButton } from "./dom.js";
import { act, chooseFile } from "./session.js";

/** Asks for a site and a name. */
export function siteFields() {
  /** @type {ChessSite} */
  let site = "lichess";
  const input = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const sites = choice(
    "Site",
    { lichess: "Lichess", chesscom: "Chess.com" },
    site,
    (chosen) => (site = chosen),
  );
  return { fields: [sites, field("Account name", input)], input, value: () => ({ site, name: input.value }) };
}

export function importForm() {
  const account = siteFields();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    act({ do: "download", ...account.value() }, redirectTo);
  };
  const clone = () =>
    account.input.reportValidity() && act({ do: "clone_account", ...account.value() }, redirectTo);
  return h(
    "form",
    { class: "setup", onsubmit },
    ...account.fields,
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
