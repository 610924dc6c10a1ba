import type { Problem } from "#wasm";
import { make } from "./dom";

/** How many characters are quoted before the error, so that it is visible on a phone. */
const BEFORE = 16;

/**
 * Shows a problem's message, position and help, as `validate` does. With `goTo`, the position is a
 * button.
 */
export function describeProblem(problem: Problem, goTo?: () => void): HTMLElement {
  const { severity, headline, line, column, after, label, help } = problem;
  const where = `line ${line}, column ${column}`;
  const [marked = " ", ...rest] = after;
  const start = [...problem.before];
  const before = start.length > BEFORE ? `…${start.slice(1 - BEFORE).join("")}` : problem.before;
  const caret = `${" ".repeat([...before].length)}^ ${withQuotes(label)}`;
  return make(
    "div",
    { className: `problem ${severity}` },
    make("p", {}, make("strong", {}, `${severity}: `), withQuotes(headline)),
    goTo ? make("button", { className: "link", onclick: goTo }, where) : make("p", {}, where),
    make("pre", {}, before, make("mark", {}, marked), rest.join(""), make("b", {}, caret)),
    help ? make("p", { className: "help" }, `help: ${withQuotes(help)}`) : "",
  );
}

/** Replaces the backticks in a message of the command line with quotes. */
export function withQuotes(message: string): string {
  return message.replace(/`(.+?)`/g, "“$1”");
}
