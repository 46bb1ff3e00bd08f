// The page of a job: reading a file, importing, learning, reporting, or finding exercises. Leaving it stops nothing.

import { addressOf, cardAddress, redirectTo } from "./address.js";
import { reportAddress } from "./api.js";
import { confirmThen } from "./dialogs.js";
import { buttons, counted, download, field, h, redraw, write } from "./dom.js";
import { planContent, scoutedContent } from "./plan.js";
import { act } from "./session.js";

/** @typedef {Extract<JobState, { kind: "uploaded" }>} Uploaded */

/** @type {Record<JobState["kind"], string>} */
const JOB_STATES = {
  running: "Under way",
  stopped: "Stopped",
  failed: "Failed",
  uploaded: "File",
  learned: "Personality",
  reported: "Report",
  imported: "Import",
  scouted: "Games",
  prepared: "Plan",
  stocked: "Puzzles",
  ready: "Ready",
};

/** @param {JobView} job */
export function jobLink({ id, title, date, state }) {
  return h(
    "a",
    { class: "row", href: addressOf({ at: "job", id }) },
    h("span", {}, h("strong", {}, title), h("small", { class: "quiet" }, date)),
    h("b", { class: state.kind === "running" ? "pill primary" : "pill" }, JOB_STATES[state.kind]),
  );
}

/** Chooses one of a file's players. @param {Uploaded} uploaded */
function playerChooser({ count, players }) {
  const options = players.map(([name, games]) =>
    h("option", { value: name }, `${name} (${counted(games, "game")})`),
  );
  const isCutShort = players.reduce((sum, [, games]) => sum + games, 0) < 2 * count;
  const select = h("select", {}, ...options, isCutShort && h("option", { value: "" }, "Someone else…"));
  const input = h("input", { autocomplete: "off" });
  const typed = field("Their name, as in the file", input);
  const refresh = () => (typed.hidden = select.value !== "");
  select.onchange = refresh;
  refresh();
  return { fields: [field("Player", select), typed], name: () => select.value || input.value };
}

/** What can be done with a file. @param {string} upload @param {Uploaded} uploaded */
function offers(upload, uploaded) {
  const [{ count, games }, player] = [uploaded, playerChooser(uploaded)];
  const options = games.map((label, index) => h("option", { value: index + 1 }, `${index + 1}. ${label}`));
  const game = h("select", {}, ...options);
  /** @param {Color} side @param {string} label */
  const adopt = (side, label) =>
    h("button", { onclick: () => act({ do: "import_repertoire", upload, side }) }, label);
  const review = () =>
    act({ do: "open_uploaded", upload, number: Number(game.value), player: player.name() });
  return [
    h("p", {}, `This file holds ${counted(count, "game")}.`),
    ...player.fields,
    buttons(
      h(
        "button",
        { class: "primary", onclick: () => act({ do: "import", upload, player: player.name() }) },
        "Import as my games",
      ),
      h(
        "button",
        { onclick: () => act({ do: "learn", upload, player: player.name() }) },
        "Make a personality",
      ),
      h("button", { onclick: () => act({ do: "report", upload, player: player.name() }) }, "Get a report"),
      h(
        "button",
        { onclick: () => act({ do: "scout", upload, player: player.name() }) },
        "Prepare against them",
      ),
    ),
    field(count > games.length ? `Game, of the first ${games.length}` : "Game", game),
    buttons(h("button", { onclick: review }, "Review this game")),
    h("strong", {}, "Or add its lines to your repertoire"),
    buttons(adopt("white", "As White"), adopt("black", "As Black")),
  ];
}

/** @param {string} job */
async function saveReport(job) {
  const reply = await act({ do: "export_report", job, board: null });
  if (reply?.kind === "html") download(new Blob([reply.text], { type: "text/html" }), "report.html");
}

/** @param {JobView} job */
async function remove({ id, upload }) {
  const here = location.hash;
  if ((await act({ do: "remove_job", job: id })) && location.hash === here)
    redirectTo(upload ? { at: "job", id: upload } : { at: "progress" });
}

