// Starts the module and the three views, and sends each address and file to its view.

import init, { contentsOf } from "#wasm";
import { DesignView } from "./design/view";
import { isLink } from "./explain/link";
import { ExplainView } from "./explain/view";
import { Ratings } from "./play/ratings";
import { Store } from "./play/store";
import { PlayView } from "./play/view";
import { byId, utf8 } from "./ui/dom";
import { onFile } from "./ui/files";
import { warn } from "./ui/notice";

const VIEWS = ["explain", "play", "design"] as const;
/** A file's kind shows in its first lines. */
const HEAD = 4096;

function unpackModule(): Promise<ArrayBuffer> {
  const bytes = Uint8Array.from(atob(GZIPPED_MODULE), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function start(): Promise<void> {
  const module = await unpackModule();
  await init({ module_or_path: module });

  const [ratings, store] = [new Ratings(module), new Store()];
  const play = new PlayView(store, ratings, (level) => {
    design.open(level);
    go("design");
  });
  const design = new DesignView(store, ratings, (level) => {
    play.tryLevel(level);
    go("play");
  });
  const explain = new ExplainView((text) => openLevels("Pasted levels", text));
  const views = { explain, play, design };

  function route(): void {
    const shown = VIEWS.find((name) => location.hash === `#${name}`) ?? "explain";
    for (const name of VIEWS) {
      byId(`${name}-view`).hidden = name !== shown;
      byId(`${name}-tab`).ariaCurrent = name === shown ? "page" : null;
      views[name].setVisible(name === shown);
    }
    if (isLink(location.hash)) explain.follow(location.hash);
  }

  function go(name: (typeof VIEWS)[number]): void {
    history.pushState(null, "", `#${name}`);
    route();
  }

  function openLevels(name: string, text: Uint8Array): void {
    if (play.openFile(name, text)) go("play");
  }

  onFile((name, text) => {
    const { hasLevels, cases } = contentsOf(utf8(text.slice(0, HEAD)));
    if (hasLevels || (cases === 0 && byId("explain-view").hidden)) {
      openLevels(name, utf8(text));
    } else {
      go("explain");
      explain.load(text);
    }
  });
  addEventListener("hashchange", route);
  route();
  document.body.dataset.ready = "";
}

start().catch((error: unknown) => {
  warn(`The page could not start. It needs a browser from 2023 or later. (${error})`);
});
