// `node bundle.mjs FILE` combines the HTML, CSS, script and WebAssembly module into one file.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";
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

/** 85 characters that need no escape in a string, and cannot end a script element. */
const DIGITS = Array.from({ length: 87 }, (_, index) => String.fromCharCode(40 + index)).filter(
  (digit) => digit !== "<" && digit !== "\\",
);

/**
 * Gzips `content` and encodes it in base 85, which is 6% shorter than base 64. As in Ascii85, four
 * bytes become five digits, and the last group is padded with zeros and then cut short.
 *
 * @param {Buffer} content
 * @returns {Promise<string>} the input for `unpack`
 */
async function pack(content) {
  // Zopfli writes ordinary gzip, but about 5% smaller than zlib does.
  const gzipped = await gzipAsync(content, { numiterations: 2 });
  const padding = (4 - (gzipped.length % 4)) % 4;
  const bytes = Buffer.concat([gzipped, Buffer.alloc(padding)]);
  let text = "";
  for (let start = 0; start < bytes.length; start += 4) {
    const word = bytes.readUInt32BE(start);
    for (const power of [4, 3, 2, 1, 0]) text += DIGITS[Math.floor(word / 85 ** power) % 85];
  }
  return text.slice(0, text.length - padding);
}

const main = bundle("page/main.ts", {
  WORKER_SOURCE: JSON.stringify(bundle("page/jobs/worker.ts")),
});
const script = bundle("page/boot.ts", {
  GZIPPED_SCRIPT: JSON.stringify(await pack(Buffer.from(main))),
});
const module = await pack(readFileSync("generated/bubble_web_bg.wasm"));
const page = readFileSync("page/index.html", "utf8")
  .replace(/<!-- include (\S+) -->/g, (_, name) => readFileSync(`page/${name}`, "utf8"))
  .replace("<!-- style -->", () => `<style>${bundle("page/style/index.css")}</style>`)
  .replace("<!-- module -->", () => module)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);

const path = process.argv[2] ?? "bubble.html";
writeFileSync(path, page);
console.log(`Wrote ${path} (${Math.ceil(Buffer.byteLength(page) / 1000)} KB)`);
