// Something that one page leaves for the next, because a link cannot hold it.

let parcel = null;

/** Follow a link of the page, and leave `value` for a part of the page that it leads to. */
export function handOver(value, link) {
  parcel = value;
  link.click();
}

/** What was left, once, or null. */
export function takeOver() {
  const value = parcel;
  parcel = null;
  return value;
}
