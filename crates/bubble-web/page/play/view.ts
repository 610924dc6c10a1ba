// Play: one game at a time, its panel, its ending, and the levels on offer.

import type { Job, Jobs } from "../jobs/queue";
import type { Slice } from "../store/slice";
import { bindUndo } from "../store/undo";
import { byId, onClick, setText } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { bindKeys, bindPointer } from "./controls";
import { nameOf, OUR_LEVELS } from "./level";
import { readLevelFile } from "./level-file";
import { copyLink, readLink } from "./link";
import { LiveGame } from "./live-game";
import { drawEnding, drawPanel, focusArena } from "./panel";
import { bestOf, recordWin, type Scores } from "./scores";
import { starsOf } from "./stars";
import { firstGame, type Move, newGame, type Place, type PlayState } from "./state";
import { Tiles } from "./tiles";

const LISTS = ["ours", "file"] as const;

export class PlayView {
  private readonly live: LiveGame;
  /** A hint that is on its way. Space, pressed meanwhile, waits for it and plays it. */
  private hintRequest: { game: string; thenFire: boolean } | undefined;
  private takeDownWarning: (() => void) | undefined;
  private readonly tiles = {
    ours: new Tiles("our-levels", (index) => this.choose({ list: "ours", index })),
    file: new Tiles("file-levels", (index) => this.choose({ list: "file", index })),
  };

  constructor(
    private readonly slice: Slice<PlayState>,
    private readonly scores: Scores,
    private readonly jobs: Jobs,
    /** Shows Design, with a level to add to it unless that came from there. */
    toDesign: (level?: string) => void,
  ) {
    this.live = new LiveGame(slice.state.game, () => this.draw());
    slice.subscribe(() => {
      this.takeDownWarning?.();
      if (this.hintRequest?.game !== JSON.stringify(slice.state.game)) this.hintRequest = undefined;
    });
    jobs.subscribe(() => this.takeHint());
    for (const source of [slice, scores, jobs]) source.subscribe(() => this.draw());

    const restart = () => this.browse(slice.state.place, slice.state.game.level);
    const undo = () => slice.move(-1);
    const hint = () => this.askForHint();
    const swap = () => this.live.snapshot.maySwap && this.play("swap");
    bindUndo("play", slice);
    for (const id of ["restart", "ending-again"]) onClick(id, restart);
    onClick("hint", hint);
    onClick("ending-undo", undo);
    onClick("ending-next", () => this.choose(this.nextPlace));
    onClick("swap", () => {
      swap();
      focusArena();
    });
    onClick("edit-level", () => toDesign(slice.state.game.level));
    for (const id of ["back-to-design", "ending-design"]) onClick(id, () => toDesign());
    onClick("level-link", () => copyLink(slice.state.game.level));
    onClick("close-file", () => this.closeFile());
    bindPointer(this.live, () => this.play(this.live.arena.angle), swap);
    bindKeys(this.live, () => this.fireByKey(), { u: undo, h: hint, r: restart, s: swap });
  }

  setVisible(isVisible: boolean): void {
    if (isVisible) this.focus();
    else this.hintRequest = undefined;
    this.draw();
  }

  /** Says whether it held a level. */
  openFile(name: string, text: string): boolean {
    const levels = readLevelFile(name, text);
    if (levels[0]) this.start({ list: "file", index: 0 }, levels[0], { name, levels });
    return levels.length > 0;
  }

  tryLevel(level: string): void {
    this.start({ list: "design", index: 0 }, level);
  }

  follow(fragment: string): void {
    const link = readLink(fragment);
    if ("reason" in link) this.takeDownWarning = warn(`This link does not work: ${link.reason}.`);
    else if (link.level !== this.slice.state.game.level) {
      this.start({ list: "link", index: 0 }, link.level);
    }
  }

  private closeFile(): void {
    const { place, game } = this.slice.state;
    this.slice.commit(place.list === "file" ? firstGame() : { place, game });
    this.focus();
  }

