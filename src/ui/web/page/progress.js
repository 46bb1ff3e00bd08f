// The player's progress: rating, ladder, achievements, practice, jobs and the latest games.

import { addressOf, cardAddress } from "./address.js";
import { buttons, emblem, h, icon, redraw, svg } from "./dom.js";
import { gameLink } from "./games.js";
import { act } from "./session.js";

/** @type {Record<JobState["kind"], string>} */
const JOB_STATES = {
  running: "Under way",
  stopped: "Stopped",
  failed: "Failed",
  uploaded: "File",
  learned: "Personality",
  reported: "Report",
  ready: "Ready",
};

/** @param {number[]} ratings */
function ratingChart(ratings) {
  const [low, high] = [
    100 * Math.floor(Math.min(...ratings) / 100 - 0.2),
    100 * Math.ceil(Math.max(...ratings) / 100 + 0.2),
  ];
  /** @param {number} rating */
  const y = (rating) => 140 - (130 * (rating - low)) / (high - low);
  const points = ratings.map((rating, game) => [44 + (426 * game) / (ratings.length - 1), y(rating)]);
  const rules = [low, (low + high) / 2, high].flatMap((rating) => [
    svg("path", { d: `M44 ${y(rating)}H470` }),
    svg("text", { x: 38, y: y(rating) + 4 }, rating),
  ]);
  const [cx, cy] = points[points.length - 1];
  const label = `Your rating has gone from ${ratings[0]} to ${ratings.at(-1)}`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 480 150", role: "img", "aria-label": label },
    ...rules,
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx, cy, r: 4.5 }),
  );
}

/** @param {ProgressView} progress */
function rating({ ratings, suggested: { id, name, rating } }) {
  return [
    ratings.length > 1
      ? ratingChart(ratings)
      : h("p", { class: "quiet" }, "Finish a game without help, and your rating will be drawn here."),
    buttons(h("a", { class: "button", href: cardAddress(id) }, `Try next: ${name} (${rating})`)),
  ];
}

/** @param {ProgressView} progress */
function practice({ practice, has_games }) {
  const report = () => act({ do: "report_own_games" });
  return [
    h("p", {}, "The mistakes from your games become exercises. Those that you fail come back on later days."),
    h("p", { class: "quiet" }, practice),
    buttons(
      h("button", { class: "primary", onclick: () => act({ do: "practise" }) }, "Practise"),
      h("button", { disabled: !has_games, onclick: report }, "Report on my games"),
    ),
    !has_games && h("p", { class: "quiet" }, "A report needs a finished game against a character."),
  ];
}

/** @param {Rung} rung */
function rung({ id, name, beaten_at: at }) {
  const state = h("small", { class: "quiet" }, at ? `beaten at ${at}` : "unbeaten");
  const link = h("a", { href: cardAddress(id) }, emblem(id), h("strong", {}, name), state);
  return h("li", { class: at !== null && "beaten" }, link);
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

/** @param {JobView} job */
function jobLink({ id, title, date, state }) {
  return h(
    "a",
    { class: "row", href: addressOf({ at: "job", id }) },
    h("span", {}, h("strong", {}, title), h("small", { class: "quiet" }, date)),
    h("b", { class: state.kind === "running" ? "pill primary" : "pill" }, JOB_STATES[state.kind]),
  );
}

/** @param {string} title @param {import("./dom.js").Child[]} content */
function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), ...content);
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
      card("Practice", ...practice(progress)),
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
