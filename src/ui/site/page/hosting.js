// One tab at a time runs the application, since only one worker can hold its files. A phone freezes
// the tabs that are out of sight, so such a tab lets go as soon as nothing is under way.

import { HOME } from "./names.js";
import { showStatus } from "./status.js";

/** The files of a worker that has ended come free a moment after it. */
const [TRIES, RETRY_MS] = [20, 150];
const FORGETFUL =
  "This browser lets Understudy keep nothing, as in a private window. Your games last until you close it.";

/** Resolves once it has ended, with the reason if it failed. @param {Promise<WebAssembly.Module>} weights */
function runApplication(weights) {
  const worker = new Worker(new URL("application.js", import.meta.url), { type: "module" });
  const tellSight = () => worker.postMessage({ isHidden: document.hidden });
  document.addEventListener("visibilitychange", tellSight);
  tellSight();
  weights.then((module) => worker.postMessage({ module }));
  return new Promise((/** @type {(failure?: string) => void} */ resolve) => {
    worker.onerror = (event) => resolve(event.message || "Its files could not be fetched.");
    worker.onmessage = ({ data }) => {
      if (data.isEnded) resolve(data.failure);
      else showStatus("trouble", ...(data.isForgetful ? [FORGETFUL] : []));
    };
  }).finally(() => {
    worker.terminate();
    document.removeEventListener("visibilitychange", tellSight);
  });
}

/** @param {Promise<WebAssembly.Module>} weights */
async function host(weights) {
  for (let tries = 1; !document.hidden; tries++) {
    const failure = await runApplication(weights);
    if (!failure) return;
    if (tries === TRIES) {
      showStatus("trouble", `Understudy cannot start. ${failure}`);
      return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Returns a way to ask whether this tab is the one. @param {Promise<WebAssembly.Module>} weights */
export function hostWhenSeen(weights) {
  let [isAsking, isHosting] = [false, false];
  const ask = async () => {
    if (isAsking || document.hidden) return;
    isAsking = true;
    await navigator.locks.request(HOME, () => ((isHosting = true), host(weights)));
    isAsking = isHosting = false;
    ask();
  };
  document.addEventListener("visibilitychange", ask);
  ask();
  return () => isHosting;
}
