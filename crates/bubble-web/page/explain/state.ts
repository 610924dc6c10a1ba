// The Explain view's saved state.

import * as v from "valibot";
import { Slice } from "../store/slice";
import example from "./example.txt";

/** Converts line ends to `\n`, as the editor does. */
export function normalise(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

const Text = v.pipe(v.string(), v.transform(normalise));
const Work = v.object({
  text: Text,
  output: Text,
  /** The index of the selected case. It is past the end while an error hides that case. */
  selected: v.pipe(v.number(), v.integer(), v.minValue(0)),
  /** Whether the text has changed since the output was given. New in version 3 of the save. */
  isOutputStale: v.optional(v.boolean()),
});
const ExplainState = v.object({
  ...Work.entries,
  /** The user's work, set aside while a case from a link is shown. Saves before version 3 lack it. */
  beforeLink: v.optional(Work),
});
export type ExplainState = v.InferOutput<typeof ExplainState>;

/** The state with a new text. An output that was given for the old text becomes stale. */
export function withText(
  state: ExplainState,
  text: string,
  selected = state.selected,
): ExplainState {
  const outdates = text !== state.text && state.text.trim() !== "" && state.output !== "";
  return { ...state, text, selected, isOutputStale: outdates || state.isOutputStale };
}

/** The state with a new input from the user. Any work that a link had set aside is dropped. */
export function withOwnText(state: ExplainState, text: string): ExplainState {
  return { ...withText(state, text, 0), beforeLink: text === "" ? state.beforeLink : undefined };
}

/** The state with a link's case. The user's own work is set aside, unless there is none. */
export function withLinkText({ beforeLink, ...work }: ExplainState, text: string): ExplainState {
  const isOwnWork = !["", example, text].includes(work.text);
  const kept = beforeLink ?? (isOwnWork ? work : undefined);
  return { ...withText(work, text, 0), beforeLink: kept };
}

export function openExplain(): Promise<Slice<ExplainState>> {
  const initial = { text: example, output: "", selected: 0 };
  return Slice.open({
    name: "explain",
    schema: ExplainState,
    initial,
    fromVersion1: () => ({ ...initial, text: sessionStorage.getItem("bubble.text") ?? example }),
    isPerTab: true,
  });
}
