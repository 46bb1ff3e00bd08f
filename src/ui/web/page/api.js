// Speaks to the program. Every address is relative, so each call carries the token.

import { byId, toast } from "./dom.js";

/** @type {EventSource | undefined} */
let source;

/**
 * Hears of every change of state, in place of the last listener.
 * @param {"board" | "away"} place the game runs only while a page is at the board
 * @param {(state: State) => void} listener
 */
export function listen(place, listener) {
  source?.close();
  const own = (source = new EventSource(`events/${place}`));
  own.onmessage = (event) => {
    byId("gone").hidden = true;
    listener(JSON.parse(event.data));
  };
  own.onerror = () => {
    // A program that starts again has another token, so there is nothing to wait for.
    own.close();
    byId("gone").hidden = false;
  };
}

/** A browser allows only a few connections to one host, so a tab that is out of sight gives its own up. */
export function stopListening() {
  source?.close();
}

/** `undefined` if it fails, which has then been shown. @param {string} path @param {RequestInit} [options] */
export async function call(path, options) {
  try {
    const response = await fetch(path, options);
    if (response.ok) return await response.json();
    toast(await response.text());
  } catch {
    byId("gone").hidden = false;
  }
  return undefined;
}

/** Whether it was done. A refusal has been shown. @param {string} verb @param {object} details */
export async function act(verb, details = {}) {
  const body = JSON.stringify({ do: verb, ...details });
  const refusal = await call("act", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  });
  if (refusal) toast(refusal);
  return refusal === null;
}
