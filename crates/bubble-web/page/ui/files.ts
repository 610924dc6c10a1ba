// Files in and out.

import { byId, make } from "./dom";
import { dismiss, warn } from "./notice";

const MAX_MEGABYTES = 32;

/** Whether `bytes` is within the page's limit. If not, it says so. */
export function checkSize(what: string, bytes: number): boolean {
  const fits = bytes <= MAX_MEGABYTES * 1e6;
  if (!fits) {
    warn(
      `${what} is over the page’s limit of ${MAX_MEGABYTES} MB, so nothing has changed. ` +
        "The command line, bubble-cli, reads any size.",
    );
  }
  return fits;
}

/** Calls `open` with each file that is chosen or dropped. */
export function onFile(open: (name: string, text: string) => void): void {
  function read(file: File | undefined): void {
    if (!file || !checkSize(file.name, file.size)) return;
    dismiss();
    // Unlike `file.text()`, this heeds the byte order mark of UTF-16.
    const reader = new FileReader();
    reader.onload = () => open(file.name, String(reader.result));
    reader.onerror = () => warn(`${file.name} could not be read. Is it a folder?`);
    reader.readAsText(file);
  }

  const input = byId("file", HTMLInputElement);
  input.addEventListener("change", () => {
    read(input.files?.[0]);
    input.value = "";
  });
  for (const button of document.querySelectorAll("[data-opens-file]")) {
    button.addEventListener("click", () => input.click());
  }
  for (const kind of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") read(event.dataTransfer.files[0]);
    });
  }
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
