package rules

import (
	"slices"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/text/lazy"
)

// initializesField matches a head up to a field, as in "Stack() : size(0)".
var initializesField = lazy.Regexp(`[)}]\s*[:,]\s*$`)

// addCall works out, without types, where a call may go.
func (o *outliner) addCall(file *outlined, call pack.Match) {
	name, at, declared := call.Groups["name"], file.nameAt(call), call.Groups["type"]
	from := file.blockAt(at)
	if name == "" || isWhole(o.Keywords, name) || from != nil && at == from.start || o.expands(name, from) || o.isDeclaration(file, at) {
		return
	}
	if from != nil && from.id != "" && at < from.body && !o.classes[name] && initializesField().MatchString(file.code[from.start:at]) {
		return
	}
	if declared != "" && !isWhole(o.Keywords, declared) {
		// To declare a variable with arguments is to call its class.
		if name, _, _ = strings.Cut(declared, "<"); !o.classes[name] || from.function() == nil {
			return
		}
	}
	written := strings.Join(strings.Fields(call.Groups["qualifier"]), "")
	qualifier := strings.TrimRight(strings.NewReplacer("->", ".", "?", "", "!", "", "::", ".").Replace(written), ".")
	parts := partsOf(qualifier + "." + name)
	if written == "" {
		parts = parts[1:]
	}
	fact := file.fact(at, strings.Join(parts, "."))
	full, isImported := file.imported[parts[0]]
	if isImported {
		parts = slices.Concat(partsOf(strings.ReplaceAll(full, "/", ".")), parts[1:])
		fact.Names = append(fact.Names, strings.Join(parts, "."))
	}
	var targets []*block
	switch own, receiver := o.byName[parts[len(parts)-1]], qualifier[strings.LastIndex(qualifier, ".")+1:]; {
	case written == "":
		var isParameter bool
		if targets, isParameter = visible(own, name, from); isParameter {
			// A lambda that cannot name itself is handed itself.
			if !strings.HasPrefix(file.code[call.End:], name+",") {
				return
			}
			targets = []*block{from.function()}
		}
	case written == "::":
		targets = those(own, func(b *block) bool { return b.class == "" })
	case o.classes[receiver]:
		targets = those(own, func(b *block) bool { return b.class == receiver })
	case isImported && !strings.HasSuffix(written, "::"), isWhole(o.Libraries, qualifier), isWhole(o.Libraries, parts[0]):
	case slices.Contains([]string{"this", "self", "Self"}, qualifier):
		targets, _ = visible(those(own, func(b *block) bool { return b.class != "" }), "", from)
	case slices.Contains([]string{"super", "base"}, qualifier) && from.function() != nil:
		targets = those(own, func(b *block) bool { return b.class != from.function().class })
	case strings.HasSuffix(written, "::"):
		targets = own
	default:
		targets = those(own, func(b *block) bool { return b.class != "" && !b.isStatic })
		fact.Unsure = len(targets) > 0 && isWhole(o.LibraryMethods, name)
	}
	if fitting := those(targets, func(b *block) bool { return b.arity == file.arity(call.End) }); len(fitting) > 0 {
		targets = fitting
	} else if written == "" && file.arity(call.End) >= 0 && isWhole(o.LibraryFunctions, name) && !o.flexible[name] {
		targets = nil
	}
	if len(targets) == 0 && qualifier == "" && !strings.ContainsAny(written, ".>") && o.LibraryPrefix != "" {
		fact.Names = append(fact.Names, o.LibraryPrefix+"."+name)
	}
	for _, target := range targets {
		fact.To, fact.Names = append(fact.To, target.id), append(fact.Names, target.class+"."+target.name)
	}
	o.facts.calls = append(o.facts.calls, fact)
	// To call what an import brings, or a library by its full name, is to use that.
	if len(targets) == 0 && (isImported && fact.In != "" || isWhole(o.Libraries, parts[0])) {
		o.facts.imports = append(o.facts.imports, file.fact(at, full, strings.Join(parts, "."), strings.Join(parts, "::")))
	}
}

// isDeclaration reports whether what looks like a call stands outside all functions, where the pack says that none can.
func (o *outliner) isDeclaration(file *outlined, at int) bool {
	if o.BeforeOuterCall == "" || file.blockAt(at).function() != nil {
		return false
	}
	before := file.code[max(at-longestHead, 0):at]
	return !o.BeforeOuterCall.Regexp().MatchString(before[strings.LastIndexAny(before, ";}")+1:])
}

// visible returns those of the functions of a name that are nearest to a block.
func visible(own []*block, name string, from *block) (nearest []*block, isParameter bool) {
	for b := from; b != nil; b = b.parent {
		if slices.Contains(b.parameters, name) {
			return nil, true
		}
		nearest = those(own, func(other *block) bool { return other.parent == b && b.id != "" })
		if len(nearest) == 0 && b.class != "" {
			nearest = those(own, func(other *block) bool { return other.class == b.class })
		}
		if len(nearest) > 0 {
			return nearest, false
		}
	}
	outside := those(own, func(b *block) bool { return b.parent.function() == nil })
	if free := those(outside, func(b *block) bool { return b.class == "" }); len(free) > 0 {
		return free, false
	}
	// It may be inherited, or a constructor.
	return those(outside, func(b *block) bool { return b.class == b.name || from.function() != nil && from.function().class != "" }), false
}

func those(blocks []*block, wanted func(*block) bool) []*block {
	return slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return !wanted(b) })
}
