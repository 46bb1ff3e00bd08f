// Tells the program which place the address names, and hands each view to the page that draws it.

import { addressOf, currentAddress, isCurrent, redirectTo } from "./address.js";
import { connect } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { byId, fill, h, onDemand, write } from "./dom.js";
import { galleryPage } from "./gallery.js";
import { markPlace, showMasthead } from "./masthead.js";
import { adoptPreferences } from "./prefs.js";
import { answersFocus, keepProfile, sendFiles, sendFocus, setCursor, setOnline } from "./session.js";
import { showSettings } from "./settings.js";

const SCROLL_REST_MS = 100;

/** @returns {Page<HomeView>} */
function homePage() {
  return {
    element: h("div"),
    show: ({ unfinished }) => redirectTo(unfinished ? { at: "game", id: unfinished.id } : { at: "cast" }),
  };
}

/** @returns {Page<{ text: string }>} */
function missingPage() {
  const reason = h("p");
  const onward = h("a", { class: "button primary", href: "#games" }, "Your games");
  return {
    element: h("div", { class: "empty" }, h("h1", {}, "Nothing here"), reason, onward),
    show: ({ text }) => write(reason, text),
  };
}

/** @type {Partial<Pages>} */
const pages = { home: homePage, cast: galleryPage, missing: missingPage };
/** The updates that wait for their page to load. @type {AppUpdate[]} */
const waiting = [];

/** @type {{ key: string, page: Page<AppPage>, view: AppView, scroll?: number } | undefined} */
let shown;
let scrollTimer = 0;

/** @param {AppView} view */
function show(view) {
  // A page stays while its selection changes, so that its form can be typed in.
  const key = [view.profile, addressOf(view.place).split("?")[0], view.page.kind].join(" ");
  const isNew = key !== shown?.key;
  if (isNew) {
    shown?.page.close?.();
    const page = /** @type {Page<AppPage>} */ (pages[view.page.kind]?.());
    fill(byId("main"), page.element);
    shown = { key, page, view, scroll: history.state?.scroll ?? 0 };
  }
  if (!shown) return;
  const hasMoved = isNew || addressOf(shown.view.place) !== addressOf(view.place);
  shown.view = view;
  byId("main").inert = false;
  shown.page.show(view.page, view);
  if (shown.scroll !== undefined) {
    byId("main").scrollTop = 0;
    scrollTo(0, shown.scroll);
    if (shown.page.isDrawn?.() ?? true) shown.scroll = undefined;
  }
  if (hasMoved) shown.page.showDialog?.(currentAddress());
}

async function loadPages() {
  Object.assign(pages, (await import("./pages.js")).LATER_PAGES);
}

/** @param {AppUpdate} update */
async function receive(update) {
  const isReady = !waiting.length && (!update.view || update.view.page.kind in pages);
  if (isReady) return handle(update);
  if (waiting.push(update) > 1) return;
  await onDemand(loadPages());
  for (const one of waiting.splice(0)) if (!one.view || one.view.page.kind in pages) handle(one);
}

/** @param {AppUpdate} update */
function handle({ view, clocks, position, events }) {
  if (view) {
    if (!answersFocus(view)) return;
    setOnline(true);
    byId("offline").hidden = true;
    keepProfile(view.profile);
    adoptPreferences(view);
    showMasthead(view);
    showSettings(view);
    show(view);
    // Now that there is something to look at. A failure is told when a page is wanted.
    if (!pages.game) loadPages().catch(() => {});
  }
  if (!shown || !isCurrent(shown.view.place)) return;
  if (view || clocks) shown.page.showClocks?.(clocks);
  if (position) shown.page.showPosition?.(position);
  if (events.length) shown.page.hear?.(events);
}

function goOffline() {
  setOnline(false);
  byId("offline").hidden = false;
  if (shown && isCurrent(shown.view.place)) show(shown.view);
}

function route() {
  closeDialogs();
  markPlace(currentAddress().place);
  // The page that is left stays until the next has come, but takes no input.
  const isShown = shown !== undefined && isCurrent(shown.view.place);
  const { place } = currentAddress();
  byId("main").inert = !isShown && !("filter" in place && place.at === shown?.view.place.at);
  if (isShown) shown?.page.showDialog?.(currentAddress());
  setCursor({ line: currentAddress().at ?? null });
}

/** The second click of a double click lands on whatever the first has put there. @param {MouseEvent} event */
function dropSecondClick(event) {
  const control = event.target instanceof Element && event.target.closest("a, button");
  if (event.detail < 2 || !control || control.closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** While the next page is awaited, the scroll is still that of the one that is left. */
function keepScroll() {
  if (!shown || shown.scroll !== undefined || !isCurrent(shown.view.place)) return;
  // Writing to the history can cancel a press of Back or Forward, so a restored scroll is left alone.
  if (scrollY !== (history.state?.scroll ?? 0)) history.replaceState({ scroll: scrollY }, "");
}

// A page is drawn after the browser has given up restoring its scroll.
history.scrollRestoration = "manual";
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(keepScroll, SCROLL_REST_MS);
});
addEventListener("click", dropSecondClick, { capture: true });
addEventListener("hashchange", route);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  sendFiles([...event.dataTransfer.files]);
});
document.addEventListener("visibilitychange", sendFocus);
route();
connect(receive, goOffline);
