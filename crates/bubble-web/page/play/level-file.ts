// Opening a file of levels.

import { readLevels } from "#wasm";
import { counted, utf8 } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { describeProblem } from "../ui/problem";

const MAX_FILE = { megabytes: 4, levels: 1000 };

/** Reads the levels of a file, and shows a notice with the result. */
export function readLevelFile(name: string, text: string): string[] {
  if (text.length > MAX_FILE.megabytes * 1e6) {
    warn(`${name} is over the limit of ${MAX_FILE.megabytes} MB for a level file.`);
    return [];
  }
  const { levels: found, readable, problem } = readLevels(utf8(text), MAX_FILE.levels + 1);
  const levels = found.slice(0, MAX_FILE.levels);
  const opened = `${counted(Math.min(readable, levels.length), "level")} of ${name}`;
  const details = problem ? describeProblem(problem) : "";
  if (levels.length === 0) warn(`No level could be read from ${name}.`, details);
  else if (found.length > levels.length) warn(`Opened the first ${opened}, the page’s limit.`);
  else if (problem) warn(`Opened ${opened}.`, details);
  else tell(`Opened ${opened}.`);
  return levels;
}
