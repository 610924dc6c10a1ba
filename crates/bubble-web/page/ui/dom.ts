// Small DOM helpers. They insert text as text nodes, never as HTML.

export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, kind: new () => T): T;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Sets an element's text only if it differs, so that a screen reader does not repeat it. */
export function setText(id: string, text: string | number): void {
  const element = byId(id);
  if (element.textContent !== `${text}`) element.textContent = `${text}`;
}

/** Enables or disables a button. Unlike `disabled`, this lets the button keep the focus. */
export function setEnabled(id: string, isEnabled: boolean): void {
  byId(id).ariaDisabled = isEnabled ? null : "true";
}

export function onClick(id: string, action: () => void): void {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (button.ariaDisabled !== "true") action();
  });
}

/** How far each key moves the selection in a list. */
export const LIST_MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

/** The key that was pressed. On a layout of another script, a letter is read as on a US keyboard. */
export function latinKey({ key, code }: KeyboardEvent): string {
  const isOtherScript = key.length === 1 && key > "\u024f" && code.startsWith("Key");
  return isOtherScript ? code.slice(3).toLowerCase() : key;
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** A count with its noun, such as "1 case" or "10,000 cases". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
