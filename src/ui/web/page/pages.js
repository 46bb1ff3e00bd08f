// The pages other than the gallery, which does not wait for them.

import { h } from "./dom.js";
import { drillPage } from "./drill.js";
import { gamePage } from "./game.js";
import { gamesPage } from "./games.js";
import { jobPage } from "./job.js";
import { progressPage } from "./progress.js";
import { repertoirePage } from "./repertoire.js";
import { reportPage } from "./report.js";
import { studiesPage } from "./studies.js";
import { studyPage } from "./study.js";
import { tournamentPage } from "./tournament.js";
import { tournamentsPage } from "./tournaments.js";
import { trainPage } from "./train.js";

/** @param {string} name */
function loadStyles(name) {
  return new Promise((onload, onerror) => {
    const href = new URL(name, import.meta.url).href;
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}

await Promise.all(["study.css", "library.css", "train.css", "tournaments.css"].map(loadStyles));

/** @type {Omit<Pages, "home" | "cast" | "missing">} */
export const LATER_PAGES = {
  game: gamePage,
  games: gamesPage,
  report: reportPage,
  studies: studiesPage,
  study: studyPage,
  train: trainPage,
  repertoire: repertoirePage,
  progress: progressPage,
  drill: drillPage,
  job: jobPage,
  tournaments: tournamentsPage,
  tournament: tournamentPage,
};
