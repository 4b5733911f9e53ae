const fs = require("node:fs");

function rot13(text) {
  return text.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)));
}

process.stdout.write(rot13(fs.readFileSync(0, "utf8")));
