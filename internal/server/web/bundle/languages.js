import { cppLanguage } from "@codemirror/lang-cpp";
import { javaLanguage } from "@codemirror/lang-java";
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { StreamLanguage } from "@codemirror/language";
import { csharp, kotlin } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { haskell } from "@codemirror/legacy-modes/mode/haskell";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { shell } from "@codemirror/legacy-modes/mode/shell";

/** @type {[string, import("@codemirror/language").Language][]} */
const grammars = [
  ["bash sh shell", StreamLanguage.define(shell)],
  ["c cpp c++", cppLanguage],
  ["csharp cs c#", StreamLanguage.define(csharp)],
  ["go", StreamLanguage.define(go)],
  ["haskell runhaskell hs", StreamLanguage.define(haskell)],
  ["java", javaLanguage],
  ["javascript js json", javascriptLanguage],
  ["kotlin kt", StreamLanguage.define(kotlin)],
  ["python python3 py", pythonLanguage],
  ["rust rs", StreamLanguage.define(rust)],
  ["typescript ts", typescriptLanguage],
];

/**
 * Finds a grammar by the name of a pack or a code fence. Any other language is edited as plain text.
 * @param {string} name
 */
export function grammarOf(name) {
  return grammars.find(([names]) => names.split(" ").includes(name.toLowerCase()))?.[1];
}
