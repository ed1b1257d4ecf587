/** The project's own checks, run on a small client that breaks the rules on purpose. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const JS = "src/silentsix/web/js";
const LINT = ["@biomejs/biome/bin/biome", "lint", "--reporter=github", "--max-diagnostics=none"];
const TYPES = ["typescript/bin/tsc", "--project", "tsconfig.core.json"];
/** From the bottom. */
const LAYERS = [
  ...["core", "net", "device"],
  ...["ui/parts", "ui/table", "ui/replay", "ui/effects", "ui/screens"],
  "editions",
];

/** The files that the check names on a line with this complaint. */
function refused([program, ...args], complaint, files) {
  const cwd = mkdtempSync(join(tmpdir(), "layers-"));
  for (const name of ["biome.json", "package.json", "tsconfig.json", "tsconfig.core.json"]) {
    copyFileSync(join(ROOT, name), join(cwd, name));
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, JS, name)), { recursive: true });
    writeFileSync(join(cwd, JS, name), text);
  }
  const command = [join(ROOT, "node_modules", program), ...args];
  const { stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: "utf8" });
  rmSync(cwd, { recursive: true });
  const lines = stdout.split("\n").filter((line) => complaint.test(line));
  assert.ok(lines.length > 0, stdout + stderr);
  return Object.keys(files).filter((name) => lines.some((line) => line.includes(`/js/${name}`)));
}

/** A file for each global, which uses it. */
const using = (layer, names) =>
  Object.fromEntries(names.map((name) => [`${layer}/${name}.js`, `export default ${name};`]));

test("the linter refuses every import that points up, and none that points down", () => {
  const [files, upward] = [{}, []];
  for (const [height, layer] of LAYERS.entries()) {
    for (const [otherHeight, other] of LAYERS.entries()) {
      const name = `${layer}/to-${otherHeight}.js`;
      files[name] = `import "./${posix.relative(layer, `${other}/leaf.js`)}";`;
      if (otherHeight > height) upward.push(name);
    }
  }
  assert.deepEqual(refused(LINT, /^::error.*noRestrictedImports/, files), upward);
});

test("the linter refuses a cycle", () => {
  const files = { "ui/a.js": 'import "./b.js";', "ui/b.js": 'import "./a.js";' };
  const bystander = { "ui/c.js": 'import "./a.js";' };
  const found = refused(LINT, /^::error.*noImportCycles/, { ...files, ...bystander });
  assert.deepEqual(found, Object.keys(files));
});

test("the linter refuses the time and the global object in the core, and the page in the network", () => {
  const files = {
    ...using("core", ["Date", "globalThis"]),
    ...using("net", ["Date", "document", "setTimeout"]),
  };
  const allowed = { ...using("core", ["Math"]), ...using("device", ["Date", "document"]) };
  const found = refused(LINT, /^::error.*noRestrictedGlobals/, { ...files, ...allowed });
  assert.deepEqual(found, Object.keys(files));
});

test("the type checker refuses the browser's globals in the core", () => {
  const files = using("core", ["document", "window", "localStorage", "performance", "setTimeout"]);
  const found = refused(TYPES, /Cannot find name/, { ...files, ...using("core", ["Math"]) });
  assert.deepEqual(found, Object.keys(files));
});
