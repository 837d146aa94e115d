// Shows the offline page when Troupe cannot be reached. That page is all that it ever stores: no chat, file or
// answer of the API passes through it. Browsers fetch the page again when this file changes.
const CACHE = "troupe-offline";
const OFFLINE_PAGE = "/offline.html";

self.addEventListener("install", (event) => {
  // Where the browser can, it leaves the worker asleep for everything but a page.
  const direct = ["cors", "no-cors", "same-origin"].map((requestMode) => ({
    condition: { requestMode },
    source: "network",
  }));
  event.addRoutes?.(direct)?.catch(() => {});
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.add(new Request(OFFLINE_PAGE, { cache: "reload" })))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode !== "navigate" || method !== "GET" || new URL(url).pathname.startsWith("/api/")) return;
  event.respondWith(
    fetch(event.request).catch(async () => (await caches.match(OFFLINE_PAGE)) ?? Response.error()),
  );
});
