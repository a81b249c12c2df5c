// The service worker: what has been visited works offline. `export.py` puts SITE above this.

{
  const worker = /** @type {any} */ (self);
  // @ts-expect-error
  const { version, pages } = SITE;
  const family = `eigenfaces ${worker.registration.scope} `;
  const opened = () => caches.open(family + version);
  const isHashed = (url) => /\/_(live|packed)\//.test(url);
  const keyOf = (url) => url.split("?")[0].replace(/\/([\w-]+)$/, isHashed(url) ? "$&" : "/$1/");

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

  const keepAll = (urls) => Promise.allSettled(urls.map((url) => fetched(new Request(url))));
  worker.oninstall = (event) => event.waitUntil(keepAll(pages).then(() => worker.skipWaiting()));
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
    if (event.request.url.startsWith(worker.registration.scope))
      event.respondWith(fetched(event.request));
  };
  // What a page had loaded before this worker took over.
  worker.onmessage = (event) => event.waitUntil(keepAll(event.data));
}
