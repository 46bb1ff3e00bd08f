// The dialog of preferences and profiles.

import { askName, confirmThen, dialog } from "./dialogs.js";
import { buttons, choice, figurine, h, redraw, tool } from "./dom.js";
import { prefer, preferences } from "./prefs.js";
import { act, chooseBackup, saveBackup, switchProfile } from "./session.js";

/** @type {AppView | undefined} */
let latest;
/** @type {{ box: HTMLDialogElement, list: HTMLElement } | undefined} */
let opened;

/** @param {number} id */
function switchTo(id) {
  opened?.box.close();
  switchProfile(id);
}

/** @param {Profile} profile @param {boolean} isCurrent @param {boolean} isOnly */
function profileRow({ id: profile, name }, isCurrent, isOnly) {
  const rename = () =>
    askName(`Rename ${name}`, name, "Rename", (name) => act({ do: "rename_profile", profile, name }));
  const loss = "Its games, rating, reports and practice are removed for good. Personalities stay.";
  const reset = () =>
    confirmThen(`Reset the profile ${name}?`, loss, "Reset", () => act({ do: "reset_profile", profile }));
  const remove = () =>
    confirmThen(`Remove the profile ${name}?`, loss, "Remove", () => act({ do: "remove_profile", profile }));
  return h(
    "li",
    {},
    h(
      "button",
      { class: "name", "aria-current": isCurrent && "true", onclick: () => switchTo(profile) },
      name,
    ),
    tool("rename", "Rename", rename, `Rename ${name}`),
    tool("undo", "Reset", reset, `Reset ${name}`),
    !isOnly && tool("remove", "Remove", remove, `Remove ${name}`),
  );
}

function addProfile() {
  askName("A new profile", "", "Add", async (name) => {
    const reply = await act({ do: "add_profile", name });
    if (reply?.kind === "profile_added") switchTo(reply.profile);
    return reply;
  });
}

/** @param {AppView} view */
export function showSettings(view) {
  latest = view;
  if (!opened?.box.open) return;
  const { profile, profiles } = view;
  redraw(opened.list, [profile, profiles], () =>
    profiles.map((one) => profileRow(one, one.id === profile, profiles.length === 1)),
  );
}

/** A box that is ticked while a preference is off. @param {"has_plain_kings" | "has_plain_captures"} key @param {string} label */
function unless(key, label) {
  const input = h("input", {
    type: "checkbox",
    checked: !preferences()[key],
    onchange: () => prefer({ [key]: !preferences()[key] }),
  });
  return h("label", { class: "check" }, input, label);
}

export function openSettings() {
  if (!latest) return;
  const { scheme, squares, board, pieces, piece_colors, is_muted } = preferences();
  const list = h("ul", { class: "profiles" });
  const box = dialog(
    "Settings",
    choice("Page", { auto: "Auto", light: "Light", dark: "Dark" }, scheme, (scheme) => prefer({ scheme })),
    choice(
      "Squares",
      { wood: "Wood", forest: "Forest", ocean: "Ocean", slate: "Slate" },
      squares,
      (squares) => prefer({ squares }),
    ),
    choice("Board", { flat: "Flat", "3d": "3D" }, board, (board) => prefer({ board })),
    choice("Sound", { on: "On", off: "Off" }, is_muted ? "off" : "on", (sound) =>
      prefer({ is_muted: sound === "off" }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Pieces"),
      h(
        "div",
        { class: "pieces" },
        choice("Set", { classic: "Classic", plain: "Plain", toy: "Toy" }, pieces, (pieces) =>
          prefer({ pieces }),
        ),
        choice(
          "Colours",
          { ivory: "Ivory", wood: "Walnut", coral: "Coral", royal: "Royal" },
          piece_colors,
          (piece_colors) => prefer({ piece_colors }),
        ),
        h("div", { class: "sample" }, ...[..."KQRBnpqk"].map(figurine)),
        unless("has_plain_kings", "In 3D, a character's king is its figure"),
        unless("has_plain_captures", "Captures are acted out"),
      ),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Backup"),
      h(
        "p",
        { class: "quiet" },
        "One file keeps this profile safe, or moves it to another device. Restoring removes nothing.",
      ),
      buttons(
        h("button", { onclick: () => latest && saveBackup(latest.profile) }, "Save a backup"),
        !latest.is_remote &&
          h("button", { onclick: () => (box.close(), chooseBackup()) }, "Restore a backup"),
      ),
    ),
    h(
      "details",
      { open: latest.profiles.length > 1, hidden: latest.is_remote },
      h("summary", {}, "Profiles"),
      h("p", { class: "quiet" }, "Each has its own games, rating, practice and settings."),
      list,
      h("button", { onclick: addProfile }, "Add a profile"),
    ),
  );
  opened = { box, list };
  showSettings(latest);
}
