// The player's progress: rating, ladder, achievements, practice, jobs and the latest games.

import { cardAddress } from "./address.js";
import { lineChart } from "./chart.js";
import { buttons, card, crowns, emblem, h, icon, redraw } from "./dom.js";
import { gamesAddress } from "./filters.js";
import { gameLink } from "./games.js";
import { jobLink } from "./job.js";
import { act } from "./session.js";
import { trainButton } from "./train.js";

/** @param {RatingHistory} history */
function history({ rating, details, chart }) {
  const words = h("small", { class: "quiet" }, details);
  return h("div", {}, h("h3", {}, chart.title), h("b", {}, rating), words, lineChart(chart, gamesAddress));
}

/** @param {ProgressView} progress */
function rating({ histories, suggested }) {
  return [
    histories.length
      ? h("div", { class: "figures ratings" }, ...histories.map(history))
      : h(
          "p",
          { class: "quiet" },
          "Finish a game without help, or import your games, and your rating will be drawn here.",
        ),
    buttons(
      suggested
        ? h(
            "a",
            { class: "button", href: cardAddress(suggested.id) },
            `Try next: ${suggested.name} (${suggested.rating})`,
          )
        : h("a", { class: "button", href: "#cast" }, "Find an opponent"),
      h("a", { class: "button", href: "#tournaments" }, "Leaderboard"),
    ),
  ];
}

/** @param {ProgressView} progress */
function improve({ practice, has_games }) {
  return [
    h("p", {}, "The report says what to work on first, from the games that you play here or import."),
    buttons(
      has_games && h("a", { class: "button primary", href: "#report" }, "Your report"),
      h("a", { class: has_games ? "button" : "button primary", href: "#import" }, "Import games"),
      has_games && h("button", { onclick: () => act({ do: "clone_own" }) }, "Clone yourself"),
    ),
    h("h2", {}, "Training"),
    h("p", { class: "quiet" }, practice),
    buttons(trainButton("Start today's training", { kind: "today" })),
  ];
}

/** @param {Rung} rung */
function rung({ id, name, beaten_at: at, crowns: won }) {
  const state = h(
    "small",
    { class: "quiet" },
    at ? `beaten at ${at}` : won ? "beaten with help" : "not yet beaten",
  );
  const link = h("a", { href: cardAddress(id) }, emblem(id), h("strong", {}, name), state, crowns(won));
  return h("li", { class: (at !== null || won !== null) && "beaten" }, link);
}

/** @param {Achievement} achievement */
function badge({ title, task, is_earned }) {
  const detail = h(
    "small",
    { class: "quiet" },
    task,
    is_earned && h("span", { class: "unseen" }, ", earned"),
  );
  return h(
    "li",
    { class: is_earned && "earned" },
    icon("star"),
    h("span", {}, h("strong", {}, title), detail),
  );
}

/** @param {HTMLElement[]} links @param {string} otherwise */
function rows(links, otherwise) {
  if (!links.length) return h("p", { class: "quiet" }, otherwise);
  return h("ul", { class: "rows" }, ...links.map((link) => h("li", {}, link)));
}

/** @param {ProgressView} progress */
function content(progress) {
  const { standing, ladder, achievements, games, jobs } = progress;
  return [
    h("header", {}, h("div", {}, h("h1", {}, "Your progress"), h("p", { class: "quiet" }, standing))),
    h(
      "div",
      { class: "cards" },
      card("Rating", ...rating(progress)),
      card("What to work on", ...improve(progress)),
      card(
        "Latest games",
        rows(games.map(gameLink), "Each game that you play will be listed here."),
        games.length > 0 && buttons(h("a", { class: "button", href: "#games" }, "All your games")),
      ),
      card(
        "Reports and files",
        rows(jobs.map(jobLink), "Reports, files that you open and personalities made of them are kept here."),
      ),
      card("The ladder", h("ul", { class: "ladder" }, ...ladder.map(rung))),
      card("Achievements", h("ul", { class: "achievements" }, ...achievements.map(badge))),
    ),
  ];
}

/** @returns {Page<ProgressView>} */
export function progressPage() {
  const element = h("div", { class: "sheaf" });
  return {
    element,
    show(progress) {
      // A job's count is not shown here, and changes all the time.
      const jobs = progress.jobs.map(({ id, title, state }) => [id, title, state.kind]);
      redraw(element, { ...progress, jobs }, () => content(progress));
    },
  };
}
