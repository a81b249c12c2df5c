// Lets one page leave something for the next, when a link cannot hold it.

let parcel = null;

/** Follow a link of the page, and leave `value` for a part of the page that it leads to. */
export function handOver(value, link) {
  parcel = value;
  link.click();
}

/** Returns what another page has handed over, or null. It can be taken only once. */
export function takeOver() {
  const value = parcel;
  parcel = null;
  return value;
}
