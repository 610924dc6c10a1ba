// `node bundle.mjs FILE` combines the HTML, CSS, script and WebAssembly module into one file.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 * @returns {string}
 */
function bundle(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    // This applies our `paths` to bubble-js's files too, so that they use the page's module.
    tsconfig: "tsconfig.json",
    minify: true,
    write: false,
    format: "esm",
    target: ["es2022", "chrome108", "firefox121", "safari16.4"],
    loader: { ".txt": "text" },
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

/**
 * @param {string | Buffer} content
 * @returns {string} a literal for `unpack`
 */
function pack(content) {
  return JSON.stringify(gzipSync(content, { level: 9 }).toString("base64"));
}

const main = bundle("page/main.ts", {
  WORKER_SOURCE: JSON.stringify(bundle("page/jobs/worker.ts")),
  GZIPPED_MODULE: pack(readFileSync("generated/bubble_web_bg.wasm")),
});
const script = bundle("page/boot.ts", { GZIPPED_SCRIPT: pack(main) });
const page = readFileSync("page/index.html", "utf8")
  .replace(/<!-- include (\S+) -->/g, (_, name) => readFileSync(`page/${name}`, "utf8"))
  .replace("<!-- style -->", () => `<style>${bundle("page/style/index.css")}</style>`)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);

const path = process.argv[2] ?? "bubble.html";
writeFileSync(path, page);
console.log(`Wrote ${path} (${Math.ceil(Buffer.byteLength(page) / 1000)} KB)`);
