// The game that a pack came from: its game file, and its level files.

import { strFromU8 } from "fflate";
import * as v from "valibot";
import { type GameFiles, gameOfVersion3, type StoredFile } from "#wasm";
import { Slice } from "../store/slice";
import { utf8 } from "../ui/dom";

export const GameSchema = v.object({
  toml: v.string(),
  files: v.array(v.object({ name: v.string(), bytes: v.string() })),
});

export function stored({ name, bytes }: { name: string; bytes: Uint8Array }): StoredFile {
  return { name, bytes: strFromU8(bytes, true) };
}

/** Version 3 of the save kept the last grid files apart from the pack. They are only read now. */
export async function openVersion3Game(): Promise<GameFiles | undefined> {
  const schema = v.object({
    files: v.array(v.object({ name: v.string(), text: v.string() })),
    flags: v.array(v.tuple([v.string(), v.string()])),
  });
  const initial = { files: [], flags: [] };
  const { state } = await Slice.open({ name: "design-grids", schema, initial });
  const files = state.files.map(({ name, text }) => stored({ name, bytes: utf8(text) }));
  return files.length > 0 ? gameOfVersion3({ files, flags: state.flags }) : undefined;
}
