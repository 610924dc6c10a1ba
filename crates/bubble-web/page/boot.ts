// Unpacks and runs the script. Until the page is ready, any error means that it could not start.

import { unpack } from "./ui/unpack";

const showFailure = () => document.getElementById("failed")?.removeAttribute("hidden");

// An older browser throws no error for these, but draws the page wrongly.
if (!CSS.supports("selector(:has(a)) and (height: 1dvh)")) showFailure();
for (const kind of ["error", "unhandledrejection"]) {
  addEventListener(kind, () => "ready" in document.body.dataset || showFailure());
}
const text = new TextDecoder().decode(await unpack(GZIPPED_SCRIPT));
document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
