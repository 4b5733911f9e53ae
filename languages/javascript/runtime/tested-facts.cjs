"use strict";
// Reports the functions, calls, loops and imports of some files, the main one first.
// Usage: node --expose-internals tested-facts.cjs FILE...

const fs = require("node:fs");
const { COLLECTIONS, Program, UNKNOWN, add, isClass, isFunction, keyOf, moduleOf, stemOf } = require("./tested-scopes.cjs");

// The parser that Node itself carries.
const ACORN = "internal/deps/acorn/acorn/dist/acorn";
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const BLOCK = /^(Block|For|ForIn|ForOf|Switch)Statement$|^CatchClause$/;

/**
 * @typedef {any} Node
 * @typedef {import("./tested-scopes.cjs").Scope} Scope
 * @typedef {import("./tested-scopes.cjs").Binding} Binding
 * @typedef {import("./tested-scopes.cjs").Meaning} Meaning
 * `owner` is the id of the function that code is a part of, and `prefix` qualifies what it defines.
 * @typedef {{scope: Scope, owner: string, prefix: string, lineOf: (place: any) => number}} Place
 * A file's JavaScript, with the line in the file of each place in that.
 * @typedef {(file: string) => {code: string, lineOf: Place["lineOf"]}} Reader
 */

const program = new Program();
/** The id and name of each function and class that has a name. @type {Map<Node, {id: string, name: string}>} */
const named = new Map();
/** What can be understood only when all files are read. @type {(() => void)[]} */
const later = [];
/** @type {string[]} */
const lines = [];

/** @type {(fact: string, at: Place, node: Node, more?: object) => void} */
function report(fact, at, node, more) {
  lines.push(JSON.stringify({ fact, file: at.scope.file, line: at.lineOf((node.property ?? node).loc.start), in: at.owner, ...more }) + "\n");
}

/** @type {(at: Place, more?: object) => Place} */
const inside = (at, more) => ({ ...at, scope: { parent: at.scope, file: at.scope.file, home: at.scope.home, names: new Map(), ...more } });

/** Declares the names of a pattern. @type {(pattern: Node, binding: Binding, at: Place, scope?: Scope) => void} */
function declare(pattern, binding, at, scope = at.scope) {
  if (pattern?.type === "Identifier") add(scope.names, pattern.name, binding);
  if (pattern?.type === "AssignmentPattern") visit(pattern.right, at, "passed");
  for (const part of pattern?.properties ?? []) {
    declare(part.value ?? part.argument, part.key ? { ...binding, keys: [...(binding.keys ?? []), keyOf(part)] } : {}, at, scope);
  }
  for (const part of [...(pattern?.elements ?? []), pattern?.left, pattern?.argument].filter(Boolean)) declare(part, {}, at, scope);
}

/** A function without a name is a part of the one around it. @type {(node: Node, at: Place, given?: string) => void} */
function define(node, at, given) {
  const own = given ?? node.id?.name, name = at.prefix + own, id = own ? String(named.size + 1) : at.owner;
  const inner = { ...inside(at, { isFunction: true }), prefix: own ? `${name}.` : at.prefix };
  if (own) named.set(node, { id, name });
  if (node.id) declare(node.id, { node, scope: at.scope }, /Declaration/.test(node.type) ? at : inner);
  if (isClass(node)) {
    if (node.superClass) visit(node.superClass, at);
    inner.scope.home = node;
    return visit(node.body, inner);
  }
  if (own) report("function", at, node, { id, names: [name] });
  inner.owner = id;
  for (const parameter of node.params) declare(parameter, {}, inner);
  // Nothing outside can use the name of a function expression, so it counts as called where it stands.
  if (own && !given && node.type === "FunctionExpression") report("call", at, node, { to: [id], names: [] });
  visit(node.body, inner);
}

/** Visits a value that gets a name. In `f = cache(() => …)` the name goes to what is wrapped. @type {(value: Node, name: string | undefined, at: Place) => Node} */
function nameValue(value, name, at) {
  const wrapped = !at.owner && value.callee?.type === "Identifier" && value.type === "CallExpression" && isFunction(value.arguments[0]) ? value.arguments[0] : value;
  if (name && (isFunction(wrapped) || isClass(wrapped))) define(wrapped, at, name);
  else visit(value, value.type === "ObjectExpression" && name ? { ...at, prefix: `${at.prefix}${name}.` } : at, "passed");
  if (name && wrapped !== value) visit(value, at);
  return name ? wrapped : value;
}

