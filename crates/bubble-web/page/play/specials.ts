// Explains each special that a game can have, from what the level's rules say that it does.

import type { Colour, Game, Special } from "bubble-game";
import { isSpecial } from "../ui/colours";
import { byId, counted, make } from "../ui/dom";
import { bubbleName, iconOf, lookOf } from "./looks";
import { sentences } from "./words";

const TRIGGERS = {
  touch: "a shot lands beside it",
  near: "a group pops beside it",
  blast: "a blast reaches it",
};
const BLASTS = { row: "its row", colour: "every bubble of the shot’s colour", shot: "the shot" };
const COVERS = ["ice", "armour", "crate"];
const anyOf = new Intl.ListFormat("en", { type: "disjunction" });

/** `start` is the game before its first shot. Specials that do the same share one entry. */
export function drawSpecials(start: Game): void {
  const { specials } = start.rules;
  const dealt = Object.keys(specials).filter((colour) => specials[colour]?.chance);
  const onBoard = new Set(start.allBubbles.map(({ colour }) => colour));
  const entries = new Map<string, HTMLElement>();
  const colours = new Set([...onBoard, ...dealt]);
  for (const colour of colours) {
    const [special, look] = [specials[colour], lookOf(start, colour)];
    if (!special || !isSpecial(look)) continue;
    // The loop also visits the colours that it adds.
    if (special.becomes) colours.add(special.becomes);
    const [name, text] = [look.special.name, describe(start, special)];
    const words = make("span", {}, make("b", {}, `${name}: `), text);
    entries.set(name + text, make("li", {}, iconOf(start, colour), words));
  }
  byId("specials").replaceChildren(...entries.values());
}

function describe(game: Game, special: Special): string {
  const { matches, on = [], blast, becomes, chance } = special;
  const reach =
    typeof blast === "number" ? `all within ${counted(blast, "cell")}` : blast && BLASTS[blast];
  const effects = [reach && `blasts ${reach}`, becomes && describeChange(game, becomes)];
  const effect = effects.filter(Boolean).join(" and ");
  const asShot = blast === "colour" && !matches ? "blasts the colours that it touches" : effect;
  const triggers = on.map((key) => TRIGGERS[key]);
  if (matches && effect) triggers.unshift("its group pops");
  return (
    sentences(
      chance !== undefined && `${chance}% of your shots are one.`,
      matches && `It joins a group of ${matches === "any" ? "any" : "its"} colour.`,
      chance !== undefined && reach && `It ${asShot} where it lands.`,
      triggers.length > 0 && `It ${effect || "pops"} when ${anyOf.format(triggers)}.`,
    ) || "It goes only by falling."
  );
}

function describeChange(game: Game, becomes: Colour): string {
  const look = lookOf(game, becomes);
  if (look === "plain") return "frees the bubble inside";
  const isCover = isSpecial(look) && COVERS.includes(look.special.name);
  return isCover ? "loses a layer" : `turns into a ${bubbleName(game, becomes)}`;
}