/** @param {JobView} job @param {HTMLElement[]} progress */
function content(job, progress) {
  const { id, state, upload } = job;
  /** @param {boolean} isPrimary */
  const toFile = (isPrimary) =>
    upload &&
    h(
      "a",
      { class: isPrimary ? "button primary" : "button", href: addressOf({ at: "job", id: upload }) },
      "Back to the file",
    );
  switch (state.kind) {
    case "running":
      return [
        ...progress,
        h("p", { class: "quiet" }, "You can leave this page. The work goes on, and its result is kept."),
        buttons(h("button", { onclick: () => remove(job) }, "Cancel")),
      ];
    case "stopped": {
      const restart = () => act({ do: "restart_job", job: id }, redirectTo);
      return [
        h("p", {}, "Understudy was stopped before this was done."),
        buttons(h("button", { class: "primary", onclick: restart }, "Start again"), toFile(false)),
      ];
    }
    case "failed": {
      const back = toFile(true) || h("a", { class: "button", href: "#progress" }, "Back to your progress");
      return [h("p", { role: "alert" }, state.text), buttons(back)];
    }
    case "uploaded":
      return offers(id, state);
    case "learned": {
      const meet = h("a", { class: "button primary", href: cardAddress(state.character) }, "Meet them");
      return [h("p", { role: "status" }, state.text), buttons(meet, toFile(false))];
    }
    case "reported": {
      const onclick = () => act({ do: "practise_report", job: id });
      const open = h("a", { class: "button primary", target: "_blank" }, "Open the report");
      reportAddress(id).then((href) => (open.href = href));
      return [
        h("p", { role: "status" }, state.text),
        buttons(
          open,
          h("button", { onclick: () => saveReport(id) }, "Save it"),
          state.puzzles > 0 && h("button", { onclick }, `Practise ${counted(state.puzzles, "mistake")}`),
          toFile(false),
        ),
      ];
    }
    case "imported": {
      const again = () => act({ do: "restart_job", job: id }, redirectTo);
      const hasGames = !state.problem || state.tally.added > 0;
      return [
        state.problem && h("p", { role: "alert" }, state.problem),
        state.text && h("p", { role: "status" }, state.text),
        buttons(
          state.problem && h("button", { class: "primary", onclick: again }, "Try again"),
          hasGames &&
            h("a", { class: state.problem ? "button" : "button primary", href: "#report" }, "Your report"),
          h(
            "a",
            { class: "button", href: hasGames ? "#games" : "#import" },
            hasGames ? "Your games" : "Another name",
          ),
        ),
      ];
    }
    case "scouted":
      return scoutedContent(id, state);
    case "prepared":
      return job.plan ? planContent(id, job.plan) : [];
    case "stocked":
      return [
        h("p", { role: "status" }, state.text),
        buttons(h("a", { class: "button primary", href: "#train" }, "On to training")),
      ];
    case "ready":
      return [];
  }
}

/** @param {JobView} job */
function header(job) {
  const detail = "It leaves the list. Any personality, game or practice that came of it stays.";
  const onclick = () => confirmThen(`Remove ${job.title}?`, detail, "Remove", () => remove(job));
  return h(
    "header",
    {},
    h("div", {}, h("h1", {}, job.title), h("p", { class: "quiet" }, job.date)),
    !["running", "imported"].includes(job.state.kind) && h("button", { onclick }, "Remove"),
  );
}

/** @returns {Page<JobView>} */
export function jobPage() {
  const element = h("div", { class: "sheaf narrow" });
  const [stage, bar] = [h("p"), h("progress", { "aria-label": "Progress" })];
  return {
    element,
    show(job) {
      const { state } = job;
      if (state.kind === "ready") return redirectTo(state.place);
      redraw(element, [job.title, job.upload, state.kind === "running" || state], () => [
        header(job),
        h("section", { class: "card job" }, ...content(job, [stage, bar])),
      ]);
      if (state.kind !== "running") return;
      const count = state.total
        ? `: ${state.done} of ${state.total}`
        : state.done
          ? `: ${state.done} so far`
          : "…";
      write(stage, state.stage + count);
      if (state.total) bar.value = state.done / state.total;
      else bar.removeAttribute("value");
    },
  };
}
