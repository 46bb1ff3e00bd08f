// Opens the page that the address names, and hands it the program's state.

import { listen, stopListening } from "./api.js";
import { byId, fill, write } from "./dom.js";
import { drillPage } from "./drill.js";
import { galleryPage } from "./gallery.js";
import { gamePage } from "./game.js";
import { applyPreferences, openSettings } from "./prefs.js";
import { progressPage } from "./progress.js";
import { chooseFile, sendFile, showJob } from "./upload.js";

/** @type {Map<string, (detail?: string) => Page>} */
const PAGES = new Map([
  ["cast", galleryPage],
  ["game", gamePage],
  ["drill", drillPage],
  ["progress", progressPage],
]);

/** @type {Page | undefined} */
let page;

let isAtBoard = false;

/** @param {State} state */
function update(state) {
  // A game that was left unfinished is taken up where it was.
  if (!page) return location.replace(state.game?.has_begun ? "#game" : "#cast");
  write(byId("notices"), state.notices.join(" "));
  byId("notices").hidden = !state.notices.length;
  page.update?.(state);
  showJob(state);
}

function connect() {
  listen(isAtBoard ? "board" : "away", update);
}

function route() {
  const [name, detail] = location.hash.slice(1).split("/");
  page?.close?.();
  page = PAGES.get(name)?.(detail && decodeURIComponent(detail));
  fill(byId("main"), page?.element);
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  isAtBoard = name === "game";
  scrollTo(0, 0);
  connect();
}

applyPreferences();
byId("import").onclick = chooseFile;
byId("settings").onclick = openSettings;
addEventListener("hashchange", route);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => (event.preventDefault(), sendFile(event.dataTransfer?.files[0])));
document.addEventListener("visibilitychange", () => (document.hidden ? stopListening() : connect()));
route();
