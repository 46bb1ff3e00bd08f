// What follows the # of the page's address.

const LAST_PAGE = 1e9;

/** @param {Place} place */
export function addressOf(place) {
  if (place.at === "games" && place.page > 1) return `#games/${place.page}`;
  return "id" in place ? `#${place.at}/${encodeURIComponent(place.id)}` : `#${place.at}`;
}

/** @param {string} id */
export function cardAddress(id) {
  return `#cast/${encodeURIComponent(id)}`;
}

/** One that means nothing leads home. @returns {Address} */
export function currentAddress() {
  const [at, rest = ""] = location.hash.slice(1).split("/");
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
      return { place: { at, page: Math.min(Math.max(parseInt(id) || 1, 1), LAST_PAGE) } };
    case "progress":
      return { place: { at } };
    case "game":
    case "drill":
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

/** @param {Place} place */
export function goTo(place) {
  location.assign(addressOf(place));
}

/** Goes there in place of the current address, which Back then passes over. @param {Place} place */
export function redirectTo(place) {
  location.replace(addressOf(place));
}
