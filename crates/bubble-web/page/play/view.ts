// The Play view: the current game, its panel, its ending, and the lists of levels.

import { summaryOf } from "#wasm";
import type { Job } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import type { Slice } from "../store/slice";
import { bindUndo } from "../store/undo";
import { byId, onClick, setText } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { bindKeys, bindPointer } from "./controls";
import { OUR_LEVELS } from "./level";
import { readLevelFile } from "./level-file";
import { copyLink, readLink } from "./link";
import { LiveGame } from "./live-game";
import { drawEnding, drawPanel, focusArena } from "./panel";
import type { Move, SavedGame } from "./replay";
import type { Scores } from "./scores";
import { starsOf } from "./stars";
import { firstGame, newGame, type Place, type PlayState } from "./state";
import { Tiles } from "./tiles";

const LISTS = ["ours", "file"] as const;

/** What Play needs to know about Design's pack. */
export interface DesignedLevels {
  readonly levels: string[];
  /** The selected level. */
  readonly level: string;
  readonly slice: { subscribe(listener: () => void): void };
}

export class PlayView {
  private readonly live: LiveGame;
  /**
   * A hint that is being computed. If Space is pressed meanwhile, the hint is fired when it
   * arrives.
   */
  private hintRequest: { game: string; save: string; thenFire: boolean } | undefined;
  /** The finished game whose ending card was closed. */
  private closedGame: SavedGame | undefined;
  /** The level that "Edit this level" last sent to Design. */
  private edited: string | undefined;
  private checked = { level: "", fault: undefined as string | undefined };
  private readonly tiles = {
    ours: new Tiles("our-levels", (index) => this.choose({ list: "ours", index })),
    file: new Tiles("file-levels", (index) => this.choose({ list: "file", index })),
  };

  constructor(
    private readonly slice: Slice<PlayState>,
    private readonly scores: Scores,
    private readonly jobs: Jobs,
    private readonly designed: DesignedLevels,
    /** Shows Design, with a level to add to it unless that came from there. */
    toDesign: (level?: string) => void,
  ) {
    this.live = new LiveGame(slice.state.game, () => this.draw());
    slice.subscribe(() => {
      if (this.hintRequest?.game !== JSON.stringify(slice.state.game)) this.hintRequest = undefined;
    });
    jobs.subscribe(() => {
      this.takeHint();
      this.updateStars();
    });
    designed.slice.subscribe(() => this.followDesign());
    for (const source of [slice, scores, jobs]) source.subscribe(() => this.draw());

    const restart = () => this.browse(slice.state.place, slice.state.game.level);
    const undo = () => slice.move(-1);
    const hint = () => this.askForHint();
    const swap = () => this.live.game.rules.may_swap && this.play("swap");
    bindUndo("play", slice);
    for (const id of ["restart", "ending-again"]) onClick(id, restart);
    onClick("hint", hint);
    onClick("ending-undo", undo);
    onClick("ending-next", () => this.choose(this.nextPlace));
    onClick("swap", () => {
      swap();
      focusArena();
    });
    onClick("ending-close", () => this.closeEnding());
    onClick("edit-level", () => {
      this.edited = slice.state.game.level;
      toDesign(this.edited);
    });
    for (const id of ["back-to-design", "ending-design"]) onClick(id, () => toDesign());
    onClick("level-link", () => copyLink(slice.state.game.level));
    onClick("close-file", () => this.closeFile());
    bindPointer(this.live, () => this.play(this.live.arena.angle), swap);
    const shortcuts = { u: undo, h: hint, r: restart, s: swap, escape: () => this.closeEnding() };
    bindKeys(this.live, () => this.fireByKey(), shortcuts);
  }

  setVisible(isVisible: boolean): void {
    if (isVisible) this.focus();
    else this.hintRequest = undefined;
    this.followDesign();
    this.updateStars();
    this.draw();
  }

