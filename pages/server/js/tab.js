// Tells the server which tab this is, so that a reload finds its uploads: see `session_store.py`.
// The tab's secret travels as a cookie, but only for the moment in which the socket is opened.
// A lasting cookie would hand the uploads to every other tab of a shared computer.

try {
  const random = () => Array.from(crypto.getRandomValues(new Uint32Array(4))).join("-");
  const secret = sessionStorage.getItem("eigenfaces-tab") || random();
  sessionStorage.setItem("eigenfaces-tab", secret);
  window.WebSocket = class extends WebSocket {
    constructor(address, protocols) {
      const held = sessionStorage.getItem("eigenfaces-held") || "";
      // biome-ignore lint/suspicious/noDocumentCookie: its successor needs HTTPS
      document.cookie = `eigenfaces-tab=${secret}.${held}; path=/; max-age=10; samesite=strict`;
      super(address, protocols);
      this.addEventListener("open", () => dispatchEvent(new Event("eigenfaces-connected")));
    }
  };
} catch (_) {
  // Storage is blocked, so a reload starts afresh.
}
