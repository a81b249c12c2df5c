// Handles what goes wrong before `site.js` can run. It comes first, written into the page.

{
  // Addresses are relative, so a page must be a folder, also on a server that adds no slash.
  if (!/\/(index\.html)?$/.test(location.pathname))
    history.replaceState(null, "", `${location.pathname}/${location.search}${location.hash}`);

  const say = (text) => (document.querySelector("main").textContent = text);

  async function explain(script) {
    if (location.protocol === "file:") {
      return say(
        "A browser will not run this site from a file. In its folder, run " +
          "“python -m http.server”, and open localhost:8000. Or put the folder on any web server.",
      );
    }
    const answer = await fetch(script, { cache: "no-store" }).catch(() => null);
    const type = answer?.headers.get("Content-Type");
    if (answer?.ok && !/script/.test(type)) {
      return say(
        `This server sends scripts as ${type}, which browsers refuse to run. ` +
          "Set it to send files that end in .js as text/javascript.",
      );
    }
    const [arrival] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
    // The line faltered, or the browser kept this page from a site that has since been replaced.
    if (answer && arrival.type !== "reload") return location.reload();
    say("The site’s scripts could not be loaded. Check the connection, and reload the page.");
    addEventListener("online", () => location.reload());
  }

  const isParsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
  addEventListener(
    "error",
    ({ target }) => target instanceof HTMLScriptElement && isParsed.then(() => explain(target.src)),
    { capture: true },
  );
}
