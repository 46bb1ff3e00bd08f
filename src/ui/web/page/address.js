// What follows the # of the page's address.

const LAST_PAGE = 1e9;
/** Browsers refuse an address that changes too often, so after this many changes it waits for a rest. */
const [BURST, REST_MS] = [8, 300];

/** @type {(keyof Filter)[]} */
const FILTERS = [
  "player",
  "source",
  "speed",
  "color",
  "result",
  "opponent",
  "opening",
  "family",
  "since",
  "until",
  "position",
  "finding",
];

/** In one order and without empty values, so that a selection has one address. @param {(name: keyof Filter) => string | null | undefined} read @returns {Filter} */
function filterOf(read) {
  return Object.fromEntries(FILTERS.map((name) => [name, read(name)]).filter(([, value]) => value));
}

/** @param {Details & Filter} details */
function query(details) {
  const given = Object.entries(details).filter(([, value]) => value !== undefined);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** @param {Place} place @param {Details} details */
export function addressOf(place, details = {}) {
  const page =
    place.at === "games" && place.page > 1 ? `/${place.page}` : "side" in place ? `/${place.side}` : "";
  const rest = query("filter" in place ? filterOf((name) => place.filter[name]) : details);
  return `#${place.at}${"id" in place ? `/${encodeURIComponent(place.id)}` : page}${rest}`;
}

/** A position that a game is to start from goes along. @param {NonNullable<Address["form"]>} form */
export function formAddress(form, fen = currentAddress().fen) {
  return `#${form}${query({ fen })}`;
}

/** @param {string} id */
export function cardAddress(id) {
  return `#cast/${encodeURIComponent(id)}${query({ fen: currentAddress().fen })}`;
}

/** @returns {Address} */
export function currentAddress() {
  const [path, rest] = location.hash.slice(1).split("?");
  const details = new URLSearchParams(rest);
  const filter = filterOf((name) => details.get(name));
  return {
    ...readPath(path, filter),
    at: details.get("at") ?? undefined,
    fen: details.get("fen") ?? undefined,
  };
}

/** One that means nothing leads home. @param {string} path @param {Filter} filter @returns {Address} */
function readPath(path, filter) {
  const [at, rest = ""] = path.split("/");
  let id;
  try {
    id = decodeURIComponent(rest);
  } catch {
    id = rest;
  }
  switch (at) {
    case "cast":
      return { place: { at }, card: id || undefined };
    case "two-people":
    case "two-devices":
    case "watch":
      return { place: { at: "cast" }, form: at };
    case "games":
      return { place: { at, page: Math.min(Math.max(parseInt(id) || 1, 1), LAST_PAGE), filter } };
    case "import":
      return { place: { at: "games", page: 1, filter }, form: at };
    case "report":
      return { place: { at, filter } };
    case "editor":
    case "paste":
    case "position":
      return { place: { at: "studies" }, form: at };
    case "enter":
      return { place: { at: "tournaments" }, form: at };
    case "repertoire":
      return { place: { at, side: id === "black" ? id : "white" } };
    case "studies":
    case "train":
    case "tournaments":
    case "progress":
      return { place: { at } };
    case "game":
    case "study":
    case "drill":
    case "tournament":
    case "job":
      return { place: id ? { at, id } : { at: "home" } };
    default:
      return { place: { at: "home" } };
  }
}

/** @param {Place} place */
export function isCurrent(place) {
  return addressOf(place) === addressOf(currentAddress().place);
}

/** @param {Place} place @param {Details} [details] */
export function goTo(place, details) {
  flushAmendment();
  location.assign(addressOf(place, details));
}

/** Goes there in place of the current address, which Back then passes over. @param {Place} place @param {Details} [details] */
export function redirectTo(place, details) {
  location.replace(addressOf(place, details));
}

/** A form that the tab was not opened at has a page before it in the history. */
let hasCome = false;
addEventListener("hashchange", () => (hasCome = true), { once: true });

/** @param {Place} place the one that the form lies over */
export function leaveForm(place) {
  if (hasCome) history.back();
  else redirectTo(place);
}

/** The address that is to take the place of another. @type {{ from: string, to: string } | undefined} */
let amendment;
let [restTimer, changes] = [0, 0];

function flushAmendment() {
  if (amendment?.from === location.hash) history.replaceState(history.state, "", amendment.to);
  amendment = undefined;
}

/** Notes in the address where the page has got to, for Back and a reload. @param {string} to */
export function amendAddress(to) {
  amendment = { from: location.hash, to };
  if (++changes <= BURST) flushAmendment();
  clearTimeout(restTimer);
  restTimer = setTimeout(() => ((changes = 0), flushAmendment()), REST_MS);
}
