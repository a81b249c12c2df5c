// After a break in the connection, checks that the server still knows this visit. If it does not,
// none of the page's controls would work, so the page is opened again from its address.

import { reopen } from "./link.js";

let known = null;

/** @type {Part<{ visit: string, held: string[] }>} */
export default function ({ options, send, signal }) {
  known ??= options.visit;
  // The stored list of uploads stays as it is, so that the reopened page tells of their loss.
  if (known !== options.visit) return reopen();
  // Streamlit takes a moment to notice its own socket.
  const check = () => setTimeout(() => send("reconnected", Date.now()), 50);
  addEventListener("eigenfaces-connected", check, { signal });
  try {
    sessionStorage.setItem("eigenfaces-held", options.held.join("."));
  } catch {
    // As in `tab.js`.
  }
}
