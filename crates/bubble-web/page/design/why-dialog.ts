// "Why is it hard?", which shows what `rate --why` finds. A click makes one of its changes.

import { painted, type WhyRequest } from "#wasm";
import type { Job } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import { byId, make, onClick, setText } from "../ui/dom";
import { dialogById } from "./dialog";
import type { Pack } from "./pack";
import type { Ratings } from "./ratings";
import { sentence } from "./words";

export class WhyDialog {
  readonly dialog = dialogById("why-dialog");
  /** The finished result on show. Drawing it again would take the focus from its buttons. */
  private shown: unknown;

  constructor(
    private readonly pack: Pack,
    private readonly ratings: Ratings,
    private readonly queue: Jobs,
    redraw: () => void,
  ) {
    onClick("why", () => {
      this.dialog.showModal();
      redraw();
    });
    this.dialog.addEventListener("close", redraw);
  }

  private get input(): string {
    const { rated, settings } = factsOf(this.pack.level);
    const bot = settings.target ? settings.target_bot : this.ratings.packBot;
    return JSON.stringify({ level: rated, bot } satisfies WhyRequest);
  }

  get jobs(): Job[] {
    return this.dialog.open ? [["why", this.input]] : [];
  }

  draw(): void {
    if (!this.dialog.open) return;
    const result = this.queue.get("why", this.input);
    const { value, error, isDone } = result ?? {};
    setText("why-title", `Why level ${this.pack.selected + 1} is hard`);
    Object.assign(byId("why-progress"), { hidden: Boolean(isDone), value: value?.progress ?? 0 });
    if (result && result === this.shown) return;
    this.shown = result;
    const text = error ? sentence(error) : value?.summary.join(" ");
    setText("why-summary", text || "The bot is playing some thousands of games…");
    const src = value?.picture && `data:image/svg+xml,${encodeURIComponent(value.picture)}`;
    const changes = (value?.changes ?? []).map(([words, stroke]) => {
      const onclick = () => {
        this.dialog.close();
        this.pack.edit(painted(this.pack.level, stroke));
      };
      return make("button", { onclick }, words);
    });
    byId("why-body").replaceChildren(
      src ? make("img", { src, alt: "The bubbles that lost games most often left" }) : "",
      make("p", {}, value?.heading ?? ""),
      ...changes,
    );
  }
}
