// The transport: all that knows how the program is reached. Every address is relative to the page's.

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [100, 1500];
const UNREACHED = { refusal: "Understudy cannot be reached just now, so nothing was done." };
const UNANSWERED = { refusal: "The connection broke before Understudy had answered." };

/** Only while it is open. @type {WebSocket | undefined} */
let socket;
/** @type {Focus | undefined} */
let focus;
/** @type {Map<number, (answer: Answer) => void>} */
const waiting = new Map();
let calls = 0;

/**
 * Stays connected for as long as the page is open.
 * @param {(update: AppUpdate) => void} onUpdate the first of each connection has a view
 * @param {() => void} onLost
 */
export async function connect(onUpdate, onLost) {
  let pause = FIRST_RETRY_MS;
  for (;;) {
    await converse((update) => {
      pause = FIRST_RETRY_MS;
      onUpdate(update);
    });
    onLost();
    // Browsers delay a socket more after each failure, so a plain request finds out when to try.
    let answer;
    do {
      await new Promise((resolve) => setTimeout(resolve, pause));
      pause = Math.min(2 * pause, LONGEST_RETRY_MS);
      answer = await fetch("page/icon.svg", { cache: "no-store" }).catch(() => null);
      // The program is there, and no longer knows this address: let it say why.
      if (answer?.status === 403) return location.reload();
    } while (!answer?.ok);
  }
}

/** Resolves when the socket has closed. @param {(update: AppUpdate) => void} onUpdate */
function converse(onUpdate) {
  const own = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  own.onopen = () => {
    socket = own;
    if (focus) setFocus(focus);
  };
  own.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.update) return onUpdate(message.update);
    waiting.get(message.call)?.(message);
    waiting.delete(message.call);
  };
  return new Promise((resolve) => {
    own.onclose = () => {
      socket = undefined;
      for (const answer of waiting.values()) answer(UNANSWERED);
      waiting.clear();
      resolve(undefined);
    };
  });
}

/** @param {Focus} next */
export function setFocus(next) {
  focus = next;
  socket?.send(JSON.stringify({ focus }));
}

/** The update that an action causes comes before its answer. @param {Action} action @returns {Promise<Answer>} */
export async function call(action) {
  if (!socket) return UNREACHED;
  const call = ++calls;
  socket.send(JSON.stringify({ call, action }));
  return new Promise((resolve) => waiting.set(call, resolve));
}

/** @param {number} profile @param {File} file @returns {Promise<Answer>} */
export async function upload(profile, file) {
  const query = new URLSearchParams({ profile: String(profile), name: file.name });
  try {
    return await (await fetch(`upload?${query}`, { method: "POST", body: file })).json();
  } catch {
    return socket ? { refusal: `${file.name} could not be read.` } : UNREACHED;
  }
}

/** @param {string} job */
export async function reportAddress(job) {
  return `report/${encodeURIComponent(job)}`;
}