  /** Opens a file of levels. Returns false if it has none. */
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
    if ("reason" in link) warn(`This link does not work: ${link.reason}.`);
    else if (link.level !== this.slice.state.game.level) {
      this.start({ list: "link", index: 0 }, link.level);
    }
  }

  /** If the level is one of Design's and has changed there, plays the new version instead. */
  private followDesign(): void {
    const { file, place, game } = this.slice.state;
    const isDesigned = place.list === "design" || game.level === this.edited;
    const { level, levels } = this.designed;
    if (byId("play-view").hidden || !isDesigned || levels.includes(game.level)) return;
    const playsAlike = factsOf(level).rated === factsOf(game.level).rated;
    const next = playsAlike ? { ...game, level } : newGame(level);
    this.slice.commit({ file, place: { list: "design", index: 0 }, game: next }, "browsing");
    if (game.moves.length > next.moves.length) {
      tell("The level has changed in Design. Undo brings back your game of the old one.");
    }
  }

  private closeEnding(): void {
    this.closedGame = this.slice.state.game;
    this.draw();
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
    const name = factsOf(level).name.trim() || undefined;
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
    const isUnderWay = this.live.game.status === "playing";
    if (!level || (isUnderWay && place.list === list && place.index === index)) this.focus();
    else this.browse({ list, index }, level);
  }

  /** Starts a level. Consecutive games that are left without a move share one step of undo. */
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
    const { status, shots } = this.live.game;
    if (status !== "won") return;
    this.scores.recordWin(state.game.level, shots);
    this.updateStars();
  }

  private fireByKey(): void {
    if (this.hintRequest) this.hintRequest.thenFire = true;
    else this.play(this.live.arena.angle);
  }

  private askForHint(): void {
    focusArena();
    if (!this.live.isReady || this.live.returnToHint()) return;
    this.hintRequest ??= {
      game: JSON.stringify(this.slice.state.game),
      save: this.live.game.save(),
      thenFire: false,
    };
    this.takeHint();
    this.draw();
  }

  private takeHint(): void {
    const request = this.hintRequest;
    const result = request && this.jobs.get("hint", request.save);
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

  private ratingOf(level: string) {
    return this.jobs.get("expert", factsOf(level).rated);
  }

  private get wonLevels(): string[] {
    const listed = LISTS.flatMap((list) => this.levelsOf(list));
    return listed.filter((level) => this.scores.bestOf(level));
  }

  /** Stores the stars of each won level whose rating has arrived. */
  private updateStars(): void {
    for (const level of this.wonLevels) {
      const [shots, rating] = [this.scores.bestOf(level), this.ratingOf(level)];
      if (shots && rating) this.scores.recordStars(level, starsOf(shots, rating.value));
    }
  }

  private faultOf(level: string): string | undefined {
    if (level !== this.checked.level) this.checked = { level, fault: summaryOf(level).fault };
    return this.checked.fault;
  }

  private draw(): void {
    if (byId("play-view").hidden) return void this.jobs.want("play", []);
    const { file, place, game } = this.slice.state;
    this.live.follow(game);
    const best = this.scores.bestOf(game.level);
    const rating = this.ratingOf(game.level);
    const fault = this.faultOf(game.level);
    const hasNext = this.nextPlace.index < this.levelsOf(place.list).length;
    const title = this.titleOf(place, game.level);
    const isFromDesign = place.list === "design";
    const panel = {
      game: this.live.game,
      start: this.live.start,
      title,
      best,
      rating,
      fault,
      hasNext,
      isFromDesign,
    };
    drawPanel(panel, this.hintRequest !== undefined);
    const hasEnded = this.live.game.status !== "playing" && !this.live.arena.isFlying;
    drawEnding(panel, hasEnded && game !== this.closedGame);

    byId("file-bar").hidden = !file;
    setText("file-name", file?.name ?? "");
    for (const list of LISTS) {
      const tileOf = (level: string, index: number) => ({
        level,
        title: this.titleOf({ list, index }, level),
        stars: this.scores.starsOf(level),
        isCurrent: list === place.list && index === place.index,
      });
      this.tiles[list].draw(this.levelsOf(list).map(tileOf));
    }
    const hint: Job[] = this.hintRequest ? [["hint", this.hintRequest.save]] : [];
    const ratings = [game.level, ...this.wonLevels].map(
      (level): Job => ["expert", factsOf(level).rated],
    );
    this.jobs.want("play", [...hint, ...ratings]);
  }
}
