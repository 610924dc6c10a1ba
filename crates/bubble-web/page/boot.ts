// Decompresses and runs the main script. Any error before the page is ready is reported as a
// failure to start.

import { unpack } from "./ui/unpack";

const showFailure = () => document.getElementById("failed")?.removeAttribute("hidden");

// Older browsers lack these CSS features. They throw no error, but draw the page wrongly.
if (!CSS.supports("selector(:has(a)) and (height: 1dvh)")) showFailure();
for (const kind of ["error", "unhandledrejection"]) {
  addEventListener(kind, () => "ready" in document.body.dataset || showFailure());
}
const text = new TextDecoder().decode(await unpack(GZIPPED_SCRIPT));
document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
