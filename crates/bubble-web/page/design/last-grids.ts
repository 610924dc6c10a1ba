// The last grid files that were opened. Save offers to write the pack in their form.

import * as v from "valibot";
import type { FileSet } from "#wasm";
import { Slice } from "../store/slice";

export type LastGrids = Slice<FileSet>;

/** Further files are only examples of the game's tokens, so they are kept while they are small. */
const MAX_CHARACTERS = 1e6;

export function openLastGrids(): Promise<LastGrids> {
  const schema = v.object({
    files: v.array(v.object({ name: v.string(), text: v.string() })),
    flags: v.array(v.tuple([v.string(), v.string()])),
  });
  return Slice.open<FileSet>({ name: "design-grids", schema, initial: { files: [], flags: [] } });
}

export function rememberGrids(last: LastGrids, { files, flags }: FileSet): void {
  let size = 0;
  const kept = files.filter(({ text }, index) => {
    size += text.length;
    return index === 0 || size <= MAX_CHARACTERS;
  });
  last.amend({ files: kept, flags });
}
