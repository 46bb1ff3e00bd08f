// What every page has: the navigation, the jobs under way, the profile, and notices.

import { addressOf } from "./address.js";
import { byId, h, redraw, write } from "./dom.js";
import { act, chooseFile } from "./session.js";
import { openSettings } from "./settings.js";

/** The link of the navigation that each place lies under. */
const SECTIONS = {
  home: "",
  cast: "#cast",
  game: "#games",
  games: "#games",
  report: "#progress",
  studies: "#studies",
  study: "#studies",
  progress: "#progress",
  train: "#train",
  repertoire: "#train",
  drill: "#train",
  job: "#progress",
  tournaments: "#cast",
  tournament: "#cast",
};

/** @param {Place} place */
export function markPlace(place) {
  for (const link of document.querySelectorAll(".masthead nav a"))
    link.ariaCurrent = link.getAttribute("href") === SECTIONS[place.at] ? "true" : null;
}

/** For the tab and the history. @param {AppPage} page */
function titleOf(page) {
  if (page.kind === "game") return `${page.players.white.name} v ${page.players.black.name}`;
  if (page.kind === "job" || page.kind === "study") return page.title;
  if (page.kind === "drill") return page.heading;
  if (page.kind === "tournament") return page.row.title;
  return {
    home: "",
    cast: "",
    games: "Games",
    report: "Report",
    train: "Training",
    repertoire: "Repertoire",
    studies: "Analysis",
    progress: "Progress",
    tournaments: "Tournaments",
    missing: "",
  }[page.kind];
}

/** @param {JobView[]} jobs */
function showRunning(jobs) {
  const link = byId("running");
  link.hidden = !jobs.length;
  if (!jobs.length) return;
  const [{ id, title, state }] = jobs;
  const label = jobs.length > 1 ? `${jobs.length} under way` : title;
  link.setAttribute("href", addressOf(jobs.length > 1 ? { at: "progress" } : { at: "job", id }));
  link.title = link.ariaLabel = jobs.length > 1 ? label : `Under way: ${title}`;
  write(byId("running-title"), label);
  const share = state.kind === "running" && state.total ? state.done / state.total : 0;
  byId("running-share").style.strokeDasharray = `${Math.max(share, 0.05)} 1`;
}

/** @param {SharedGame} game */
function sharedBanner({ id, text, is_own, can_join }) {
  const link = h(
    "a",
    { class: "button", href: addressOf({ at: "game", id }) },
    is_own ? "Go there" : "Watch",
  );
  const join = h("button", { class: "primary", onclick: () => act({ do: "join", game: id }) }, "Accept");
  return h("div", { class: "banner invitation" }, h("p", {}, text), can_join ? join : link);
}

/** @param {AppView} view */
export function showMasthead({ page, running, profile, profiles, notices, shared, is_remote }) {
  // Nothing may move the board of a game that is being played.
  const banners = page.kind === "game" && !page.is_over && page.has_begun ? [] : shared;
  redraw(byId("shared"), banners, () => banners.map(sharedBanner));
  document.title = [titleOf(page), "Understudy"].filter(Boolean).join(" · ");
  showRunning(running);
  byId("profile").hidden = profiles.length < 2 && !is_remote;
  write(byId("profile"), profiles.find(({ id }) => id === profile)?.name ?? "");
  byId("notices").hidden = !notices.length;
  write(byId("notices-text"), notices.join(" "));
}

byId("import").onclick = chooseFile;
byId("settings").onclick = openSettings;
byId("dismiss").onclick = () => act({ do: "dismiss_notices" });
