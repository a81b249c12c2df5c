// Names this browser for a day, so that it can take its faces back. It runs ahead of Streamlit.

{
  const known = document.cookie.match(/eigenfaces-owner=([\d-]+)/);
  const secret = known
    ? known[1]
    : Array.from(crypto.getRandomValues(new Uint32Array(4))).join("-");
  // biome-ignore lint/suspicious/noDocumentCookie: its successor needs HTTPS
  document.cookie = `eigenfaces-owner=${secret}; path=/; max-age=86400; samesite=lax`;
}
