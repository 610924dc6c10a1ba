// A link holds one case in its fragment: `#v1/3.3.3.3/aaa/ba/bba` is the version and the lines.
// Users share links, so every version must keep working. tests/data/links.txt has examples.

import { contentsOf } from "#wasm";
import { utf8 } from "../ui/dom";

const VERSION = "v1";

/** Treats every fragment other than a view's name as a link. */
export function isLink(fragment: string): boolean {
  return !/^(#(explain|play|design)?)?$/.test(fragment);
}

export function fragmentOf(canonicalCase: string): string {
  return `#${VERSION}/${canonicalCase.trimEnd().replaceAll(" ", ".").replaceAll("\n", "/")}`;
}

/** Returns the link's case, or the reason why the link is invalid. */
export function readLink(fragment: string): { text: string } | { reason: string } {
  const [version = "", ...lines] = fragment.slice(1).split("/");
  if (version !== VERSION) {
    const isNewer = /^v\d+$/.test(version);
    return { reason: isNewer ? "it was made by a newer version of this page" : "it holds no case" };
  }
  const text = `${lines.join("\n").replaceAll(".", " ").trimEnd()}\n`;
  const { cases, problems } = contentsOf(utf8(text));
  const fault = problems.find(({ severity }) => severity === "error");
  if (fault) return { reason: `it may have been cut short (${fault.headline})` };
  return cases > 0 ? { text } : { reason: "it holds no case" };
}
