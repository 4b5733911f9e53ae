import { say } from "./say.js";

const mostBytes = 4 << 20;

/**
 * Returns the text of each file by its name.
 * @param {File[]} files
 * @returns {Promise<Record<string, string>>}
 */
export async function readFiles(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) throw new Error(say("tooLarge"));
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await textOf(file)])));
}

/**
 * Returns the first of the wished languages whose extension one of the files has.
 * @param {string[]} names
 * @param {string[]} wishes
 * @param {import("./api.js").Language[]} languages
 */
export function languageOfFiles(names, wishes, languages) {
  const extensions = new Map(languages.map(({ name, extensions }) => [name, extensions]));
  return wishes.find((wish) => extensions.get(wish)?.some((extension) => names.some((name) => name.endsWith(`.${extension}`))));
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    // Unlike File.text, a FileReader heeds the mark of UTF-16.
    const reader = new FileReader();
    reader.onloadend = () => {
      if (typeof reader.result === "string" && !reader.result.includes("\0")) resolve(reader.result);
      else reject(new Error(say("notText", { name: file.name })));
    };
    reader.readAsText(file);
  });
}
