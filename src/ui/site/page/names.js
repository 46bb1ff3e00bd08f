// What tabs and workers call the things that they share. Other sites may share the origin.

/** The same for every version, since all use the same data. */
export const HOME = `understudy ${new URL("..", import.meta.url).pathname}`;
/** Only tabs of one version understand each other. */
export const CHANNEL = `understudy ${new URL(".", import.meta.url).pathname}`;

/** @param {number} tab */
export function tabLock(tab) {
  return `understudy tab ${tab}`;
}
