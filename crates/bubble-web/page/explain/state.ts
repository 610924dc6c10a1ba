// The Explain view's saved state.

import * as v from "valibot";
import { Places } from "../store/places";
import { Slice } from "../store/slice";
import example from "./example.txt";

/** Converts line ends to `\n`, as the editor does. */
export function normalise(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

const Text = v.pipe(v.string(), v.transform(normalise));
const ExplainState = v.object({
  text: Text,
  output: Text,
  /** The index of the selected case. It is past the end while an error hides that case. */
  selected: v.pipe(v.number(), v.integer(), v.minValue(0)),
  /** Whether the text has changed since the output was given. New in version 3 of the save. */
  isOutputStale: v.optional(v.boolean()),
});
export type ExplainState = v.InferOutput<typeof ExplainState>;
export type ExplainPlaces = Places<ExplainState, "link">;

/** The state with a new text. An output that was given for the old text becomes stale. */
export function withText(
  state: ExplainState,
  text: string,
  selected = state.selected,
): ExplainState {
  const outdates = text !== state.text && state.text.trim() !== "" && state.output !== "";
  return { ...state, text, selected, isOutputStale: outdates || state.isOutputStale };
}

/** Version 3 had one place, whose state held the user's own work while a link's case was shown. */
const Version3 = v.object({ beforeLink: ExplainState });

export async function openExplain(): Promise<ExplainPlaces> {
  const options = { schema: ExplainState, isPerTab: true };
  const blank = { text: "", output: "", selected: 0 };
  const own = await Slice.open<ExplainState>({
    ...options,
    name: "explain",
    initial: { ...blank, text: example },
    fromVersion1: () => ({ ...blank, text: sessionStorage.getItem("bubble.text") ?? example }),
  });
  const link = await Slice.open<ExplainState>({ ...options, name: "explain-link", initial: blank });
  const places: ExplainPlaces = new Places("explain", { own, link });
  const old = link.canMove(-1) || link.canMove(1) ? undefined : own.readAs(Version3);
  if (old) {
    link.commit(own.state);
    own.commit(old.beforeLink);
    places.show("link");
  }
  return places;
}
