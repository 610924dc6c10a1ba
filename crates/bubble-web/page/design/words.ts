import { withQuotes } from "../ui/problem";

/** Turns a message of the command line into a sentence. */
export function sentence(message: string): string {
  const text = withQuotes(message);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}
