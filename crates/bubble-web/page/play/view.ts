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
import { type Move, replay, type SavedGame } from "./replay";
import type { Scores } from "./scores";
import { starsOf } from "./stars";
import { firstGame, newGame, type Place, type PlayPlaces, type PlayState } from "./state";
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
  private checked = { level: "", fault: undefined as string | undefined };
  private readonly tiles = {
    ours: new Tiles("our-levels", (index) => this.choose({ list: "ours", index })),
    file: new Tiles("file-levels", (index) => this.choose({ list: "file", index })),
  };

  constructor(
    private readonly places: PlayPlaces,
    private readonly scores: Scores,
    private readonly jobs: Jobs,
    private readonly designed: DesignedLevels,
    /** Shows Design, with a level to add to it unless that came from there. */
    toDesign: (level?: string) => void,
  ) {
    this.live = new LiveGame(this.state.game, () => this.draw());
    places.subscribe(() => {
      if (this.hintRequest?.game !== JSON.stringify(this.state.game)) this.hintRequest = undefined;
    });
    jobs.subscribe(() => {
      this.takeHint();
      this.updateStars();
    });
    designed.slice.subscribe(() => this.followDesign());
    for (const source of [places, scores, jobs]) source.subscribe(() => this.draw());

    const restart = () => this.start(places.shown, this.state.place, this.state.game.level);
    const undo = () => places.move(-1);
    const hint = () => this.askForHint();
    const swap = () => this.live.game.rules.may_swap && this.play("swap");
    bindUndo("play", places);
    for (const id of ["restart", "ending-again"]) onClick(id, restart);
    onClick("hint", hint);
    onClick("ending-undo", () => this.undoShot());
    onClick("ending-next", () => this.choose(this.nextPlace));
    onClick("swap", () => {
      swap();
      focusArena();
    });
    onClick("ending-close", () => this.closeEnding());
    onClick("edit-level", () => toDesign(this.state.game.level));
    onClick("own-game", () => places.show("own"));
    onClick("link-game", () => places.show("link"));
    for (const id of ["back-to-design", "ending-design"]) onClick(id, () => toDesign());
    onClick("level-link", () => copyLink(this.state.game.level));
    onClick("close-file", () => this.closeFile());
    bindPointer(this.live, () => this.play(this.live.arena.angle), swap);
    const shortcuts = { u: undo, h: hint, r: restart, s: swap, escape: () => this.closeEnding() };
    bindKeys(this.live, () => this.fireByKey(), shortcuts);
  }

  private get state(): PlayState {
    return this.places.slice.state;
  }

  private get own(): Slice<PlayState> {
    return this.places.slices.own;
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
    if (!levels[0]) return false;
    const place: Place = { list: "file", index: 0 };
    this.own.commit({ file: { name, levels }, place, game: newGame(levels[0]) });
    this.places.show("own");
    this.focus();
    return true;
  }

  tryLevel(level: string): void {
    this.start("design", { list: "design", index: 0 }, level);
  }

  follow(fragment: string): void {
    const link = readLink(fragment);
    if ("reason" in link) return void warn(`This link does not work: ${link.reason}.`);
    const { place, game } = this.places.slices.link.state;
    if (place.list === "link" && game.level === link.level) this.places.show("link");
    else this.start("link", { list: "link", index: 0 }, link.level);
  }

  /** If Design's level is being tried and has changed there, plays the new version instead. */
  private followDesign(): void {
    const { game } = this.state;
    const { level, levels } = this.designed;
    const isTried = this.places.shown === "design" && !byId("play-view").hidden;
    if (!isTried || levels.includes(game.level)) return;
    if (factsOf(level).rated !== factsOf(game.level).rated) this.tryLevel(level);
    else this.places.slice.amend({ ...this.state, game: { ...game, level } });
  }

  /** Takes back the last shot, and nothing that came after it, such as closing a file. */
  private undoShot(): void {
    const { state } = this;
    this.places.move(-1);
    // Usually undo has led to this very state, and the commit changes nothing.
    this.setMoves(state, state.game.moves.slice(0, -1));
  }

  private setMoves(state: PlayState, moves: Move[]): void {
    this.places.slice.commit({ ...state, game: { ...state.game, moves } });
  }

  private closeEnding(): void {
    this.closedGame = this.state.game;
    this.draw();
  }

  private closeFile(): void {
    const { place, game } = this.own.state;
    this.own.commit(place.list === "file" ? firstGame() : { place, game });
    this.focus();
  }

  private levelsOf(list: Place["list"]): string[] {
    if (list === "file") return this.own.state.file?.levels ?? [];
    return list === "ours" ? OUR_LEVELS : [];
  }

  private titleOf({ list, index }: Place, level: string): string {
    const name = factsOf(level).name.trim() || undefined;
    if (list === "design") return name ?? "Your level";
    if (list === "link") return name ?? "A shared level";
    return name ? `${index + 1}. ${name}` : `Level ${index + 1} of ${this.own.state.file?.name}`;
  }

  private get nextPlace(): Place {
    const { list, index } = this.state.place;
    return { list, index: index + 1 };
  }

  private choose({ list, index }: Place): void {
    const { place, game } = this.own.state;
    const level = this.levelsOf(list)[index];
    const isCurrent = place.list === list && place.index === index;
    if (level && !(isCurrent && replay(game).status === "playing")) {
      this.start("own", { list, index }, level);
    } else {
      this.focus();
      this.places.show("own");
    }
  }

  /** Starts a level. Consecutive games that are left without a move share one step of undo. */
  private start(where: PlayPlaces["shown"], place: Place, level: string): void {
    const slice = this.places.slices[where];
    // The first game in a link's or Design's place has nothing before it that undo should reach.
    const isFirst = where !== "own" && slice.state.place.list !== where;
    const state = { file: slice.state.file, place, game: newGame(level) };
    if (isFirst) slice.amend(state);
    else slice.commit(state, "browsing");
    this.focus();
    this.places.show(where);
  }

  private play(move: Move): void {
    if (!this.live.isReady) return;
    const { state } = this;
    this.setMoves(state, [...state.game.moves, move]);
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
      game: JSON.stringify(this.state.game),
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
    return [this.state.game.level, ...listed].filter((level) => this.scores.bestOf(level));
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
    this.places.slice.pin();
    const { place, game } = this.state;
    this.live.follow(game);
    const best = this.scores.bestOf(game.level);
    const rating = this.ratingOf(game.level);
    const fault = this.faultOf(game.level);
    const listed = this.levelsOf(place.list).length;
    const { game: live, start } = this.live;
    const storedStars = live.shots === best ? this.scores.starsOf(game.level) : undefined;
    const panel = {
      game: live,
      start,
      title: this.titleOf(place, game.level),
      best,
      rating,
      stars: rating ? starsOf(live.shots, rating.value) : storedStars,
      fault,
      levelsAfter: listed > 0 ? listed - 1 - place.index : undefined,
      isFromDesign: this.places.shown === "design",
    };
    drawPanel(panel, this.hintRequest !== undefined);
    const hasEnded = this.live.game.status !== "playing" && !this.live.arena.isFlying;
    drawEnding(panel, hasEnded && game !== this.closedGame);

    const { shown, slices } = this.places;
    byId("own-game").hidden = shown === "own";
    byId("link-game").hidden = shown === "link" || slices.link.state.place.list !== "link";
    const { file } = this.own.state;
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