/** @type {(node: Node, at: Place) => void} */
function assign({ left, right }, at) {
  const isMember = left.type === "MemberExpression", name = isMember ? keyOf(left) : left.name;
  const owner = isMember && left.object.property?.name === "prototype" ? `${left.object.object.name}.` : "";
  const binding = { node: nameValue(right, name === "exports" ? right.id?.name ?? name : name && owner + name, at), scope: at.scope };
  if (isMember) add(program.members, name, { ...binding, home: left.object.type === "ThisExpression" ? at.scope.home : undefined });
  if (isMember) visit(left.object, at);
  if (isMember && left.computed) visit(left.property, at);
  if (left.type !== "Identifier") return;
  later.unshift(() => program.bindings(name, at.scope)?.push(binding) ?? add(program.files.get(stemOf(at.scope.file)).names, name, binding));
}

/** @type {(node: Node, at: Place) => void} */
function declareVariables(node, at) {
  let scope = at.scope;
  while (node.kind === "var" && !scope.isFunction && scope.parent) scope = scope.parent;
  for (const { id, init } of node.declarations) {
    declare(id, init ? { node: nameValue(init, id.name, at), scope: at.scope } : {}, at, scope);
    if (init?.type !== "Identifier" || !id.name || at.owner) continue;
    later.push(() => ownAmong(program.meanings(init, at.scope)).forEach((own) => report("function", at, id, { id: own.id, names: [id.name] })));
  }
}

/** @type {(node: Node, at: Place) => void} */
function declareImports(node, at) {
  const module = node.source.value.replace(/^node:/, "");
  report("import", at, node, { names: [module, `node:${module}`] });
  for (const { local, imported } of node.type === "ImportDeclaration" ? node.specifiers : []) {
    declare(local, { module, scope: at.scope, keys: imported ? [imported.name ?? imported.value] : [] }, at);
  }
}

/** `role` is "passed" for a value that someone else may call. @type {(node: Node, at: Place, role?: string) => void} */
function visit(node, at, role) {
  if (isFunction(node) || isClass(node)) return named.has(node) ? undefined : define(node, at);
  if (LOOP.test(node.type)) report("loop", at, node);
  if (BLOCK.test(node.type)) at = inside(at);
  if (node.source && node.type !== "ImportExpression") return declareImports(node, at);
  if (moduleOf(node) !== undefined) report("import", at, node, { names: [moduleOf(node), `node:${moduleOf(node)}`] });
  switch (node.type) {
    case "VariableDeclaration":
      return declareVariables(node, at);
    case "AssignmentExpression":
      return assign(node, at);
    case "ObjectExpression":
      at = inside(at, { home: node, names: at.scope.names });
      break;
    case "Property":
    case "MethodDefinition":
    case "PropertyDefinition":
      if (node.computed) visit(node.key, at);
      if (!node.value) return;
      add(program.members, keyOf(node), { node: nameValue(node.value, keyOf(node), at), scope: at.scope, home: at.scope.home });
      node.value.isGetter = node.kind === "get";
      return;
    case "ExportDefaultDeclaration":
      add(program.members, "exports", { node: node.declaration, scope: at.scope });
      break;
    case "CatchClause":
      declare(node.param, {}, at);
      return visit(node.body, at);
    case "CallExpression":
    case "NewExpression":
      later.push(() => reportCall(node.callee, at));
      visit(node.callee, at);
      return node.arguments.forEach((/** @type {Node} */ argument) => visit(argument, at, "passed"));
    case "MemberExpression":
      later.push(() => reportMention(node, at, role));
      if (node.computed) visit(node.property, at);
      return visit(node.object, at);
    case "Identifier":
      return void later.push(() => reportMention(node, at, role));
  }
  const passesOn = /^(Return|Array|Conditional)/.test(node.type) ? "passed" : undefined;
  for (const child of Object.values(node).flat()) if (child?.type) visit(child, at, passesOn);
}

/** @type {(meanings: Meaning[]) => {id: string, name: string}[]} */
const ownAmong = (meanings) => meanings.map(({ code }) => named.get(code)).filter(Boolean);

