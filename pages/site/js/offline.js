// This service worker makes the pages that were visited work offline. `export.py` puts SITE above
// this.

{
  const worker = /** @type {any} */ (self);
  // @ts-expect-error
  const { version, shell } = SITE;
  const family = `eigenfaces ${worker.registration.scope} `;
  const opened = () => caches.open(family + version);
  const isHashed = (url) => /(^|\/)_(live|packed)\//.test(url);

  /** Returns one cache key for `learn`, `learn/` and `learn/index.html`, with any query. */
  function keyOf(url) {
    const [path] = url.split(/[?#]/);
    return isHashed(path) ? path : path.replace(/index\.html$/, "").replace(/\/[\w-]+$/, "$&/");
  }

  async function fetched(request) {
    const cache = await opened();
    const key = keyOf(request.url);
    const cached = await cache.match(key);
    if (cached && isHashed(key)) return cached;
    try {
      const response = await fetch(request);
      if (response.ok) cache.put(key, response.clone()).catch(() => {}); // the disk may be full
      return response;
    } catch (error) {
      if (cached) return cached;
      throw error;
    }
  }

  async function storeFile(address) {
    // The browser's own copy of a page may be that of the site before this one.
    const request = new Request(address, { cache: isHashed(address) ? "default" : "no-cache" });
    const cache = await opened();
    if (await cache.match(keyOf(request.url))) return;
    const response = await fetch(request);
    if (response.ok) await cache.put(keyOf(request.url), response);
  }

  /** Stores files one at a time, so that what the visitor asks for does not queue behind them. */
  async function storeInTurn(addresses) {
    for (const address of addresses) await storeFile(address);
  }

  worker.oninstall = (event) => {
    event.waitUntil(Promise.all(shell.map(storeFile)).then(() => worker.skipWaiting()));
  };
  worker.onactivate = (event) => {
    const isOld = (name) => name.startsWith(family) && name !== family + version;
    const drop = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
    event.waitUntil(
      caches
        .keys()
        .then(drop)
        .then(() => worker.clients.claim()),
    );
  };
  worker.onfetch = (event) => {
    const { url, cache } = event.request;
    // "no-store" asks whether the web server itself can be reached.
    if (url.startsWith(worker.registration.scope) && cache !== "no-store")
      event.respondWith(fetched(event.request));
  };
  worker.onmessage = (event) => event.waitUntil(storeInTurn(event.data).catch(() => {}));
}
