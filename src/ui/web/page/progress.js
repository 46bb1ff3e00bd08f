// The player's progress: rating, ladder, achievements, practice and past games.

import { act, call } from "./api.js";
import { counted, emblem, fill, h, icon, svg } from "./dom.js";
import { startJob } from "./upload.js";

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

/** @param {Progress} progress */
function practice({ practice: queue, games }) {
  const waiting = queue && [
    `${counted(queue.due, "position")} due, and ${queue.learned} learned.`,
    queue.new_games > 0 && `${counted(queue.new_games, "game")} to look through for more.`,
    queue.outlook,
  ];
  return [
    h("p", {}, "The mistakes from your games become exercises. Those that you fail come back on later days."),
    h("p", { class: "quiet" }, (waiting ?? []).filter(Boolean).join(" ")),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary", onclick: () => startJob("Practice", "practise") }, "Practise"),
      h(
        "button",
        { disabled: !games.length, onclick: () => startJob("Your report", "report", { player: null }) },
        "Report on my games",
      ),
    ),
  ];
}

/** @param {Progress["games"][number]} game */
function pastGame(game) {
  const onclick = async () => (await act("open", { id: game.id })) && (location.hash = "game");
  const details = [`as ${game.color}`, game.date, !game.rated && "unrated"].filter(Boolean).join(", ");
  const opponent = h(
    "span",
    {},
    h("strong", {}, `${game.opponent} (${game.rating ?? "full strength"})`),
    h("small", { class: "quiet" }, details),
  );
  return h(
    "li",
    {},
    h(
      "button",
      { onclick },
      emblem(game.opponent),
      opponent,
      h("b", { class: `result ${game.result}` }, game.result),
    ),
  );
}

/** @returns {Page} */
export function progressPage() {
  const element = h("div", { class: "sheaf" });
  /** @param {string} title @param {(HTMLElement | SVGElement)[]} content */
  const card = (title, ...content) => h("section", { class: "card" }, h("h2", {}, title), ...content);
  call("progress").then((/** @type {Progress | undefined} */ progress) => {
    if (!progress) return;
    const rungs = progress.ladder.map(({ name, beaten_at: at }) =>
      h(
        "li",
        { class: at ? "beaten" : "" },
        h(
          "a",
          { href: `#cast/${name.toLowerCase()}` },
          emblem(name),
          h("strong", {}, name),
          h("small", { class: "quiet" }, at ? `beaten at ${at}` : "unbeaten"),
        ),
      ),
    );
    const badges = progress.achievements.map(({ title, task, is_earned }) =>
      h(
        "li",
        { class: is_earned ? "earned" : "" },
        icon("star"),
        h(
          "span",
          {},
          h("strong", {}, title),
          h("small", { class: "quiet" }, task, is_earned && h("span", { class: "unseen" }, ", earned")),
        ),
      ),
    );
    fill(
      element,
      h(
        "header",
        {},
        h("div", {}, h("h1", {}, "Your progress"), h("p", { class: "quiet" }, progress.standing)),
      ),
      h(
        "div",
        { class: "cards" },
        card(
          "Rating",
          progress.ratings.length > 1
            ? ratingChart(progress.ratings)
            : h("p", { class: "quiet" }, "Finish a game without help, and your rating will be drawn here."),
        ),
        card("Practice", ...practice(progress)),
        card("The ladder", h("ul", { class: "ladder" }, ...rungs)),
        card("Achievements", h("ul", { class: "achievements" }, ...badges)),
      ),
      card(
        "Past games",
        progress.games.length
          ? h("ul", { class: "past" }, ...progress.games.map(pastGame))
          : h(
              "p",
              { class: "quiet" },
              "Each game that you finish against a personality will be listed here.",
            ),
      ),
    );
  });
  return { element };
}