/** The ways to write a library's name. @type {(name: string) => string[]} */
const spellings = (name) => [name, name.replace(".prototype.", ".")];

/** @type {(callee: Node, at: Place) => void} */
function reportCall(callee, at) {
  const meanings = program.meanings(callee, at.scope).flatMap((each) => program.callees(each));
  if (callee.type !== "MemberExpression" || (meanings.length && !meanings.includes(UNKNOWN))) return reportReach(meanings, callee, at);
  const name = keyOf(callee), own = ownAmong(program.followed(program.members.get(name) ?? []));
  const library = COLLECTIONS.filter((kind) => typeof staticMember(kind.prototype, name) === "function").flatMap((kind) => spellings(`${kind.name}.prototype.${name}`));
  const names = [`.${name}`, ...library, ...own.map((each) => each.name)];
  report("call", at, callee, { names, to: own.map(({ id }) => id), unsure: own.length > 0 && library.length > 0 });
}

/** @type {(meanings: Meaning[], node: Node, at: Place) => void} */
function reportReach(meanings, node, at) {
  for (const each of meanings) {
    // In `Math.max.apply(…)` it is Math.max that is called.
    if (each.library) report("call", at, node, { names: spellings(each.library.replace(/\.(call|apply|bind)$/, "")) });
    if (!named.has(each.code)) continue;
    const starts = isClass(each.code) ? ownAmong(program.member(each, "constructor")) : [];
    report("call", at, node, { names: [named.get(each.code).name, node.name ?? ""], to: [(starts[0] ?? named.get(each.code)).id] });
  }
}

/** A function that is passed on counts as called, and so does a getter that is read. @type {(node: Node, at: Place, role?: string) => void} */
function reportMention(node, at, role) {
  const meanings = program.meanings(node, at.scope), bindings = node.name && program.bindings(node.name, at.scope);
  for (const binding of bindings || []) {
    const module = binding.module ?? (binding.node && moduleOf(binding.node));
    if (module && at.owner) report("import", at, node, { names: [module, `node:${module}`] });
  }
  if (node.type === "MemberExpression") {
    const unsure = !meanings.length || meanings.includes(UNKNOWN), candidates = unsure ? program.followed(program.members.get(keyOf(node)) ?? []) : meanings;
    const getters = ownAmong(candidates.filter(({ code }) => code?.isGetter));
    if (getters.length) return report("call", at, node, { names: [keyOf(node)], to: getters.map(({ id }) => id), unsure });
  }
  // Of a variable or a property, only a function is of interest.
  const isCallable = (/** @type {Meaning} */ { code, library }) => isFunction(code) || typeof library?.split(".").reduce(staticMember, globalThis) === "function";
  if (role === "passed") reportReach(meanings.filter(isCallable), node, at);
}

/** Reads a property without running a getter. @type {(owner: any, key: string) => any} */
const staticMember = (owner, key) => Object.getOwnPropertyDescriptor(Object(owner), key)?.value;

/** @type {(code: string) => Node} */
function parse(code) {
  const acorn = require(ACORN);
  const options = { ecmaVersion: "latest", locations: true, allowReturnOutsideFunction: true, allowHashBang: true };
  try {
    return acorn.parse(code, { ...options, sourceType: "module" });
  } catch {
    return acorn.parse(code, { ...options, sourceType: "script" });
  }
}

/** @type {(files: string[], read: Reader) => void} */
function reportFacts(files, read) {
  for (const file of files.filter((name) => !name.includes("node_modules/"))) {
    try {
      const { code, lineOf } = read(file), tree = parse(code), scope = { file, names: new Map() };
      program.files.set(stemOf(file), scope);
      visit(tree, { scope, owner: "", prefix: "", lineOf });
    } catch (/** @type {any} */ error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      // Another file that cannot be parsed cannot run either.
      if (file === files[0] || error instanceof RangeError) lines.push(`${JSON.stringify({ fact: "unreadable", file, line: error["loc"]?.line ?? 1 })}\n`);
    }
  }
  for (const work of later) work();
  process.stdout.write(lines.join(""));
}

if (require.main === module) reportFacts(process.argv.slice(2), (file) => ({ code: fs.readFileSync(file, "utf8"), lineOf: ({ line }) => line }));

module.exports = { reportFacts };
