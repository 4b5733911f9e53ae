package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/text/lazy"
)

// longestHead bounds what may stand between a function's parameters and its code.
const longestHead = 1 << 10

var (
	word = lazy.Regexp(`[\pL_][\pL\w']*`)
	// varying finds a default value or an ellipsis among parameters.
	varying = lazy.Regexp(`[^=!<>]=[^=]|\.\.\.`)
)

// block is a class or a function, from its head to its end.
type block struct {
	start, body, end int
	parent           *block
	name             string
	// class is the one that a function belongs to. id is empty for a class.
	class, id  string
	isStatic   bool
	arity      int
	parameters []string
}

// function returns the innermost one that holds b, or is b. It may be nil.
func (b *block) function() *block {
	for b != nil && b.id == "" {
		b = b.parent
	}
	return b
}

// outlined is a file with its blocks, in the order in which they start.
type outlined struct {
	*text
	blocks, macros []*block
	// imported gives the full name of each that an import brings.
	imported map[string]string
}

func (o *outlined) blockAt(at int) *block {
	next, _ := slices.BinarySearchFunc(o.blocks, at+1, func(b *block, at int) int { return b.start - at })
	if next == 0 {
		return nil
	}
	b := o.blocks[next-1]
	for b != nil && b.end <= at {
		b = b.parent
	}
	return b
}

func (o *outlined) fact(at int, names ...string) Fact {
	fact := Fact{File: o.name, Line: o.line(at), Names: names}
	if function := o.blockAt(at).function(); function != nil {
		fact.In = function.id
	}
	return fact
}

// outliner gets the facts from a pack's patterns, and from the brackets and indentation of the code.
type outliner struct {
	*pack.Outline
	facts   Facts
	byName  map[string][]*block
	macros  map[string][]*block
	classes map[string]bool
	// flexible has the names of the functions whose number of arguments may vary.
	flexible map[string]bool
}

// Outline returns the facts of some files, in a language whose pack has an outline.
func Outline(language *pack.Pack, names []string, texts map[string]string) *Facts {
	o := &outliner{
		Outline: language.Outline, byName: map[string][]*block{}, macros: map[string][]*block{}, classes: map[string]bool{}, flexible: map[string]bool{},
	}
	var files []*outlined
	for _, name := range names {
		file := &outlined{text: newText(name, texts[name], language), imported: map[string]string{}}
		o.findMacros(file)
		files = append(files, file)
	}
	for _, file := range files {
		o.findBlocks(file)
		o.findImports(file)
	}
	for _, file := range files {
		for _, loop := range file.matches(o.Loops) {
			o.facts.loops = append(o.facts.loops, file.fact(file.nameAt(loop)))
		}
		for _, call := range file.matches(o.Calls) {
			o.addCall(file, call)
		}
		o.addMacroUses(file)
		o.addPassed(file)
	}
	return &o.facts
}

func isWhole(pattern pack.Pattern, name string) bool {
	return name != "" && ("^(?:" + pattern + ")$").Regexp().MatchString(name)
}

func (o *outliner) findBlocks(file *outlined) {
	found := slices.Clone(file.macros)
	for _, head := range file.matches(o.Classes) {
		if end := file.closers[head.End-1]; end > 0 {
			found = append(found, &block{start: head.End - 1, body: head.End - 1, end: end, name: head.Groups["name"]})
		}
	}
	for _, head := range file.matches(o.Functions) {
		if function := o.function(file, head); function != nil {
			found = append(found, function)
		}
	}
	slices.SortStableFunc(found, func(a, b *block) int { return a.start - b.start })
	for _, b := range found {
		if b.parent = file.blockAt(b.start); b.parent != nil && b.start < b.parent.body {
			continue // It is a part of another's head, as an initialiser is.
		}
		isMacro := slices.Contains(o.macros[b.name], b)
		if !isMacro && o.macros[b.name] != nil && b.parent.function() != nil {
			continue // It is the use of a macro that takes a block.
		}
		file.blocks = append(file.blocks, b)
		if isMacro {
			o.facts.functions = append(o.facts.functions, Fact{File: file.name, Line: file.line(b.start), ID: b.id, Names: []string{b.name}})
		} else if b.id == "" {
			o.classes[b.name] = true
		} else {
			o.addFunction(file, b)
		}
	}
}

