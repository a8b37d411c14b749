// usage: node bundle.js SITE
// One classic script with the module inlined, since a page opened from a file may fetch nothing.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { argv } from "node:process";
import { build } from "esbuild";

const site = argv[2];
await build({
  entryPoints: { range: "page/main.ts" },
  outdir: site,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  loader: { ".wasm": "binary", ".woff2": "dataurl" },
  logLevel: "warning",
});
await copyFile("page/index.html", `${site}/index.html`);

const { dependencies } = JSON.parse(await readFile("package.json", "utf8"));
const licences = Object.keys(dependencies).map(
  async (name) => `${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`,
);
await writeFile(`${site}/licences.txt`, (await Promise.all(licences)).join("\n\n"));
