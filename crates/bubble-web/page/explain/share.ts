// Exports a case as a link or as a picture.

import { make } from "../ui/dom";
import { download } from "../ui/files";
import { copyFragment } from "../ui/link";
import { warn } from "../ui/notice";
import { contextOf } from "../ui/surface";
import { fragmentOf } from "./link";

/** A PNG has twice the SVG's resolution, up to the largest canvas that a phone allows. */
const PNG_SCALE = 2;
const PNG_SIDE = 4000;

export function copyLink(canonicalCase: string): Promise<void> {
  return copyFragment(fragmentOf(canonicalCase), "this case");
}

export function saveSvg(name: string, svg: string): void {
  download(`${name}.svg`, new Blob([svg], { type: "image/svg+xml" }));
}

export async function savePng(name: string, svg: string): Promise<void> {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    const image = make("img", { src });
    await image.decode();
    const scale = Math.min(PNG_SCALE, PNG_SIDE / Math.max(image.width, image.height));
    const canvas = make("canvas", { width: image.width * scale, height: image.height * scale });
    contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new Error("no picture");
    download(`${name}.png`, png);
  } catch {
    warn("The browser could not make a PNG of this board. Save it as SVG instead.");
  } finally {
    URL.revokeObjectURL(src);
  }
}