// function returns nil for a head without code, which is a declaration or a call.
func (o *outliner) function(file *outlined, head pack.Match) *block {
	name, after := head.Groups["name"], head.End
	if isWhole(o.Keywords, name) || isWhole(o.Keywords, head.Groups["type"]) {
		return nil
	}
	b := &block{start: file.nameAt(head), name: name, class: head.Groups["class"], isStatic: head.Groups["static"] != "", arity: file.arity(head.End)}
	b.id, b.parameters = fmt.Sprint(file.name, ":", b.start), word().FindAllString(head.Groups["parameters"], -1)
	if b.arity >= 0 {
		after = file.closers[head.End-1] + 1
		brackets := file.code[head.End-1 : min(after, head.End+longestHead)]
		b.parameters = append(b.parameters, pack.Names(o.Parameters, brackets)...)
		o.flexible[name] = o.flexible[name] || varying().MatchString(brackets)
	}
	lead := (`\A(?:` + o.Body + ")").Regexp().FindString(file.code[after:min(after+longestHead, len(file.code))])
	if lead == "" || strings.Count(lead, "(") != strings.Count(lead, ")") {
		return nil
	}
	// Without a keyword or a type before it, the name is where the definition begins.
	indent := b.start - file.lineStarts[file.line(b.start)-1]
	if line := file.code[b.start-indent:]; b.arity >= 0 {
		indent = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	if b.body = after + len(lead) - 1; strings.HasSuffix(lead, "{") || strings.TrimSpace(lead) == "(" {
		b.end = cmp.Or(file.closers[b.body], len(file.code))
	} else {
		b.end = file.expressionEnd(b.body, indent)
	}
	return b
}

func (o *outliner) addFunction(file *outlined, b *block) {
	if b.parent != nil && b.parent.id == "" {
		b.class = cmp.Or(b.class, b.parent.name)
	}
	name := b.name
	if outer := b.parent.function(); outer != nil {
		name = outer.name + "." + name
	} else if b.class != "" {
		name, o.classes[b.class] = b.class+"."+name, true
	}
	// Where parameters have no brackets, two heads of one name are clauses of one function.
	if others := o.byName[b.name]; b.arity < 0 && len(others) > 0 && others[len(others)-1].parent == b.parent {
		b.id = others[len(others)-1].id
		return
	}
	o.byName[b.name] = append(o.byName[b.name], b)
	o.facts.functions = append(o.facts.functions, Fact{File: file.name, Line: file.line(b.start), ID: b.id, Names: []string{name}})
}

func (o *outliner) findImports(file *outlined) {
	for _, pattern := range o.Imports {
		for _, match := range pattern.FindAll(file.raw) {
			// The name may be a string, but then no other text comes before it.
			if before, _, _ := strings.Cut(file.raw[match.Start:match.End], `"`); !strings.HasPrefix(file.code[match.Start:], before) {
				continue
			}
			names := []string{match.Groups["name"]}
			for _, item := range word().FindAllString(match.Groups["items"], -1) {
				names = append(names, names[0]+"::"+item)
			}
			for _, name := range names {
				parts := partsOf(strings.ReplaceAll(name, "/", "."))
				last := parts[len(parts)-1]
				file.imported[cmp.Or(match.Groups["alias"], last)] = name
				if match.Groups["items"] != "" || match.Groups["short"] != "" {
					o.facts.imports = append(o.facts.imports, file.fact(match.End-1, name, last))
				} else {
					o.facts.imports = append(o.facts.imports, file.fact(match.End-1, name))
				}
			}
		}
	}
}
