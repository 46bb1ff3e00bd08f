// Keeps one version of the site for use offline. A new one waits until every tab of the old is
// closed, so no game sees it change. The build puts VERSION and FILES above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin. */
const PREFIX = `understudy ${worker.registration.scope} `;

async function keep() {
  const cache = await caches.open(PREFIX + VERSION);
  const page = await fetch("./", { cache: "no-cache" });
  // While a site is being published, its page may be that of another version.
  if (!(await page.clone().text()).includes(`"${VERSION}/`)) throw new Error("another version");
  await cache.addAll(FILES);
  await cache.put("./", page);
}

async function dropOthers() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(PREFIX + VERSION);
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await cache.match(address, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
