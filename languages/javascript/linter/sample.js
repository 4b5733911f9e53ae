// ESLint lints this once, so that the code that it runs for common constructs gets into the cache.
class Tally {
    constructor(words) {
        this.counts = new Map();
        for (const word of words) {
            this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
        }
    }
}

function describe(line) {
    var { counts } = new Tally(line.split(/\s+/).filter((word) => word !== ""));
    if (counts.size > 0) {
        return `${counts.size} words`;
    }
    return "nothing"
}
console.log(describe("a b a"));
