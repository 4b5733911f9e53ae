package rules

import (
	"fmt"
	"strings"
)

// findMacros makes a function of each macro, and blanks its head so that no pattern takes that for code.
func (o *outliner) findMacros(file *outlined) {
	code := []byte(file.code)
	for _, macro := range file.matches(o.Macros) {
		name, body := macro.Groups["name"], macro.End-len(macro.Groups["body"])
		file.macros = append(file.macros, &block{start: macro.Start, body: body, end: macro.End, name: name, id: fmt.Sprint(file.name, ":", macro.Start)})
		o.macros[name] = append(o.macros[name], file.macros[len(file.macros)-1])
		copy(code[macro.Start:], strings.Repeat(" ", body-macro.Start))
	}
	file.code = string(code)
}

// expands reports whether a word stands for a macro. In that macro's own text it does not.
func (o *outliner) expands(name string, from *block) bool {
	return o.macros[name] != nil && (from == nil || from.name != name)
}

// addMacroUses takes each use of a macro, with arguments or without, for a call.
func (o *outliner) addMacroUses(file *outlined) {
	for _, at := range word().FindAllStringIndex(file.code, -1) {
		if name := file.code[at[0]:at[1]]; o.expands(name, file.blockAt(at[0])) {
			fact := file.fact(at[0], name)
			for _, macro := range o.macros[name] {
				fact.To = append(fact.To, macro.id)
			}
			o.facts.calls = append(o.facts.calls, fact)
		}
	}
}
