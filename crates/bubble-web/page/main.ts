// Starts the WebAssembly module and the three views, and routes each URL and file to its view.

import { loadEngine } from "bubble-game";
import { contentsOf } from "#wasm";
import { DesignView, openDesign } from "./design/view";
import { isLink } from "./explain/link";
import { openExplain } from "./explain/state";
import { ExplainView } from "./explain/view";
import { Jobs } from "./jobs/queue";
import { isLevelLink } from "./play/link";
import { Scores } from "./play/scores";
import { openPlay } from "./play/state";
import { PlayView } from "./play/view";
import { byId, utf8 } from "./ui/dom";
import { guardDoubleClicks } from "./ui/double-click";
import { type OpenedFile, onFiles } from "./ui/files";
import { dismissOutdated } from "./ui/notice";
import { unpack } from "./ui/unpack";

const VIEWS = ["explain", "play", "design"] as const;

async function start(): Promise<void> {
  const module = await unpack(byId("packed-module").textContent ?? "");
  await loadEngine(module);

  const jobs = new Jobs(module);
  const stored = {
    explain: await openExplain(),
    play: await openPlay(),
    scores: await Scores.open(),
    design: await openDesign(),
  };
  const play = new PlayView(stored.play, stored.scores, jobs, stored.design.pack, (level) => {
    if (level) design.open(level);
    go("design");
  });
  const design = new DesignView(stored.design, jobs, (level) => {
    play.tryLevel(level);
    go("play");
  });
  const explain = new ExplainView(stored.explain, (text) =>
    open([{ name: "Pasted levels", text, bytes: utf8(text) }]),
  );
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
    // Remove the link from the URL, or a reload or Back would replace the text again.
    history.replaceState(null, "", "#explain");
  }

  function go(name: (typeof VIEWS)[number]): void {
    history.pushState(null, "", `#${name}`);
    dismissOutdated();
    route();
  }

  /** Opens files in the view that suits their contents. Only Design takes several at once. */
  function open(files: OpenedFile[], card?: Element): void {
    const [file, second] = files;
    if (!file) return;
    if (card?.id === "output-card") return void explain.loadOutput(file.text);
    const { kind, cases } = contentsOf(utf8(file.text));
    const isGameFile = file.name.endsWith(".toml");
    if (!second && !isGameFile && kind === "cases" && (cases > 0 || !byId("explain-view").hidden)) {
      go("explain");
      explain.load(file.text);
    } else if (byId("design-view").hidden && kind !== "grid" && !isGameFile) {
      if (play.openFile(file.name, file.text)) go("play");
    } else {
      if (byId("design-view").hidden) go("design");
      design.openFiles(files);
    }
  }

  onFiles(open);
  guardDoubleClicks();
  addEventListener("hashchange", () => {
    dismissOutdated();
    route();
  });
  byId("loading").remove();
  route();
  for (const slice of [stored.explain, stored.play, stored.design.pack.slice]) {
    slice.onUserChange(dismissOutdated);
  }
  document.body.dataset.ready = "";
}

await start();
