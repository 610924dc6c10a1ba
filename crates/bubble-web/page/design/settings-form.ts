// The form for the selected level's size, layout and rules. Each value can be applied to all
// levels.

import { type LevelSettings, summaryOf } from "#wasm";
import { factsOf } from "../level";
import { byId, counted, make, setText } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { NumberField } from "../ui/number-field";
import { ColourSetField } from "./colour-set-field";
import { type Field, isCheckbox } from "./kept-fields";
import { configured } from "./level";
import type { Pack } from "./pack";

type SettingsChange = Partial<LevelSettings>;

export class SettingsForm {
  private readonly form = byId("settings", HTMLFormElement);
  private readonly forAll: { keys: string[]; button: HTMLElement }[] = [];
  /**
   * What the form last showed. It is refilled only after a change, so as not to interrupt typing.
   */
  private drawn = { levels: [""], level: "" };
  private readonly numbers = new Map<string, NumberField>();
  private readonly colourSets = [...this.form.querySelectorAll<HTMLElement>("[data-colours]")].map(
    (element) =>
      new ColourSetField(element, (key, colours) => this.applyOrWarn({ [key]: colours })),
  );
  /** The level before the latest run of changes in this form, and after it. */
  private run = { original: "", result: "", change: {} as SettingsChange };

  constructor(private readonly pack: Pack) {
    for (const row of this.form.querySelectorAll(".setting")) {
      const fields = [...row.querySelectorAll<Field>("[name], [data-colours]")];
      const keys = fields.map((field) => field.dataset.colours ?? field.name);
      const button = make(
        "button",
        { type: "button", title: "Give every level this value" },
        "For all",
      );
      button.ariaLabel = `For all levels: ${row.firstElementChild?.textContent}`;
      button.onclick = () => {
        this.applyToAll(keys);
        row.querySelector<Field>("input, select")?.focus({ preventScroll: true });
      };
      row.append(button);
      this.forAll.push({ keys, button });
    }
    this.form.addEventListener("submit", (event) => event.preventDefault());
    for (const input of this.form.querySelectorAll<HTMLInputElement>("[type=number]")) {
      const apply = (value: number, gesture: symbol) =>
        this.apply({ [input.name]: value }, gesture);
      this.numbers.set(input.name, new NumberField(input, apply));
    }
    for (const field of this.form.querySelectorAll<Field>("[name]:not([type=number])")) {
      field.addEventListener("change", () => {
        this.applyOrWarn({ [field.name]: isCheckbox(field) ? field.checked : field.value });
      });
    }
  }

  draw(): void {
    const { level, levels } = this.pack;
    if (levels === this.drawn.levels && level === this.drawn.level) return;
    if (level !== this.drawn.level) this.fill();
    this.drawn = { levels, level };
    const { settings } = factsOf(level);
    const others = levels.map((other) => factsOf(other).settings);
    for (const { keys, button } of this.forAll) {
      button.hidden = others.every((other) => keys.every((key) => other[key] === settings[key]));
    }
  }

  private fill(): void {
    const { level } = this.pack;
    const { settings } = factsOf(level);
    for (const field of this.form.querySelectorAll<Field>("[name]")) {
      const value = settings[field.name];
      const number = this.numbers.get(field.name);
      if (number) number.show(`${value || ""}`);
      else if (isCheckbox(field)) field.checked = value === true;
      else field.value = `${value}`;
    }
    for (const field of this.colourSets) field.show(level);
    const scrolls = Boolean(settings.visible_rows);
    this.showRows("scrolling", scrolls);
    // A file's level may have both, which is invalid. The user needs the fields to fix that.
    this.showRows("pressure", !scrolls || Boolean(settings.pressure_every));
    const hasGoal = settings.goal_top_row || settings.goal_collect;
    setText("goal-summary", hasGoal ? "" : "(clear the board, unless you set another)");
  }

  private showRows(topic: "scrolling" | "pressure", isShown: boolean): void {
    for (const row of this.form.querySelectorAll<HTMLElement>(`[data-for=${topic}]`)) {
      row.hidden = !isShown;
    }
  }

  private applyOrWarn(change: SettingsChange): void {
    const refusal = this.apply(change);
    if (!refusal) return;
    warn(`Nothing was changed. ${refusal}`);
    this.fill();
  }

  /**
   * Returns the reason if the change is refused. Consecutive changes all start from the same level,
   * so growing the field again restores the bubbles that were cut off.
   */
  private apply(latest: SettingsChange, gesture?: symbol): string | undefined {
    const { level } = this.pack;
    const run = level === this.run.result ? this.run : { original: level, change: {} };
    const change = { ...run.change, ...latest };
    try {
      const { level: result, cut } = changed(run.original, change);
      this.run = { original: run.original, result, change };
      this.pack.edit(result, gesture);
      if (resizes(latest)) warnOfCut(cut);
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  private async applyToAll(keys: string[]): Promise<void> {
    const { settings } = factsOf(this.pack.level);
    const change = Object.fromEntries(keys.map((key) => [key, settings[key]]));
    const results = await this.pack.mapLevels((level) => {
      try {
        return { ...changed(level, change), refusal: undefined };
      } catch (error) {
        return { level, cut: 0, refusal: (error as Error).message };
      }
    });
    this.pack.setLevels(results.map(({ level }) => level));
    const refusals = results.flatMap(({ refusal }) => refusal ?? []);
    if (refusals[0]) warn(`${counted(refusals.length, "level")} did not change. ${refusals[0]}`);
    else tell(`All ${counted(results.length, "level")} have it now.`);
    warnOfCut(results.reduce((sum, { cut }) => sum + cut, 0));
  }
}

/** Applies `change`, and counts the bubbles that fall outside the new field. */
function changed(old: string, change: SettingsChange): { level: string; cut: number } {
  const level = configured(old, change);
  // Fill the cache now, while "For all" still yields to the browser between levels.
  factsOf(level);
  return { level, cut: resizes(change) ? summaryOf(old).cells - summaryOf(level).cells : 0 };
}

function resizes(change: SettingsChange): boolean {
  return "rows" in change || "cols" in change || "layout" in change;
}

function warnOfCut(cut: number): void {
  if (cut > 0) warn(`The new field cut off ${counted(cut, "bubble")}. Undo takes that back.`);
}
