// A link holds one level in its fragment: `#play/v1/`, and the level's JSON as UTF-8 in base64url.
// People share these links, so every version must keep opening. tests/data/level-links.txt checks
// that.

import { canonicalLevel, withoutUserKeys } from "#wasm";
import { utf8 } from "../ui/dom";
import { copyFragment } from "../ui/link";

const PREFIX = "#play/";
const VERSION = "v1";

export function isLevelLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Copies a link to `level`. The designer's own keys are left out, because they may be private. */
export function copyLink(level: string): Promise<void> {
  const bytes = utf8(withoutUserKeys(level));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const base64url = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return copyFragment(`${PREFIX}${VERSION}/${base64url}`, "this level");
}

/** Returns the level in a link, or the reason why it cannot be read. */
export function readLink(fragment: string): { level: string } | { reason: string } {
  const [, version = "", base64url = ""] = fragment.split("/");
  if (version !== VERSION && /^v\d+$/.test(version)) {
    return { reason: "it was made by a newer version of this page" };
  }
  try {
    const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return { level: canonicalLevel(new TextDecoder().decode(bytes)) };
  } catch {
    return { reason: "it holds no whole level, and may have been cut short" };
  }
}
