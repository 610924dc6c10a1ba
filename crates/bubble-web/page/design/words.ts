import { withQuotes } from "../ui/problem";

const MAX_LINES = 4;

/** Turns a message of the command line into a sentence. */
export function sentence(message: string): string {
  const text = withQuotes(message);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}

/** The first few `lines`, and then how many are left out. */
export function firstFew(lines: string[]): string[] {
  const rest = lines.length - MAX_LINES;
  return rest > 0 ? [...lines.slice(0, MAX_LINES), `And ${rest} more.`] : lines;
}
