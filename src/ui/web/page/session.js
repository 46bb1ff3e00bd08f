// This tab's side of the conversation: what it looks at, for whom, and what it asks for.

import { currentAddress, goTo, isCurrent } from "./address.js";
import { call, setFocus, upload } from "./api.js";
import { download, h, hideToast, toast } from "./dom.js";

const [MAX_UPLOAD_BYTES, PUZZLE_BYTES] = [32 << 20, 8 << 20];
const PGN_ENDINGS = ".pgn,.txt,.zst,.gz,.bz2,.xz,.zip";
/** Another data folder has another path, and profiles of its own. */
const PROFILE_KEY = `profile ${location.pathname}`;

// `understudy web --profile` names one in the address. From then on the tab keeps its own.
const named = new URLSearchParams(location.search).get("profile");
if (named) history.replaceState(null, "", location.pathname + location.hash);
const stored = named ?? sessionStorage.getItem(PROFILE_KEY) ?? localStorage.getItem(PROFILE_KEY);
let profile = stored && /^\d{1,9}$/.test(stored) ? Number(stored) : null;
/** @type {Cursor} */
let cursor = {
  rating: null,
  character: null,
  tree: null,
  ...JSON.parse(sessionStorage.getItem("audience") ?? "{}"),
};
let isLive = false;
/** The actions that have no answer yet. @type {Set<string>} */
const unanswered = new Set();

/** Whether what is shown is known to be up to date. */
export function isOnline() {
  return isLive;
}

/** @param {boolean} value */
export function setOnline(value) {
  isLive = value;
}

export function sendFocus() {
  setFocus({ profile, place: currentAddress().place, is_visible: !document.hidden, cursor });
}

/** Where this tab looks in a study. */
export function currentCursor() {
  return cursor;
}

/** @param {Partial<Cursor>} change */
export function setCursor(change) {
  cursor = { ...cursor, ...change };
  sessionStorage.setItem("audience", JSON.stringify({ ...cursor, line: null }));
  sendFocus();
}

/** False for a view of an earlier focus. @param {AppView} view */
export function answersFocus(view) {
  const isForOther = view.profile !== profile && view.profiles.some(({ id }) => id === profile);
  return isCurrent(view.place) && !isForOther;
}

/** Keeps to a profile, also over a reload. @param {number} id */
export function keepProfile(id) {
  sessionStorage.setItem(PROFILE_KEY, String(id));
  if (id === profile) return;
  profile = id;
  sendFocus();
}

/** @param {number} id */
export function switchProfile(id) {
  // A game, a drill or a job is one profile's.
  const { place } = currentAddress();
  if (id !== profile && "id" in place && place.at !== "tournament") goTo({ at: "home" });
  keepProfile(id);
  localStorage.setItem(PROFILE_KEY, String(id));
}

/** @param {string} address */
const pathOf = (address) => address.split("?")[0];

/**
 * Shows a refusal or a sentence, and follows a reply that names a place.
 * @param {Promise<Answer>} pending @param {(place: Place) => void} follow
 */
async function settle(pending, follow) {
  const askedAt = pathOf(location.hash);
  const answer = await pending;
  if ("refusal" in answer) {
    toast(answer.refusal);
    return null;
  }
  const { reply } = answer;
  if (reply.kind === "restored") (goTo({ at: "games", page: 1, filter: {} }), switchProfile(reply.profile));
  if (reply.kind === "text" || reply.kind === "restored") toast(reply.text);
  if (reply.kind === "go" && pathOf(location.hash) === askedAt) follow(reply.place);
  return reply;
}

/** Null if it was not done. @param {Action} action */
export async function act(action, follow = goTo) {
  const key = JSON.stringify(action);
  if (unanswered.has(key)) return null;
  unanswered.add(key);
  const reply = await settle(call(action), follow);
  unanswered.delete(key);
  // A new tab starts with the profile that was last used.
  localStorage.setItem(PROFILE_KEY, String(profile));
  return reply;
}

/** Opens the analysis board. @param {StudySource} source @param {typeof goTo} follow @param {string} [pane] the one to show */
export async function analyse(source, follow = goTo, pane) {
  if (pane) sessionStorage.setItem("pane", pane);
  const askedAt = pathOf(location.hash);
  hideToast();
  const reply = await act({ do: "open_study", source }, follow);
  if (reply?.kind === "study" && pathOf(location.hash) === askedAt)
    follow({ at: "study", id: reply.id }, { at: reply.line });
  return reply;
}

/** Several files of plain text go as one. @param {File[]} files @param {(place: Place) => void} follow */
export function sendFiles(files, follow = goTo) {
  if (!files.length || profile === null) return;
  let [file] = files;
  if (files.length > 1) {
    if (!files.every(({ name }) => /\.(pgn|txt)$/i.test(name)))
      return toast("Only plain PGN files can be opened together. Open these one at a time.");
    file = new File(
      files.flatMap((one) => [one, "\n\n"]),
      `${file.name} and ${files.length - 1} more`,
    );
  }
  // The start of Lichess's file holds puzzles enough.
  if (/\.csv(\.\w+)?$/i.test(file.name)) file = new File([file.slice(0, PUZZLE_BYTES)], file.name);
  if (file.size <= MAX_UPLOAD_BYTES) settle(upload(profile, file), follow);
  else toast("A file may have at most 32 MB. The installed program's commands read files of any size.");
}

export function chooseFile() {
  choose(`${PGN_ENDINGS},.csv`, true);
}

/** @param {Color} side */
export function chooseRepertoire(side) {
  choose(PGN_ENDINGS, true, (place) =>
    place.at === "job" ? act({ do: "import_repertoire", upload: place.id, side }) : goTo(place),
  );
}

export function chooseBackup() {
  choose(".json");
}

/** @param {number} profile */
export async function saveBackup(profile) {
  const reply = await act({ do: "back_up", profile });
  if (reply?.kind === "backup") download(new Blob([reply.text], { type: "application/json" }), reply.name);
}

/** @param {string} accept the endings of the files to offer @param {(place: Place) => void} [follow] */
function choose(accept, multiple = false, follow) {
  const input = h("input", { type: "file", accept, multiple });
  input.onchange = () => sendFiles([...(input.files ?? [])], follow);
  input.click();
}

/** @param {Action} action @param {string} name */
export async function savePgn(action, name) {
  const reply = await act(action);
  if (reply?.kind !== "pgn") return;
  download(new Blob([reply.text], { type: "application/x-chess-pgn" }), `understudy-${name}.pgn`);
}

/** Saves one game as PGN, or else all of the profile's. @param {string} [game] */
export function exportGames(game) {
  return savePgn({ do: "export_games", games: game ? [game] : [] }, game ?? "games");
}

/** @param {string} study */
export function exportStudy(study) {
  return savePgn({ do: "export_study", study }, `study-${study}`);
}
