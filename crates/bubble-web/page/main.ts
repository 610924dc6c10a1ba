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
import { ask, dismissOutdated } from "./ui/notice";
import { unpack } from "./ui/unpack";

const VIEWS = ["explain", "play", "design"] as const;
/** A right output has nothing but one number on each line. */
const NOT_ANSWERS = /[^\d\s]|\d[ \t]+\d/;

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
  const explain = new ExplainView(stored.explain, (text) => {
    const file = { name: "Pasted levels", text, bytes: utf8(text) };
    if (contentsOf(file.bytes).kind === "grid") openInDesign([file]);
    else open([file]);
  });
  const views = { explain, play, design };

  function route(): void {
    // A link is removed from the URL, or a reload or Back would follow it again.
    if (isLevelLink(location.hash)) {
      play.follow(location.hash);
      history.replaceState(null, "", "#play");
    }
    if (isLink(location.hash)) {
      explain.follow(location.hash);
      history.replaceState(null, "", "#explain");
    }
    const shown = VIEWS.find((name) => location.hash === `#${name}`) ?? "explain";
    for (const name of VIEWS) {
      byId(`${name}-view`).hidden = name !== shown;
      byId(`${name}-tab`).ariaCurrent = name === shown ? "page" : null;
      views[name].setVisible(name === shown);
    }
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
    const { name, text } = file;
    const kind = name.endsWith(".toml") ? "game" : contentsOf(utf8(text)).kind;
    const inExplain = !byId("explain-view").hidden;
    if (inExplain && (card?.id === "output-card" || !NOT_ANSWERS.test(text))) {
      explain.loadOutput(text);
    } else if (inExplain && (kind === "unknown" || kind === "grid")) {
      ask(`${name} holds no case. Open it as:`, {
        "My program’s output": () => explain.loadOutput(text),
        "The input": () => explain.load(text),
        "A level": () => openInDesign(files),
      });
    } else if (!second && kind === "cases" && (inExplain || contentsOf(utf8(text)).cases > 0)) {
      explain.load(text);
      go("explain");
    } else if (byId("design-view").hidden && kind !== "grid" && kind !== "game") {
      if (play.openFile(name, text)) go("play");
    } else openInDesign(files);
  }

  function openInDesign(files: OpenedFile[]): void {
    if (byId("design-view").hidden) go("design");
    design.openFiles(files);
  }

  // `hashchange` comes late, so a key pressed just after a click would go to the old view.
  for (const name of VIEWS) {
    byId(`${name}-tab`).addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      if (byId(`${name}-view`).hidden) go(name);
    });
  }
  onFiles(open);
  guardDoubleClicks();
  addEventListener("hashchange", () => {
    dismissOutdated();
    route();
  });
  byId("loading").remove();
  route();
  const { slice: pack } = stored.design.pack;
  const places = [stored.explain, stored.play].flatMap(({ slices }) => Object.values(slices));
  for (const slice of [...places, pack]) slice.onUserChange(dismissOutdated);
  // Firefox asks the user for permission, so only a designer's work is protected from eviction.
  let hasAsked = false;
  pack.onUserChange(() => {
    if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
    hasAsked = true;
  });
  document.body.dataset.ready = "";
}

await start();
