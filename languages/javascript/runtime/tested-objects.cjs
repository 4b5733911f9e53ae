"use strict";
// Reports a value with the fields of its objects, each object once.

const { encode, encodeContents, quote } = require("./tested-values.cjs");

const PLAIN_COLLECTIONS = [Array.prototype, Set.prototype, Map.prototype];
const bare = (/** @type {string} */ name) => name.replace(/[_#]/g, "").toLowerCase();

/** Only the debugger sees a field such as #size. Within one thread it answers at once, and opens no port. */
class PrivateFields {
  /** @type {{owner?: object, fields: Map<string, unknown>}} */
  #exchange = { fields: new Map() };
  #session = new (require("node:inspector").Session)();
  #exchangeId;

  constructor() {
    this.#session.connect();
    Reflect.set(globalThis, "$testedExchange", this.#exchange);
    this.#exchangeId = this.#ask("evaluate", { expression: "$testedExchange" }).result.objectId;
    Reflect.deleteProperty(globalThis, "$testedExchange");
  }

  /** @type {(method: string, parameters: object) => any} */
  #ask(method, parameters) {
    let answer;
    this.#session.post(`Runtime.${method}`, parameters, (_, result) => (answer = result));
    return answer;
  }

  /** @type {(functionDeclaration: string, ...parts: object[]) => any} */
  #call(functionDeclaration, ...parts) {
    return this.#ask("callFunctionOn", { objectId: this.#exchangeId, functionDeclaration, arguments: parts }).result;
  }

  /** @type {(owner: object) => Map<string, unknown>} */
  of(owner) {
    Object.assign(this.#exchange, { owner, fields: new Map() });
    const { objectId } = this.#call("function () { return this.owner; }");
    for (const { name, value } of this.#ask("getProperties", { objectId, ownProperties: true }).privateProperties ?? []) {
      if (value) this.#call("function (name, value) { this.fields.set(name, value); }", { value: name }, value);
    }
    return this.#exchange.fields;
  }

  close() {
    this.#session.disconnect();
  }
}

/** The names of an object's properties, with those of its classes. @type {(owner: object) => string[]} */
function propertyNames(owner) {
  const names = [];
  for (let holder = owner; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    names.push(Object.getOwnPropertyNames(holder));
  }
  return names.flat();
}

/** The request holds a depth and the names of fields. @type {(value: unknown, request: string) => string} */
function encodeWithObjects(value, request) {
  const [most, ...names] = request.split(" ");
  /** The objects, in the order in which they were met. @type {Map<object, {place: number, depth: number}>} */
  const met = new Map();
  /** @type {PrivateFields | undefined} */
  let privateFields;
  let depth = 0;

  const refer = (/** @type {object} */ owner) => {
    if (PLAIN_COLLECTIONS.includes(Object.getPrototypeOf(owner))) return "";
    if (!met.has(owner)) met.set(owner, { place: met.size, depth: depth + 1 });
    return `["reference","${met.get(owner)?.place}"]`;
  };

  const field = (/** @type {any} */ owner, /** @type {string} */ name) => {
    const alike = propertyNames(owner).filter((other) => bare(other) === bare(name));
    for (const spelling of alike.includes(name) ? [name, ...alike] : alike.sort((a, b) => a.length - b.length)) {
      try {
        const held = owner[spelling];
        if (typeof held !== "function") return encode(held, null, refer);
      } catch (error) {
        // The suite may not ask this object for this property at all.
        return `["unknown",${quote(`<${error}>`)}]`;
      }
    }
    if (owner.constructor === Object) return "";
    for (const [other, held] of (privateFields ??= new PrivateFields()).of(owner)) {
      if (bare(other) === bare(name)) return encode(held, null, refer);
    }
    return "";
  };

  const parts = [encode(value, null, refer)];
  for (const [owner, found] of met) {
    if ((depth = found.depth) > Number(most)) break;
    const values = [["", encodeContents(owner, null, refer)], ...names.map((name) => [name, field(owner, name)])];
    const fields = values.filter(([, held]) => held).map(([name, held]) => `["text",${quote(name)}],${held}`);
    parts.push(`["fields",[${fields}],${quote(`${owner.constructor?.name ?? ""}`)}]`);
  }
  privateFields?.close();
  return `["objects",[${parts}]]`;
}

module.exports = { encodeWithObjects };
