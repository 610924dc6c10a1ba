import { make } from "./dom";
import { tell, warn } from "./notice";

const LOCAL_FILE =
  "It is a file:// link to this computer, so it will not work for a friend. " +
  "To share links, put the page on a web host.";

/**
 * Copies the page's URL with `fragment` to the clipboard. `what` names its contents in the notice.
 */
export async function copyFragment(fragment: string, what: string): Promise<void> {
  const link = new URL(fragment, location.href).href;
  const caveat = location.protocol === "file:" ? LOCAL_FILE : "";
  try {
    await navigator.clipboard.writeText(link);
    if (caveat) warn(`Copied a link to ${what}. ${caveat}`);
    else tell(`Copied a link to ${what}.`);
  } catch {
    const field = make("input", { value: link, readOnly: true, title: "The link" });
    warn("The browser would not copy the link, so here it is: ", field, ` ${caveat}`);
    field.select();
  }
}
