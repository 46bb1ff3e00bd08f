// A worker that runs one task after another.

import { initSync, run } from "./tasks-module.js";

addEventListener("message", ({ data: { module, order, file } }) => {
  if (module) return void initSync({ module });
  run(order, file, (/** @type {string} */ product) => postMessage({ product }));
  postMessage({});
});
