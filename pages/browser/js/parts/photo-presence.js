// Tells the server whether there is a photo, by which it chooses a basis. It learns no more.

import { onOwnPhoto, ownPhoto, restored } from "../photo/own.js";

/** @type {Part<{ hasPhoto: boolean }>} */
export default async function ({ options, sendOnce, signal }) {
  const tell = (isNew = false) => sendOnce("photo", { exists: Boolean(ownPhoto()), isNew });
  const catchUp = () => options.hasPhoto !== Boolean(ownPhoto()) && !signal.aborted && tell();
  await restored;
  catchUp();
  onOwnPhoto(() => tell(true), signal);
  // Streamlit takes a moment to notice its own socket.
  addEventListener("eigenfaces-connected", () => setTimeout(catchUp, 100), { signal });
  return null;
}
