// Rates levels off the main thread. It is sent the module, and then one level at a time.

import { Coach, initSync, Level } from "#wasm";

let coach: Coach | undefined;

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | string>) => {
  if (typeof data !== "string") {
    initSync({ module: data });
    return;
  }
  coach ??= new Coach();
  const level = new Level(data);
  postMessage(coach.rate(level));
  level.free();
});
