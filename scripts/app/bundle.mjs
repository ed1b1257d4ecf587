// Shrinks the client in the given folder, bundles each of its vendor files where it lies, and
// prints the npm packages that went in.

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const web = process.argv[2];
// Names stay, so that an error's stack can be read.
await build({
  absWorkingDir: web,
  entryPoints: ["js/**/*.js", "css/*.css"],
  outdir: ".",
  allowOverwrite: true,
  minifyWhitespace: true,
  charset: "utf8",
  logLevel: "error",
});

const folder = join(web, "js", "vendor");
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
