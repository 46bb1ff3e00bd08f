// Fetches a task's download, and keeps as much of it as has come.

/** As in the installed program. */
const [PATIENCE_MS, MAX_BYTES] = [30_000, 64 << 20];

/** @param {string} address @param {string} accept */
export async function download(address, accept) {
  const stop = new AbortController();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  let [timer, bytes] = [0, 0];
  /** @type {number | undefined} */
  let status;
  /** @type {string | undefined} */
  let problem;
  const wait = () => (clearTimeout(timer), (timer = setTimeout(() => stop.abort(), PATIENCE_MS)));
  try {
    wait();
    const reply = await fetch(address, {
      headers: { Accept: accept },
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      signal: stop.signal,
    });
    status = reply.status;
    const reader = reply.body?.getReader();
    for (let part; (part = await reader?.read())?.value; wait()) {
      chunks.push(part.value);
      if ((bytes += part.value.length) > MAX_BYTES) stop.abort();
    }
  } catch {
    problem = "the browser got no answer";
  }
  clearTimeout(timer);
  return { status, problem, body: new Uint8Array(await new Blob(chunks).arrayBuffer()) };
}
