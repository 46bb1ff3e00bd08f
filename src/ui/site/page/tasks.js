// A worker that runs one task after another.

import { download } from "./download.js";
import { initSync, run } from "./tasks-module.js";

addEventListener("message", async ({ data: { module, order, file, address, accept } }) => {
  if (module) return void initSync({ module });
  const got = address ? await download(address, accept) : undefined;
  const tell = (/** @type {string} */ product) => postMessage({ product });
  try {
    run(order, got?.body ?? file, got?.status, got?.problem, tell);
    postMessage({});
  } catch (error) {
    // A promise that fails would not tell the pool.
    reportError(error);
  }
});
