package rules

import (
	"strings"

	"tested/internal/lang/pack"
)

// addPassed takes it for a call when a function is passed on. Without types, a name that the file also
// uses in another way may be a variable's, and is left alone.
func (o *outliner) addPassed(file *outlined) {
	passed := map[int]bool{}
	for _, pattern := range o.Passed {
		finder := pattern.Regexp()
		name := 2 * finder.SubexpIndex("name")
		// Two arguments share a comma, so each search goes on where the last name ended.
		for from := 0; name > 0; {
			at := finder.FindStringSubmatchIndex(file.code[from:])
			if at == nil || at[name+1] <= 0 {
				break
			}
			passed[from+at[name]], from = true, from+at[name+1]
		}
	}
	words, isVariable := word().FindAllStringIndex(file.code, -1), map[string]bool{}
	for _, at := range words {
		b := file.blockAt(at[0])
		if !passed[at[0]] && (b == nil || b.start != at[0]) && !strings.HasPrefix(strings.TrimLeft(file.code[at[1]:], " \t\r\n"), "(") {
			isVariable[file.code[at[0]:at[1]]] = true
		}
	}
	for _, at := range words {
		if name := file.code[at[0]:at[1]]; passed[at[0]] && !isVariable[name] && !o.classes[name] && file.blockAt(at[0]).function() != nil {
			o.addCall(file, pack.Match{Start: at[0], End: at[1], Groups: map[string]string{"name": name}})
		}
	}
}
