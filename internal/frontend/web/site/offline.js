// The static site's service worker. Each version has a cache, with all of its files or none, and pages are
// given the oldest. So the site changes version at one stroke, when the older caches are deleted. That needs
// no change of worker, which a browser may put off for minutes.

/** offline.go fills this in. Each file's path has the hashes that it may arrive with. @type {{version: string, files: Record<string, string>}} */
const site = JSON.parse("SITE");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const { scope } = worker.registration;
const family = `bitcade ${scope} `; // one host may have several sites
const ownCache = family + site.version;

/** Oldest first. */
const versions = async () => (await caches.keys()).filter((name) => name.startsWith(family));

async function olderVersions() {
  const names = await versions();
  return names.slice(0, Math.max(names.indexOf(ownCache), 0));
}

async function deleteOlderVersions() {
  for (const name of (await olderVersions()).reverse()) await caches.delete(name);
}

/**
 * Fails for a file of another version, as while the host is being updated.
 * @param {string} path
 */
async function fetchExactly(path) {
  const fetched = await fetch(scope + path, { cache: "no-cache", integrity: site.files[path] });
  const response = new Response(await fetched.blob(), fetched);
  response.headers.set("Cache-Control", "no-store"); // or a tab would keep it in memory for the next version
  return { path, response };
}

async function install() {
  const fetched = await Promise.all(Object.keys(site.files).map(fetchExactly));
  const cache = await caches.open(ownCache);
  await Promise.all(fetched.map(({ path, response }) => cache.put(scope + path, response)));
}

/**
 * A page that is just starting asks. Any other page would go on with its own files and then be given ours.
 * @returns {Promise<"current" | "replaced" | "in use">} what has become of that page's version
 */
async function replaceIfAlone() {
  if ((await olderVersions()).length === 0) return "current";
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => [scope, `${scope}desk.html`].includes(keyOf(url))).length > 1) return "in use";
  await deleteOlderVersions();
  return "replaced";
}

/** Or it would go on standing in for whatever has that address now. */
async function retireIfRemoved() {
  const notFound = 404;
  const response = await fetch(worker.location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === notFound) await worker.registration.unregister();
}

/** @param {string} url */
const keyOf = (url) => url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");

/** @param {Request} request */
async function answer(request) {
  const [cacheName = ownCache] = await versions();
  return (await caches.match(keyOf(request.url), { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOlderVersions().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => event.waitUntil(replaceIfAlone().then((outcome) => event.ports[0].postMessage(outcome))));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  if (keyOf(request.url) === scope) event.waitUntil(retireIfRemoved());
  event.respondWith(answer(request));
});
