// The one message at the foot of the page.

import { byId, onClick } from "./dom";

const BRIEF_MS = 3500;
let timer: number | undefined;

function show(content: (Node | string)[], isWarning: boolean): void {
  clearTimeout(timer);
  byId("notice-text").replaceChildren(...content);
  byId("notice").className = content.length === 0 ? "" : isWarning ? "shown warning" : "shown";
}

/** Good news, which goes away by itself. */
export function tell(message: string): void {
  show([message], false);
  timer = window.setTimeout(dismiss, BRIEF_MS);
}

/** This stays until it is dismissed. */
export function warn(...content: (Node | string)[]): void {
  show(content, true);
}

export function dismiss(): void {
  show([], false);
}

onClick("notice-close", dismiss);
