// Opening, dropping and downloading files.

import { byId, make } from "./dom";
import { dismiss, warn } from "./notice";

const MAX_MEGABYTES = 32;

/** Returns whether `bytes` is within the page's size limit, and shows a warning if not. */
export function checkSize(what: string, bytes: number): boolean {
  const fits = bytes <= MAX_MEGABYTES * 1e6;
  if (!fits) {
    warn(
      `${what} is over the page’s limit of ${MAX_MEGABYTES} MB, so nothing was opened. ` +
        "The command line, bubble-cli, reads any size.",
    );
  }
  return fits;
}

/** Reads a file as text. Unlike `file.text()`, this recognises a UTF-16 byte order mark. */
function textOf(file: File): Promise<string | undefined> {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(reader.result?.toString());
  });
}

export interface OpenedFile {
  name: string;
  text: string;
  /** The file as it is on disk. */
  bytes: Uint8Array;
}

/** Calls `open` with the files that were chosen or dropped together, and the target card. */
export function onFiles(open: (files: OpenedFile[], card: Element) => void): void {
  const takesMany = () => document.querySelector("[data-takes-many-files]:not([hidden])") !== null;

  async function read(list: FileList | null, target: EventTarget | null): Promise<void> {
    const files = [...(list ?? [])];
    files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    // Find the card now, because the editor may replace the target line while the file is read.
    const card = (target instanceof Element && target.closest(".card")) || document.body;
    dismiss();
    if (files.length > 1 && !takesMany()) return void warn("Drop one file at a time here.");
    if (!files.every(({ name, size }) => checkSize(name, size))) return;
    const opened = [];
    for (const file of files) {
      const text = await textOf(file);
      if (text === undefined) return void warn(`${file.name} could not be read. Is it a folder?`);
      opened.push({ name: file.name, text, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
    open(opened, card);
  }

  const input = byId("file", HTMLInputElement);
  let opener: Element | null = null;
  input.addEventListener("change", () => {
    read(input.files, opener);
    input.value = "";
    opener = null;
  });
  for (const button of document.querySelectorAll("[data-opens-file]")) {
    button.addEventListener("click", () => {
      opener = button;
      input.multiple = takesMany();
      input.click();
    });
  }
  for (const kind of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") read(event.dataTransfer.files, event.target);
    });
  }
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
