// The package's entry point.

import gzippedModule from "../generated/bubble_js_bg.wasm.gz";
import { loadEngine } from "./game.js";
import { unzip } from "./unzip.js";

export { Game, pointAlong } from "./game.js";
export type * from "./types.js";

let loading: Promise<void> | undefined;

/**
 * Prepares the engine. Await it before the first game; calling it again does no harm.
 * The WebAssembly is part of this file, so nothing is fetched and no bundler needs setting up.
 */
export function init(): Promise<void> {
  loading ??= unzip(gzippedModule).then(loadEngine);
  return loading;
}
