// Keeps one version's files on the device, and serves them. The build puts `BUILD` before this.
// A new version downloads beside the old, and takes over only once no page is using that.

const PREFIX = `silentsix ${registration.scope} `;
const CACHE = PREFIX + BUILD.version;
const AT_ONCE = 6;
const STALL_MS = 30_000;
// Not the web host's word for them: some have none for a module.
const TYPES = {
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  png: "image/png",
  json: "application/json",
  webmanifest: "application/manifest+json",
};

const FILES = new Map(
  Object.entries(BUILD.files).map(([name, [hash, size]]) => {
    const url = new URL(name, registration.scope).href;
    const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
    // Kept under its hash, so that the next version finds what has not changed.
    const key = new URL(`kept/${encodeURIComponent(hash)}`, registration.scope).href;
    return [url, { url, hash, size, type, key }];
  }),
);

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (url === registration.scope || url === `${registration.scope}index.html`) {
    event.respondWith(new Response(BUILD.page, { headers: { "Content-Type": "text/html" } }));
  } else if (FILES.has(url)) {
    event.respondWith(serve(FILES.get(url)));
  }
});

addEventListener("message", (event) => {
  if (event.data === "check") event.waitUntil(keepAll().catch(() => {}));
  if (event.data === "take over") event.waitUntil(takeOver(event.source));
});

async function serve(file) {
  const kept = await caches.match(file.key, { cacheName: CACHE });
  return kept ?? fetch(file.url, { integrity: file.hash });
}

/** Each file is kept as it comes, so an interrupted download goes on from there. */
async function keepAll() {
  try {
    const cache = await caches.open(CACHE);
    const kept = new Set((await cache.keys()).map((request) => request.url));
    const missing = [...FILES.values()].filter((file) => !kept.has(file.key));
    const count = progressCounter(missing);
    const failures = [];
    const work = async () => {
      while (missing.length && !failures.length) {
        await keep(cache, missing.pop(), count).catch((error) => failures.push(error));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (failures.length) throw failures[0];
    await tell({ isKept: true });
  } catch (error) {
    await tell({ failure: error.name, cause: String(error) });
    throw error;
  }
}

function progressCounter(missing) {
  const sum = (files) => files.reduce((bytes, file) => bytes + file.size, 0);
  const total = sum([...FILES.values()]);
  let done = total - sum(missing);
  let told = -1;
  return (bytes) => {
    done += bytes;
    const percent = Math.floor((100 * done) / total);
    if (percent > told) tell({ progress: percent / 100 });
    told = percent;
  };
}

async function keep(cache, file, count) {
  const unchanged = await caches.match(file.key);
  if (unchanged) count(file.size);
  const bytes = await (unchanged ? unchanged.arrayBuffer() : download(file, count));
  await cache.put(file.key, new Response(bytes, { headers: { "Content-Type": file.type } }));
}

async function download(file, count, cache = "default") {
  const stop = new AbortController();
  const giveUp = () => stop.abort(new Error(`${file.url} has stalled`));
  let timer = setTimeout(giveUp, STALL_MS);
  const pieces = [];
  try {
    const response = await fetch(file.url, { signal: stop.signal, cache });
    if (!response.ok) throw new Error(`${file.url}: ${response.status}`);
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, STALL_MS);
      pieces.push(piece.value);
      count(piece.value.length);
    }
  } finally {
    clearTimeout(timer);
  }
  const bytes = await new Response(new Blob(pieces)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (`sha256-${btoa(String.fromCharCode(...digest))}` === file.hash) return bytes;
  if (cache === "default") return download(file, () => {}, "reload");
  throw new Error(`${file.url} is not this version's`);
}

/** Caches are listed oldest first, and a newer one is an update on its way. */
async function dropOlder() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function takeOver(asker) {
  if ((await pages()).length > 1) asker.postMessage({ hasOtherTabs: true });
  else await skipWaiting();
}

async function tell(news) {
  for (const page of await pages()) page.postMessage({ ...news, version: BUILD.version });
}

async function pages() {
  const all = await clients.matchAll({ includeUncontrolled: true });
  return all.filter(
    ({ url }) => url.replace(/(index\.html)?([?#].*)?$/, "") === registration.scope,
  );
}
