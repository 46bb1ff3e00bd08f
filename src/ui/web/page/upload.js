// A PGN file from the player, and the long jobs: learning, reporting, and finding exercises.

import { act, call } from "./api.js";
import { counted, dialog, fill, h, toast } from "./dom.js";

const MAX_BYTES = 32 << 20;

/** The dialog of the job that this tab has asked for. @type {{ box: HTMLDialogElement, body: HTMLElement, shown: string } | null} */
let open = null;
/** @type {State | undefined} */
let latest;

/** @param {string} title @param {() => Promise<boolean>} start */
async function run(title, start) {
  const body = h("div", { class: "job" }, h("progress", { "aria-label": "Starting" }));
  const previous = open?.box;
  open = null;
  previous?.close();
  const box = dialog(title, body);
  const isStarted = await start();
  if (!isStarted || !box.open) return (box.close(), isStarted && act("cancel"));
  const own = (open = { box, body, shown: "" });
  box.addEventListener("close", () => {
    if (open !== own) return;
    open = null;
    act("cancel");
  });
  // The state may have come before the answer.
  if (latest) showJob(latest);
}

/** @param {string} title @param {string} verb @param {object} details */
export function startJob(title, verb, details = {}) {
  return run(title, () => ((latest = undefined), act(verb, details)));
}

/** @param {File | undefined} file */
export function sendFile(file) {
  if (!file) return;
  if (file.size > MAX_BYTES)
    return toast("A file may have at most 32 MB. The commands read files of any size.");
  run(
    file.name,
    async () => ((latest = undefined), (await call("upload", { method: "POST", body: file })) !== undefined),
  );
}

export function chooseFile() {
  const input = h("input", { type: "file", accept: ".pgn,.txt,.zst,.gz,.bz2,.xz,.zip" });
  input.onchange = () => sendFile(input.files?.[0]);
  input.click();
}

/** What can be done with a file. @param {Upload} upload */
function offers({ count, players, games }) {
  const player = h("input", { list: "players", value: players[0]?.[0], autocomplete: "off", maxlength: 200 });
  const names = h(
    "datalist",
    { id: "players" },
    ...players.map(([name, played]) => h("option", { value: name }, counted(played, "game"))),
  );
  const game = h(
    "select",
    {},
    ...games.map((label, index) => h("option", { value: index + 1 }, `${index + 1}. ${label}`)),
  );
  /** @param {string} label @param {string} title @param {string} verb @param {() => object} details */
  const button = (label, title, verb, details) =>
    h("button", { onclick: () => startJob(title, verb, details()) }, label);
  return [
    h("p", {}, `This file holds ${counted(count, "game")}.`),
    h("label", { class: "field" }, h("strong", {}, "Player"), player, names),
    h(
      "div",
      { class: "buttons" },
      button("Make a personality", "A new personality", "learn", () => ({ player: player.value })),
      button("Get a report", "Report", "report", () => ({ player: player.value })),
    ),
    h(
      "label",
      { class: "field" },
      h("strong", {}, count > games.length ? `Game, of the first ${games.length}` : "Game"),
      game,
    ),
    h(
      "div",
      { class: "buttons" },
      button("Review this game", "Review", "review", () => ({ number: Number(game.value) })),
    ),
  ];
}

/** @param {Job} job @param {Upload | null} upload @param {(place: string) => void} go */
function content(job, upload, go) {
  const close = () => open?.box.close();
  switch (job.state) {
    case "running":
      return [
        h("p", { role: "status" }),
        h("progress", { "aria-label": "Progress" }),
        h("div", { class: "buttons" }, h("button", { onclick: close }, "Cancel")),
      ];
    case "failed":
      return [
        h("p", { role: "alert" }, job.text),
        h("div", { class: "buttons" }, h("button", { onclick: close }, "All right")),
      ];
    case "uploaded":
      return upload ? offers(upload) : [];
    case "learned":
      return [
        h("p", {}, job.text),
        h(
          "div",
          { class: "buttons" },
          h(
            "button",
            { class: "primary", onclick: () => go(`cast/${encodeURIComponent(job.id)}`) },
            "Meet them",
          ),
        ),
      ];
    case "reported": {
      const practise = async () => (await act("practise_report")) && go("drill");
      const links = [
        h("a", { class: "button primary", href: "report.html", target: "_blank" }, "Open the report"),
        h("a", { class: "button", href: "report.html", download: "report.html" }, "Save it"),
      ];
      return [
        h("p", {}, job.text),
        h(
          "div",
          { class: "buttons" },
          ...links,
          job.puzzles > 0 &&
            h("button", { onclick: practise }, `Practise ${counted(job.puzzles, "mistake")}`),
        ),
      ];
    }
    default:
      go(job.state);
      return [];
  }
}

/** @param {State} state */
export function showJob(state) {
  latest = state;
  const { job } = state;
  if (!open || !job) return;
  const own = open;
  if (own.shown !== job.state) {
    own.shown = job.state;
    fill(own.body, ...content(job, state.upload, (place) => (own.box.close(), (location.hash = place))));
    /** @type {HTMLElement | null} */ (own.body.querySelector("input, button, a"))?.focus();
  }
  const [text, bar] = [own.body.querySelector("p"), own.body.querySelector("progress")];
  if (job.state !== "running" || !text || !bar) return;
  fill(text, job.total ? `${job.stage}: ${job.done} of ${job.total}` : `${job.stage}…`);
  if (job.total) bar.value = job.done / job.total;
}
