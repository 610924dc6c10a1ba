// The field and the rules of the selected level. Each can be handed on to all the others.

import { censusOf, stoneChoices } from "#wasm";
import { nameOf, occupied } from "../ui/colours";
import { byId, counted, make } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { icon } from "../ui/sprites";
import { type Field, isCheckbox } from "./kept-fields";
import { configured, factsOf, type Settings } from "./level";
import type { Pack } from "./pack";

type Key = keyof Settings;

export class SettingsForm {
  private readonly form = byId("settings", HTMLFormElement);
  private readonly forAll: { keys: Key[]; button: HTMLElement }[] = [];
  /** Fields are filled only when the levels change, so that a rating does not interrupt typing. */
  private drawn = { levels: [""], level: "" };

  constructor(private readonly pack: Pack) {
    for (const row of this.form.querySelectorAll(".setting")) {
      const names = [...row.querySelectorAll<Field>("[name]")].map(({ name }) => name as Key);
      const keys: Key[] = names.length > 0 ? names : ["stones"];
      const button = make(
        "button",
        { type: "button", title: "Give every level this value" },
        "For all",
      );
      button.ariaLabel = `For all levels: ${row.firstElementChild?.textContent}`;
      button.onclick = () => {
        this.handOn(keys);
        row.querySelector<Field>("input, select")?.focus({ preventScroll: true });
      };
      row.append(button);
      this.forAll.push({ keys, button });
    }
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("change", ({ target }) => this.take(target as Field));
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
      const value = settings[field.name as Key];
      if (isCheckbox(field)) field.checked = value === true;
      else field.value = `${value || ""}`;
    }
    const focused = byId("stones").querySelector<HTMLInputElement>(":focus")?.value;
    const chips = stoneChoices(level).map(({ colour, spelled, isStone }) => {
      const title = `${nameOf(occupied(colour))} is a stone`;
      const box = make("input", { type: "checkbox", value: spelled, checked: isStone });
      box.ariaLabel = title;
      const look = isStone ? "stone" : "plain";
      return make("label", { className: "tool colour", title }, box, icon(occupied(colour), look));
    });
    byId("stones").replaceChildren(...chips);
    this.stoneBoxes.find(({ value }) => value === focused)?.focus();
  }

  private get stoneBoxes(): HTMLInputElement[] {
    return [...byId("stones").querySelectorAll("input")];
  }

  private take(field: Field): void {
    if (!field.validity.valid) {
      const label = field.ariaLabel ?? field.labels?.[0]?.textContent;
      warn(`${label} was not changed. ${field.validationMessage}`);
      this.fill();
      return;
    }
    const change = { [field.name || "stones"]: this.valueOf(field) };
    const { level, cut } = changed(this.pack.level, change);
    this.pack.edit(level);
    warnOfCut(cut);
  }

  private valueOf(field: Field): Settings[Key] {
    if (!field.name) return this.stoneBoxes.map((box) => (box.checked ? box.value : "")).join("");
    if (field.type === "number") return Number(field.value);
    return isCheckbox(field) ? field.checked : field.value;
  }

  private async handOn(keys: Key[]): Promise<void> {
    const { settings } = factsOf(this.pack.level);
    const change = Object.fromEntries(keys.map((key) => [key, settings[key]]));
    const results = await this.pack.mapLevels((level) => changed(level, change));
    this.pack.setLevels(results.map(({ level }) => level));
    tell(`All ${counted(results.length, "level")} have it now.`);
    warnOfCut(results.reduce((sum, { cut }) => sum + cut, 0));
  }
}

/** The new level, and how many bubbles fell outside its field. */
function changed(old: string, change: Partial<Settings>): { level: string; cut: number } {
  const level = configured(old, change);
  const mayCut = "rows" in change || "cols" in change || "layout" in change;
  return { level, cut: mayCut ? censusOf(old).bubbles - censusOf(level).bubbles : 0 };
}

function warnOfCut(cut: number): void {
  if (cut > 0) warn(`The new field cut off ${counted(cut, "bubble")}. Undo takes that back.`);
}
