// The one message at the foot of the page.

import { byId, make, onClick } from "./dom";

const BRIEF_MS = 3500;
let timer: number | undefined;

/** Gives a function that takes the message down, unless another has replaced it. */
function show(content: (Node | string)[], isWarning: boolean): () => void {
  clearTimeout(timer);
  const message = make("div", {}, ...content);
  byId("notice-text").replaceChildren(message);
  byId("notice").className = content.length === 0 ? "" : isWarning ? "shown warning" : "shown";
  if (!isWarning && content.length > 0) timer = window.setTimeout(dismiss, BRIEF_MS);
  return () => message.isConnected && dismiss();
}

/** Good news, which goes away by itself. */
export function tell(message: string): () => void {
  return show([message], false);
}

/** This stays until it is dismissed. */
export function warn(...content: (Node | string)[]): () => void {
  return show(content, true);
}

export function dismiss(): void {
  show([], false);
}

onClick("notice-close", dismiss);
