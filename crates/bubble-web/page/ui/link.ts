import { make } from "./dom";
import { tell, warn } from "./notice";

/** Copies a link to `what`: the page's address, with `fragment`. */
export async function copyFragment(fragment: string, what: string): Promise<void> {
  const link = new URL(fragment, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    tell(`Copied a link to ${what}.`);
  } catch {
    const field = make("input", { value: link, readOnly: true, title: "The link" });
    warn("The browser would not copy the link, so here it is: ", field);
    field.select();
  }
}
