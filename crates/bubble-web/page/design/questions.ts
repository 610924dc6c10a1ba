// What `import` would ask by a flag, in words.

import type { Answers, Question } from "#wasm";

interface Wording {
  text: string;
  choices: [label: string, answers: Answers][];
}

const MOST_CHOICES = 12;

export function wordingOf(question: Question): Wording {
  switch (question.about) {
    case "empty":
      return {
        text: "What does 0 stand for?",
        choices: [
          ["An empty cell", { empty: [".", "0"] }],
          ["A colour", { empty: ["."] }],
        ],
      };
    case "layout":
      return {
        text: "Every second row ends in an empty cell. Is that cell part of the field?",
        choices: [
          ["No: those rows are one shorter", { isPadded: true }],
          ["Yes: all rows are equally long", { isPadded: false }],
        ],
      };
    case "array":
      return whichGrid(question.choices.map((at) => [at, { at }]));
    case "lines":
      return whichGrid(question.choices.map((lines) => [`Lines ${lines.join(" to ")}`, { lines }]));
  }
}

function whichGrid(grids: Wording["choices"]): Wording {
  return {
    text: `It has ${grids.length} grids. Which of them are levels?`,
    choices: [["All of them", { all: true }], ...grids.slice(0, MOST_CHOICES)],
  };
}
