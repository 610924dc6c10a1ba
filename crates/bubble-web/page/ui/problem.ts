import type { Problem } from "#wasm";
import { make } from "./dom";

/** A problem's cause, place and cure, as `validate` sets them out. `goTo` makes the place a button. */
export function describeProblem(problem: Problem, goTo?: () => void): HTMLElement {
  const { severity, headline, line, column, before, after, label, help } = problem;
  const where = `line ${line}, column ${column}`;
  const [marked = " ", ...rest] = after;
  const caret = `${" ".repeat([...before].length)}^ ${label}`;
  return make(
    "div",
    { className: `problem ${severity}` },
    make("p", {}, make("strong", {}, `${severity}: `), headline),
    goTo ? make("button", { className: "link", onclick: goTo }, where) : make("p", {}, where),
    make("pre", {}, before, make("mark", {}, marked), rest.join(""), "\n", make("b", {}, caret)),
    help ? make("p", { className: "help" }, `help: ${help}`) : "",
  );
}
