"use strict";
// Works out what the names in a program stand for, as far as its text shows that.

const path = require("node:path");

/**
 * @typedef {any} Node
 * @typedef {{parent?: Scope, file: string, names: Map<string, Binding[]>, home?: Node, isFunction?: boolean}} Scope
 * A binding is an expression, perhaps with the keys that a pattern takes of it, or else a module.
 * @typedef {{node?: Node, scope?: Scope, keys?: string[], module?: string, home?: Node}} Binding
 * A meaning is a function or class, an instance of one, one of the program's files, a library's name, or unknown.
 * @typedef {{code?: Node, scope?: Scope, instance?: Node, file?: string, library?: string}} Meaning
 */

/** @type {Meaning} */
const UNKNOWN = {};
const COLLECTIONS = [Array, String, Map, Set, Object, Promise, Function];
/** @type {Record<string, string>} */
const LITERALS = { ArrayExpression: "Array", TemplateLiteral: "String" };

const isFunction = (/** @type {Node} */ node) => /Function/.test(node?.type);
const isClass = (/** @type {Node} */ node) => /^Class(Declaration|Expression)$/.test(node?.type);
const stemOf = (/** @type {string} */ file) => path.normalize(file).replace(/(\/index)?(\.[cm]?[jt]s)?$/, "");

/** The name of a property or method, if the text shows it. @type {(node: Node) => string} */
function keyOf(node) {
  const key = node.property ?? node.key;
  return String(key.type === "Literal" ? key.value : node.computed ? "" : key.name);
}

/** The module that `require("m")` or `import("m")` names. @type {(node: Node) => string | undefined} */
function moduleOf(node) {
  const callee = node.callee?.name ?? node.callee?.property?.name;
  const argument = node.type === "ImportExpression" ? node.source : ["require", "getBuiltinModule"].includes(callee) && node.arguments[0];
  const text = argument?.value ?? argument?.quasis?.[0].value.cooked;
  return typeof text === "string" ? text.replace(/^node:/, "") : undefined;
}

/** @type {<T>(map: Map<string, T[]>, key: string, value: T) => void} */
const add = (map, key, value) => void (map.get(key)?.push(value) ?? map.set(key, [value]));

class Program {
  /** The top level of each file, by its path without an extension. @type {Map<string, Scope>} */
  files = new Map();
  /** Every method, property and export, by name. @type {Map<string, Binding[]>} */
  members = new Map();
  /** @type {Map<Node, Meaning[]>} */
  known = new Map();

  /** @type {(name: string, scope?: Scope) => Binding[] | undefined} */
  bindings = (name, scope) => scope && (scope.names.get(name) ?? this.bindings(name, scope.parent));

  /** @type {(bindings: Binding[]) => Meaning[]} */
  followed(bindings) {
    return distinct(bindings.flatMap(({ node, scope, keys = [], module }) => {
      const start = module === undefined ? (node ? this.meanings(node, scope) : [UNKNOWN]) : [this.module(module, scope)];
      return keys.reduce((owners, key) => owners.flatMap((owner) => this.member(owner, key)), start);
    }));
  }

  /** @type {(name: string, scope: Scope) => Meaning} */
  module(name, scope) {
    const file = stemOf(path.join(path.dirname(scope.file), name));
    return name.startsWith(".") && this.files.has(file) ? { file } : { library: name };
  }

  /** @type {(node: Node, scope: Scope) => Meaning[]} */
  meanings(node, scope) {
    if (!this.known.has(node)) {
      this.known.set(node, []); // which is all that a value adds to itself
      this.known.set(node, distinct(this.workOut(node, scope)));
    }
    return this.known.get(node);
  }

  /** @type {(node: Node, scope: Scope) => Meaning[]} */
  workOut(node, scope) {
    if (isFunction(node) || isClass(node)) return [{ code: node, scope }];
    if (moduleOf(node) !== undefined) return [this.module(moduleOf(node), scope)];
    switch (node.type) {
      case "Identifier":
        return this.followed(this.bindings(node.name, scope) ?? [{ module: node.name, scope }]);
      case "MemberExpression":
        return this.meanings(node.object, scope).flatMap((owner) => this.member(owner, keyOf(node)));
      case "ChainExpression":
      case "AwaitExpression":
        return this.meanings(node.expression ?? node.argument, scope);
      case "ThisExpression":
        return [scope.home ? { instance: scope.home, scope } : UNKNOWN];
      case "Super":
        return scope.home?.superClass ? this.meanings(scope.home.superClass, scope) : [UNKNOWN];
      case "ObjectExpression":
        return [{ instance: node, scope }];
      case "NewExpression":
        return this.meanings(node.callee, scope).map(({ code, library }) => (code ? { instance: code, scope } : library ? { library: `${library}.prototype` } : UNKNOWN));
      case "Literal":
        return typeof node.value === "string" ? [{ library: "String.prototype" }] : [];
      default:
        return [LITERALS[node.type] ? { library: `${LITERALS[node.type]}.prototype` } : UNKNOWN];
    }
  }

  /** @type {(owner: Meaning, name: string) => Meaning[]} */
  member(owner, name) {
    const all = this.members.get(name) ?? [];
    if (owner.library === "globalThis") return [{ library: name }];
    if (owner.library) return [["module", "module.exports", "exports"].includes(owner.library) && name !== "exports" ? UNKNOWN : { library: `${owner.library}.${name}` }];
    if (owner.file) {
      const top = this.files.get(owner.file), exported = all.filter(({ scope }) => scope === top);
      return this.followed(top.names.get(name) ?? exported).concat(name === "default" ? [owner] : []);
    }
    if (isFunction(owner.code) && ["call", "apply", "bind"].includes(name)) return [owner];
    const seen = new Set();
    for (let home = owner.instance ?? owner.code; home && !seen.has(home); home = home.superClass && this.meanings(home.superClass, owner.scope)[0]?.code) {
      seen.add(home);
      const own = all.filter((binding) => binding.home === home);
      if (own.some(({ node }) => isFunction(node))) return this.followed(own);
    }
    // A field has what is put in any field of that name.
    const values = this.followed(all);
    return values.length && !values.some(({ code }) => code) ? values : [UNKNOWN];
  }

  /** The functions that a meaning stands for when it is called. @type {(meaning: Meaning) => Meaning[]} */
  callees(meaning) {
    if (!meaning.file) return [meaning];
    return this.followed((this.members.get("exports") ?? []).filter(({ scope }) => scope === this.files.get(meaning.file)));
  }
}

/** @type {(meanings: Meaning[]) => Meaning[]} */
const distinct = (meanings) => [...new Map(meanings.map((each) => [each.code ?? each.instance?.body ?? each.instance ?? each.library ?? each.file, each])).values()];

module.exports = { COLLECTIONS, Program, UNKNOWN, add, isClass, isFunction, keyOf, moduleOf, stemOf };
