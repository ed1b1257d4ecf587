import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const JS = new URL("../../src/silentsix/web/js/", import.meta.url);
const MODULES = readdirSync(JS, { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => name.endsWith(".js"));
/** What a page, a worker or an audio thread starts from, and what the build bundles. */
const ENTRY_POINT = /^vendor\/|^editions\/server\.js|\/(main|guard|worklet|service-worker)\.js/;
const WORKER = /^(editions|device)\/.*\/worker\.js/;

const globals = () => Object.getOwnPropertyNames(globalThis);

test("importing the core reads no global but the language's own, and makes none", async () => {
  const [before, read] = [Object.getOwnPropertyDescriptors(globalThis), []];
  const own = runInNewContext("Object.getOwnPropertyNames(globalThis)");
  const watched = ["Date", "console", ...globals().filter((name) => !own.includes(name))];
  for (const name of watched) {
    const value = globalThis[name];
    const get = () => {
      if (new Error().stack.includes(JS.href)) read.push(name);
      return value;
    };
    Object.defineProperty(globalThis, name, { get, configurable: true });
  }
  const [names, core] = [globals(), MODULES.filter((name) => name.startsWith("core/"))];
  for (const name of core) await import(new URL(name, JS));
  assert.deepEqual([read, globals()], [[], names]);
  assert.ok(core.includes("core/session.js"));
  Object.defineProperties(globalThis, before);
});

test("every module but the entry points imports with no browser", () => {
  const names = MODULES.filter((name) => !ENTRY_POINT.test(name) && !WORKER.test(name));
  assert.ok(names.includes("ui/page.js"));
  // In a process of its own, since the app's port to its worker would keep this one alive.
  const input = `${names.map((name) => `import "${new URL(name, JS)}";`).join("")} process.exit();`;
  const done = spawnSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
  assert.equal(done.status, 0, done.stderr);
});
