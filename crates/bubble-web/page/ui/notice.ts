// The notice at the bottom of the window. It lasts until the user's work or view changes, and never
// covers Undo.

import { byId, make, onClick } from "./dom";

const BRIEF_MS = 3500;
let timer: number | undefined;
/** Whether the action that raised the notice is still running. */
let isFresh = false;

function show(content: (Node | string)[], isWarning: boolean): void {
  clearTimeout(timer);
  byId("notice-text").replaceChildren(make("div", {}, ...content));
  byId("notice").className = isWarning ? "shown warning" : "shown";
  if (!isWarning) timer = window.setTimeout(dismiss, BRIEF_MS);
  isFresh = true;
  queueMicrotask(() => {
    isFresh = false;
    avoidUndo();
  });
}

/** Shows a confirmation, which disappears after a few seconds. */
export function tell(message: string): void {
  show([message], false);
}

/** Shows a warning, which has no time limit. */
export function warn(...content: (Node | string)[]): void {
  show(content, true);
}

/** Shows a question, with a button for each answer. */
export function ask(question: string, answers: Record<string, () => void>): void {
  const buttons = Object.entries(answers).map(([label, onclick]) =>
    make("button", { onclick }, label),
  );
  const group = make("div", { className: "group" }, ...buttons);
  group.addEventListener("click", ({ target }) => target !== group && dismiss(), true);
  warn(question, group);
}

export function dismiss(): void {
  clearTimeout(timer);
  byId("notice-text").replaceChildren();
  byId("notice").className = "";
}

/** Dismisses the notice, unless the action that is running now raised it. */
export function dismissOutdated(): void {
  if (!isFresh) dismiss();
}

/** Moves the notice to the top of the window while its usual place would cover the Undo button. */
function avoidUndo(): void {
  const notice = byId("notice");
  const undo = document.querySelector(".view:not([hidden]) [id$=-undo]:not(#ending-undo)");
  if (!undo || !notice.classList.contains("shown")) return;
  notice.classList.remove("at-top");
  const [a, b] = [notice.getBoundingClientRect(), undo.getBoundingClientRect()];
  const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  notice.classList.toggle("at-top", overlaps);
}

onClick("notice-close", dismiss);
for (const type of ["scroll", "resize"]) addEventListener(type, avoidUndo);
