// Bundles each file in the given folder where it lies, and prints the npm packages that went in.

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const folder = process.argv[2];
const { metafile } = await build({
  entryPoints: readdirSync(folder).map((name) => join(folder, name)),
  outdir: folder,
  allowOverwrite: true,
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  nodePaths: [resolve("node_modules")],
  external: ["node:*", "ws"], // Pyodide asks for these only under Node.
  logLevel: "error",
});
const packages = Object.keys(metafile.inputs).map(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
);
console.log(JSON.stringify([...new Set(packages)].filter(Boolean).sort()));
