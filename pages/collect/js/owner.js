// Gives this browser random names, ahead of Streamlit: one by which it can take its faces back,
// and if it has come by a host link, one by which the server knows it as the host again.

{
  const DAY = 86400; // seconds

  function name(cookie, seconds) {
    const known = document.cookie.match(new RegExp(`${cookie}=([\\d-]+)`));
    const secret = known
      ? known[1]
      : Array.from(crypto.getRandomValues(new Uint32Array(4))).join("-");
    // biome-ignore lint/suspicious/noDocumentCookie: its successor needs HTTPS
    document.cookie = `${cookie}=${secret}; path=/; max-age=${seconds}; samesite=lax`;
  }

  name("eigenfaces-owner", DAY);
  if (new URLSearchParams(location.search).has("key")) name("eigenfaces-host", 365 * DAY);
}
