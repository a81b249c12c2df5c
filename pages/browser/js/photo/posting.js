// Asks the app to make one file from another, when the visitor presses a button. It keeps neither.

/** Posts a body, and returns the answer as a Blob. An error's message is meant for the visitor. */
export async function post(address, body) {
  // A page of another site may not send this header, so `posts.py` asks for it.
  const request = { method: "POST", body, headers: { "X-Eigenfaces": "1" } };
  const answer = await fetch(new URL(address, document.baseURI), request).catch(() => null);
  if (answer?.ok) return answer.blob();
  const isExplained = answer?.status === 422;
  throw new Error(isExplained ? await answer.text() : "The app cannot be reached. Try again.");
}