  private levelsOf(list: Place["list"]): string[] {
    if (list === "file") return this.slice.state.file?.levels ?? [];
    return list === "ours" ? OUR_LEVELS : [];
  }

  private titleOf({ list, index }: Place, level: string): string {
    const name = nameOf(level);
    if (list === "design") return name ?? "Your level";
    if (list === "link") return name ?? "A shared level";
    return name ? `${index + 1}. ${name}` : `Level ${index + 1} of ${this.slice.state.file?.name}`;
  }

  private get nextPlace(): Place {
    const { list, index } = this.slice.state.place;
    return { list, index: index + 1 };
  }

  private choose({ list, index }: Place): void {
    const { place } = this.slice.state;
    const level = this.levelsOf(list)[index];
    const isUnderWay = this.live.snapshot.status === "playing";
    if (!level || (isUnderWay && place.list === list && place.index === index)) this.focus();
    else this.browse({ list, index }, level);
  }

  /** However many games are started and left without a move, one undo leads back past them all. */
  private browse(place: Place, level: string): void {
    this.start(place, level, this.slice.state.file, "browsing");
  }

  private start(place: Place, level: string, file = this.slice.state.file, gesture?: string): void {
    this.focus();
    this.slice.commit({ file, place, game: newGame(level) }, gesture);
  }

  private play(move: Move): void {
    if (!this.live.isReady) return;
    const { state } = this.slice;
    this.slice.commit({ ...state, game: { ...state.game, moves: [...state.game.moves, move] } });
    const { status, shots } = this.live.snapshot;
    if (status === "won") recordWin(this.scores, state.game.level, shots);
  }

  private fireByKey(): void {
    if (this.hintRequest) this.hintRequest.thenFire = true;
    else this.play(this.live.arena.angle);
  }

  private askForHint(): void {
    focusArena();
    if (!this.live.isReady || this.live.returnToHint()) return;
    this.hintRequest ??= { game: JSON.stringify(this.slice.state.game), thenFire: false };
    this.takeHint();
    this.draw();
  }

  private takeHint(): void {
    const request = this.hintRequest;
    const result = request && this.jobs.get("hint", request.game);
    if (!result) return;
    this.hintRequest = undefined;
    if (!result.value) return void tell("The bot has no shot to recommend here.");
    if (result.value.swaps) this.play("swap");
    this.live.showHint(result.value);
    if (request.thenFire) this.fireByKey();
  }

  private focus(): void {
    focusArena();
    scrollTo(0, 0);
  }

  private starsOf(level: string): number {
    const shots = bestOf(this.scores, level);
    return shots ? starsOf(shots, this.jobs.get("expert", level)?.value) : 0;
  }

  private draw(): void {
    if (byId("play-view").hidden) return void this.jobs.want("play", []);
    const { file, place, game } = this.slice.state;
    this.live.follow(game);
    const { snapshot, arena } = this.live;
    const best = bestOf(this.scores, game.level);
    const rating = this.jobs.get("expert", game.level);
    const hasNext = this.nextPlace.index < this.levelsOf(place.list).length;
    const title = this.titleOf(place, game.level);
    const isFromDesign = place.list === "design";
    const standing = { snapshot, title, best, rating, hasNext, isFromDesign };
    drawPanel(standing, this.hintRequest !== undefined);
    drawEnding(standing, snapshot.status !== "playing" && !arena.isFlying);

    byId("file-bar").hidden = !file;
    setText("file-name", file?.name ?? "");
    for (const list of LISTS) {
      const tileOf = (level: string, index: number) => ({
        level,
        title: this.titleOf({ list, index }, level),
        stars: this.starsOf(level),
        isCurrent: list === place.list && index === place.index,
      });
      this.tiles[list].draw(this.levelsOf(list).map(tileOf));
    }
    const won = LISTS.flatMap((list) => this.levelsOf(list)).filter((level) => this.starsOf(level));
    const hint: Job[] = this.hintRequest ? [["hint", this.hintRequest.game]] : [];
    const ratings = [game.level, ...won].map((level): Job => ["expert", level]);
    this.jobs.want("play", [...hint, ...ratings]);
  }
}
