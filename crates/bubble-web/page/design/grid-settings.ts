// The controls that say how to read a grid. Each one stands for a flag of `import`.

import type { FileSet, GridToken } from "#wasm";
import { make } from "../ui/dom";
import { icon } from "../ui/sprites";

export type Flags = FileSet["flags"];
type Change = (flags: Flags) => void;

/** The flags that may be given more than once, each with a token. They are also a token's roles. */
const ROLES = ["stone", "random", "empty"];

const FIELDS: [flag: string, label: string, example: string][] = [
  ["lines", "Lines", "3-12"],
  ["columns", "Columns", "2-"],
  ["separator", "Separator", "/"],
  ["at", "Place in JSON", "/board/cells"],
  ["empty", "Empty cell", "0"],
  ["rows", "Rows of the field", "12"],
  ["shot-limit-from", "Shot limit's key", "LIMIT"],
];

/** Adds flags. Each replaces an earlier flag of its name, unless that flag can be repeated. */
export function withFlags(flags: Flags, added: Flags): Flags {
  const isReplaced = (name: string) => !ROLES.includes(name) && added.some(([it]) => it === name);
  return [...flags.filter(([name]) => !isReplaced(name)), ...added];
}

/** A menu that makes a token a colour, a stone, a random cell or an empty cell. */
export function tokenRow(
  token: GridToken,
  index: number,
  flags: Flags,
  change: Change,
): HTMLElement {
  const { text, colour, count } = token;
  const isRole = ([name, value]: Flags[number]) => ROLES.includes(name) && value === text;
  const role = flags.find(isRole)?.[0];
  const options = ["colour", ...ROLES].map((name) => make("option", {}, name));
  const select = make("select", { id: `open-token-${index}` }, ...options);
  select.value = colour === undefined ? "empty" : (role ?? "colour");
  // Some tokens are empty in every file.
  select.disabled = colour === undefined && (text === "." || role === undefined);
  select.onchange = () => {
    // `--empty .` says that every token which is not named is a colour.
    const added: Flags[number] = select.value === "colour" ? ["empty", "."] : [select.value, text];
    change([...flags.filter((flag) => !isRole(flag)), added]);
  };
  const picture = icon(colour ?? 0, role === "stone" || role === "random" ? role : "plain");
  const times = make("span", { className: "muted small" }, ` ×${count} `);
  return make("label", {}, picture, make("code", {}, text || "(blank)"), times, select);
}

/** A field for each flag that a message may name. `isOpen` unfolds them. */
export function flagFields(flags: Flags, change: Change, isOpen: boolean): HTMLDetailsElement {
  const fields = FIELDS.map(([flag, label, example]) => {
    const shown = flags.filter(([name]) => name === flag).at(-1);
    const value = shown?.[1] ?? "";
    const input = make("input", { id: `open-${flag}`, type: "text", value, placeholder: example });
    input.onchange = () => {
      const others = flags.filter((other) => other !== shown);
      change(input.value ? [...others, [flag, input.value]] : others);
    };
    return make(
      "label",
      { className: "setting" },
      `${label} `,
      make("code", {}, `--${flag}`),
      input,
    );
  });
  const summary = make("summary", {}, "Say how to read it");
  return make(
    "details",
    { open: isOpen },
    summary,
    make("div", { className: "fields" }, ...fields),
  );
}
