// The worker that runs the application. It carries messages to and from the tabs, and hands out tasks.

import { CHANNEL, HOME, tabLock } from "./names.js";
import { Pool } from "./pool.js";
import start, { Application } from "./session-module.js";

const run = crypto.getRandomValues(new Uint32Array(1))[0];
const channel = new BroadcastChannel(CHANNEL);
/** @type {Set<number>} */
const tabs = new Set();
/** @type {Application | undefined} */
let application;
let [timer, isHidden, isForgetful] = [0, false, false];

const pool = new Pool(
  (number, product) => step((application) => application.accept(number, product)),
  (number) => step((application) => application.fail(number)),
);

/** The one loop: gives the application something, and sends out all that follows. @param {(application: Application) => { to: number, text: string, call?: number } | void} give */
function step(give) {
  if (!application) return;
  const answer = give(application);
  for (const work of application.take_work()) {
    const { number, order, file, address, accept, is_long, is_urgent } = work;
    work.free();
    pool.add({ number, order, file, address, accept, isLong: is_long, isUrgent: is_urgent });
  }
  for (const number of application.take_stopped()) pool.stop(number);
  for (const to of tabs) {
    const text = application.update(to);
    if (text) channel.postMessage({ to, text });
  }
  if (answer) channel.postMessage(answer);
  clearTimeout(timer);
  const timeout = application.timeout();
  if (timeout !== undefined) timer = setTimeout(() => step((application) => application.tick()), timeout + 1);
  if (isHidden && !isForgetful && application.is_at_rest()) end();
}

/** @param {string} [failure] */
function end(failure) {
  const ended = application;
  application = undefined;
  if (!failure) for (const tab of tabs) ended?.leave(tab);
  channel.postMessage({ ended: run });
  postMessage({ isEnded: true, failure });
}

/** @param {MessageEvent} event */
function hear({ data: { from, run: meant, text, upload } }) {
  if (from === undefined) return;
  if (meant !== run) return channel.postMessage({ running: run });
  if (!tabs.has(from)) {
    tabs.add(from);
    navigator.locks.request(tabLock(from), () => {
      tabs.delete(from);
      step((application) => application.leave(from));
    });
  }
  step((application) => {
    if (upload) {
      const { call, profile, name, bytes } = upload;
      // No tab has the number 0, but by the rarest chance.
      return { to: from, call, text: application.upload(0, profile, name, new Uint8Array(bytes)) };
    }
    const answer = application.receive(from, text);
    return answer ? { to: from, text: answer } : undefined;
  });
}

addEventListener("message", ({ data }) => {
  if (data.module) return pool.begin(data.module);
  isHidden = data.isHidden;
  step(() => {});
});

async function open() {
  await start();
  isForgetful = !(await navigator.storage?.getDirectory?.().catch(() => null));
  application = await Application.open(isForgetful ? undefined : encodeURIComponent(HOME));
  channel.onmessage = hear;
  channel.postMessage({ running: run });
  postMessage({ isForgetful });
  step(() => {});
}

open().catch((error) => end(error.message));
