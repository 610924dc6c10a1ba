// Explain's slice of the store.

import * as v from "valibot";
import { Slice } from "../store/slice";
import example from "./example.txt";

/** A text as the editor holds it. */
export function normalise(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

const Text = v.pipe(v.string(), v.transform(normalise));
const State = v.object({
  text: Text,
  output: Text,
  /** It may be past the last case, while a fault hides the one that was selected. */
  selected: v.pipe(v.number(), v.integer(), v.minValue(0)),
});
export type State = v.InferOutput<typeof State>;

export function openExplain(): Promise<Slice<State>> {
  const initial = { text: example, output: "", selected: 0 };
  return Slice.open({
    name: "explain",
    schema: State,
    initial,
    fromVersion1: () => ({ ...initial, text: sessionStorage.getItem("bubble.text") ?? example }),
    isPerTab: true,
  });
}
