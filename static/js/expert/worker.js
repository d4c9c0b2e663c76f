// @ts-check
// The service worker. It gives the copy that offline.js keeps, only when the server gives no page.
// It is served as it is, so it imports nothing.

// Milliseconds. A dead signal often leaves a request hanging, where no signal refuses it.
const PATIENCE = 5000;
const worker = /** @type {any} */ (self);

/** @param {Request} request */
async function page(request) {
  const { pathname } = new URL(request.url);
  const asked = fetch(request).then(async (response) => {
    // The seat was left or removed, or the meeting deleted.
    if (response.status === 404) {
      const names = (await caches.keys()).filter((name) => name.startsWith(`${pathname} `));
      await Promise.all(names.map((name) => caches.delete(name)));
    }
    return response;
  });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([asked.catch(() => null), late]);
  if (response && response.status < 500) return response;
  return (await caches.match(pathname).catch(() => null)) ?? asked;
}

/** Its address changes with its content, so a copy is never out of date. @param {Request} request */
const file = async (request) => (await caches.match(request, { ignoreVary: true }).catch(() => null)) ?? fetch(request);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && /^\/m\/[^/]+$/.test(pathname)) event.respondWith(page(request));
  else if (pathname.startsWith("/static/")) event.respondWith(file(request));
});
