import type { Problem } from "#wasm";
import { make } from "./dom";

/** So few characters come before the place that it is in sight on a phone. */
const BEFORE = 16;

/** A problem's cause, place and cure, as `validate` sets them out. `goTo` makes the place a button. */
export function describeProblem(problem: Problem, goTo?: () => void): HTMLElement {
  const { severity, headline, line, column, after, label, help } = problem;
  const where = `line ${line}, column ${column}`;
  const [marked = " ", ...rest] = after;
  const start = [...problem.before];
  const before = start.length > BEFORE ? `…${start.slice(1 - BEFORE).join("")}` : problem.before;
  const caret = `${" ".repeat([...before].length)}^ ${label}`;
  return make(
    "div",
    { className: `problem ${severity}` },
    make("p", {}, make("strong", {}, `${severity}: `), headline),
    goTo ? make("button", { className: "link", onclick: goTo }, where) : make("p", {}, where),
    make("pre", {}, before, make("mark", {}, marked), rest.join(""), make("b", {}, caret)),
    help ? make("p", { className: "help" }, `help: ${help}`) : "",
  );
}
