// Starts the module and the three views, and sends each address and file to its view.

import init, { contentsOf } from "#wasm";
import { DesignView, openDesign } from "./design/view";
import { isLink } from "./explain/link";
import { openExplain } from "./explain/state";
import { ExplainView } from "./explain/view";
import { Jobs } from "./jobs/queue";
import { isLevelLink } from "./play/link";
import { openScores } from "./play/scores";
import { openPlay } from "./play/state";
import { PlayView } from "./play/view";
import { byId, utf8 } from "./ui/dom";
import { onFile } from "./ui/files";
import { unpack } from "./ui/unpack";

const VIEWS = ["explain", "play", "design"] as const;

async function start(): Promise<void> {
  const module = await unpack(GZIPPED_MODULE);
  await init({ module_or_path: module });

  const jobs = new Jobs(module);
  const play = new PlayView(await openPlay(), await openScores(), jobs, (level) => {
    if (level) design.open(level);
    go("design");
  });
  const design = new DesignView(await openDesign(), jobs, (level) => {
    play.tryLevel(level);
    go("play");
  });
  const explain = new ExplainView(await openExplain(), (text) => openLevels("Pasted levels", text));
  const views = { explain, play, design };

  function route(): void {
    if (isLevelLink(location.hash)) {
      play.follow(location.hash);
      history.replaceState(null, "", "#play");
    }
    const shown = VIEWS.find((name) => location.hash === `#${name}`) ?? "explain";
    for (const name of VIEWS) {
      byId(`${name}-view`).hidden = name !== shown;
      byId(`${name}-tab`).ariaCurrent = name === shown ? "page" : null;
      views[name].setVisible(name === shown);
    }
    if (!isLink(location.hash)) return;
    explain.follow(location.hash);
    // A link that stayed in the address would replace the text again, on a reload or on Back.
    history.replaceState(null, "", "#explain");
  }

  function go(name: (typeof VIEWS)[number]): void {
    history.pushState(null, "", `#${name}`);
    route();
  }

  function openLevels(name: string, text: string, kind = contentsOf(utf8(text)).kind): void {
    if (byId("design-view").hidden && kind !== "grid") {
      if (play.openFile(name, text)) go("play");
      return;
    }
    if (byId("design-view").hidden) go("design");
    design.openFile(name, text);
  }

  onFile((name, text, card) => {
    if (card.id === "output-card") return explain.loadOutput(text);
    const { kind, cases } = contentsOf(utf8(text));
    if (kind !== "cases" || (cases === 0 && byId("explain-view").hidden)) {
      openLevels(name, text, kind);
    } else {
      go("explain");
      explain.load(text);
    }
  });
  addEventListener("hashchange", route);
  route();
  document.body.dataset.ready = "";
}

await start();
