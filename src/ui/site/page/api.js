// The static site's transport. The application runs in a worker of one tab, and every tab speaks to
// it over a channel.

import { showStatus } from "./status.js";
import { CHANNEL, tabLock } from "./names.js";
import { hostWhenSeen } from "./hosting.js";
import { loadWeights } from "./weights.js";

/** How long the application may be away, as while it moves to another tab, before the page says so. */
const GRACE_MS = 3000;
const UNANSWERED = { refusal: "Understudy was started again before it had answered." };
const UNSUPPORTED = "Understudy needs a current browser, and an address that starts with https.";

const tab = crypto.getRandomValues(new Uint32Array(1))[0];
const channel = new BroadcastChannel(CHANNEL);
/** The run of the application that has greeted this tab, while it lasts. @type {number | undefined} */
let run;
/** @type {Focus | undefined} */
let focus;
/** @type {Map<number, { message: object, isSent: boolean, answer: (answer: Answer) => void }>} */
const waiting = new Map();
let [calls, hasWeights] = [0, false];

/**
 * Stays connected for as long as the page is open.
 * @param {(update: AppUpdate) => void} onUpdate the first of each connection has a view
 * @param {() => void} onLost
 */
export async function connect(onUpdate, onLost) {
  if (!navigator.locks) return showStatus("trouble", UNSUPPORTED);
  const offline = document.getElementById("offline");
  offline?.replaceChildren("Waiting for Understudy in another tab. If this lasts, close the other tabs.");
  // The application learns that this tab has gone by getting its lock.
  await new Promise((held) => navigator.locks.request(tabLock(tab), () => new Promise(() => held(null))));
  const weights = loadWeights();
  const isHosting = hostWhenSeen(weights.module);
  let timer = 0;
  const lose = () => {
    run = undefined;
    for (const [call, { isSent, answer }] of waiting) if (isSent) (waiting.delete(call), answer(UNANSWERED));
  };
  const expect = () => {
    clearTimeout(timer);
    timer = setTimeout(() => run === undefined && !document.hidden && !isHosting() && onLost(), GRACE_MS);
  };
  channel.onmessage = ({ data }) => {
    if (data.ended !== undefined && data.ended === run) return (lose(), expect());
    if (data.running !== undefined && data.running !== run) return (lose(), begin(data.running));
    if (data.to !== tab) return;
    const message = JSON.parse(data.text);
    if (message.update) return (onUpdate(message.update), weights.begin());
    const call = data.call ?? message.call;
    waiting.get(call)?.answer(message);
    waiting.delete(call);
  };
  document.addEventListener("visibilitychange", expect);
  channel.postMessage({ from: tab });
  expect();

  await weights.module;
  hasWeights = true;
  if (focus) setFocus(focus);
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/** @param {number} next */
function begin(next) {
  run = next;
  if (focus) setFocus(focus);
  sendCalls();
}

function sendCalls() {
  for (const one of waiting.values()) {
    if (run === undefined || one.isSent) continue;
    one.isSent = true;
    channel.postMessage({ from: tab, run, ...one.message });
  }
}

/** @param {Focus} next */
export function setFocus(next) {
  focus = next;
  // No clock may run while a character cannot think.
  const text = JSON.stringify({ focus: { ...next, is_visible: next.is_visible && hasWeights } });
  if (run !== undefined) channel.postMessage({ from: tab, run, text });
}

/** It waits for the application if that is away. @param {(call: number) => object} message @returns {Promise<Answer>} */
function ask(message) {
  // Once there is something to lose, the browser is asked not to clear it when space is short.
  if (++calls === 1) navigator.storage?.persist?.().catch(() => {});
  return new Promise((answer) => {
    waiting.set(calls, { message: message(calls), isSent: false, answer });
    sendCalls();
  });
}

/** The update that an action causes comes before its answer. @param {Action} action */
export function call(action) {
  return ask((call) => ({ text: JSON.stringify({ call, action }) }));
}

/** @param {number} profile @param {File} file @returns {Promise<Answer>} */
export async function upload(profile, file) {
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { refusal: `${file.name} could not be read.` };
  return ask((call) => ({ upload: { call, profile, name: file.name, bytes } }));
}

/** @param {string} job */
export async function reportAddress(job) {
  const board = `${location.origin}${location.pathname}#position?fen=`;
  const answer = await call({ do: "export_report", job, board });
  const text = "refusal" in answer ? answer.refusal : answer.reply.kind === "html" ? answer.reply.text : "";
  return URL.createObjectURL(new Blob([text], { type: "text/html;charset=utf-8" }));
}
