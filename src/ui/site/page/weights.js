// Fetches the module that holds the weights, behind a page that can be used meanwhile.

import { TASKS_BYTES } from "./sizes.js";
import { showStatus } from "./status.js";

const RETRY_MS = 3000;
/** From the cache it comes too quickly to be worth a word. */
const QUIET_MS = 400;

/** @param {HTMLProgressElement} bar */
async function download(bar) {
  const response = await fetch(new URL("tasks-module_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new TypeError(response.statusText);
  const [reader, bytes] = [response.body.getReader(), new Uint8Array(TASKS_BYTES)];
  for (let at = 0; at < TASKS_BYTES; bar.value = at) {
    const { value } = await reader.read();
    if (!value) throw new TypeError("cut off");
    bytes.set(value, at);
    at += value.length;
  }
  return WebAssembly.compile(bytes);
}

/** @returns {Promise<WebAssembly.Module>} */
async function load() {
  const bar = Object.assign(document.createElement("progress"), { max: TASKS_BYTES, value: 0 });
  bar.ariaLabel = "Loading";
  const timer = setTimeout(() => showStatus("loading", "The opponents are on their way…", bar), QUIET_MS);
  for (;;) {
    const module = await download(bar).catch(() => null);
    if (module) return (clearTimeout(timer), showStatus("loading"), module);
    showStatus("loading", "The opponents cannot be fetched. Trying again…", bar);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** It waits for `begin`, so that the gallery has the connection to itself. */
export function loadWeights() {
  let begin = () => {};
  const module = new Promise((resolve) => (begin = () => resolve(null))).then(load);
  return { module, begin };
}
