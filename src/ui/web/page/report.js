// The report on a selection of the profile's games. It fills in as they are reviewed.

import { addressOf } from "./address.js";
import { lineChart, sparkline } from "./chart.js";
import { buttons, counted, download, h, redraw, write } from "./dom.js";
import { currentFilter, filterForm, gamesAddress, reviewStatus } from "./filters.js";
import { diagram } from "./flat.js";
import { act } from "./session.js";

/** @param {Filter} games @returns {Filter} */
const narrowed = (games) => ({ ...currentFilter(), ...games });
/** @param {Filter} games */
const linkTo = (games) => gamesAddress(narrowed(games));

/** @param {ReportBar} bar @param {number} most the highest count of its table */
function picture(bar, most) {
  if ("line" in bar) return sparkline(bar.line);
  const element = h("span", { class: "bar", "aria-hidden": "true" });
  /** @param {"i" | "b"} tag @param {string} name @param {Partial<CSSStyleDeclaration>} style */
  const add = (tag, name, style) => Object.assign(element.appendChild(h(tag, { class: name })).style, style);
  if ("results" in bar) {
    ["won", "drawn", "lost"].forEach((name, index) => add("i", name, { flex: String(bar.results[index]) }));
  } else {
    const { count, usual, is_above_usual } = bar.frequency;
    add("i", is_above_usual ? "lost" : "count", { width: `${(100 * count) / most}%` });
    add("b", "usual", { left: `${(100 * usual) / most}%` });
  }
  return element;
}

/** @param {ReportSection} section */
function table({ headings, rows }) {
  const counts = rows.flatMap(({ bar }) =>
    bar && "frequency" in bar ? [bar.frequency.count, bar.frequency.usual] : [],
  );
  const lines = rows.map(({ cells: [name, ...cells], bar, games }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("a", { href: linkTo(games) }, name),
        bar && picture(bar, Math.max(1, ...counts)),
      ),
      ...cells.map((cell) => h("td", {}, cell)),
    ),
  );
  const head = h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text))));
  return [
    h("div", { class: "scroller" }, h("table", {}, head, h("tbody", {}, ...lines))),
    counts.length > 0 &&
      h("small", { class: "quiet" }, "Each bar is your count of mistakes, and its tick the usual one."),
  ];
}

/** @param {ReportExample} example */
function position({ id, ply, fen, color, arrows, played, explanation, game }) {
  const drawn = arrows.map(
    (squares, index) => /** @type {Arrow} */ ({ squares, tone: index < arrows.length - 1 ? "bad" : "good" }),
  );
  const href = id && addressOf({ at: "game", id }, { at: String(ply + 1) });
  return [
    h("a", { href, "aria-label": `${played} in ${game}` }, diagram(fen, color, drawn)),
    h(
      "div",
      {},
      h("p", {}, h("strong", {}, played), ` ${explanation}`),
      h("small", { class: "quiet" }, game),
    ),
  ];
}

/** @param {ReportFigure} figure */
function figure({ heading, sentences, example, games, practice }) {
  const onclick = () => act({ do: "train", subject: { kind: "finding", filter: narrowed(games) } });
  return h(
    "article",
    {},
    h("h3", {}, heading),
    ...sentences.map((text) => h("p", {}, text)),
    buttons(
      practice && h("button", { class: "primary", onclick }, practice),
      h("a", { class: "button", href: linkTo(games) }, "The games"),
    ),
    example && h("div", { class: "example" }, ...position(example)),
  );
}

/** @param {ReportSection} part */
function section(part) {
  const { title, sentences, charts, rows, figures } = part;
  const drawn = charts.map((chart) => h("div", {}, h("h3", {}, chart.title), lineChart(chart, linkTo)));
  return h(
    "section",
    { class: "card" },
    h("h2", {}, title),
    ...sentences.map((text) => h("p", {}, text)),
    charts.length > 0 && h("div", { class: "figures" }, ...drawn),
    ...(rows.length ? table(part) : []),
    figures.length > 0 && h("div", { class: "figures" }, ...figures.map(figure)),
  );
}

async function save() {
  const reply = await act({ do: "export_selection", filter: currentFilter() });
  if (reply?.kind === "html") download(new Blob([reply.text], { type: "text/html" }), "report.html");
}

/** What stands in the place of a report that is not there. @param {ReportView} view */
function absence({ games, problem, reviews }) {
  if (problem) return "";
  if (games)
    return reviews.is_paused ? "The report needs a game that is reviewed." : "The report is being made…";
  return Object.keys(currentFilter()).length
    ? "None of your own games fits that."
    : "A report needs games of yours. Import some, or finish one against a character.";
}

/** @returns {Page<ReportView>} */
export function reportPage() {
  const [form, status] = [filterForm("report"), reviewStatus()];
  const [title, introduction, body] = [h("h1"), h("p", { class: "quiet" }), h("div", { class: "report" })];
  const [list, saving] = [h("a", { class: "button" }, "The games"), h("button", { onclick: save }, "Save")];
  const more = h("a", { class: "button", href: "#import" }, "Import games");
  const header = h("header", {}, h("div", {}, title, introduction), buttons(list, saving, more));
  return {
    element: h("div", { class: "sheaf reports" }, header, form.element, status.element, body),
    show(view) {
      const { sheet, games, most_games: most } = view;
      const limit = games > most ? ` It covers at most the latest ${most} of ${counted(games, "game")}.` : "";
      write(title, sheet?.title ?? "Report on your games");
      write(introduction, sheet ? sheet.introduction + limit : absence(view));
      [list.hidden, saving.hidden, list.href] = [!games, !sheet, gamesAddress(currentFilter())];
      form.show(view);
      status.show(view.reviews);
      redraw(body, [sheet, currentFilter()], () =>
        sheet ? [...sheet.sections.map(section), h("small", { class: "quiet" }, sheet.key)] : [],
      );
    },
    isDrawn: () => body.hasChildNodes(),
    close: form.close,
  };
}
