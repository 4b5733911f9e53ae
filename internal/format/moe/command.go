package moe

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"tested/internal/suite"
)

// Binary is the program that has the bundled judges as its subcommands, for a command line that does more than call one.
var Binary = "tested"

// command is a command line of the task's.
type command struct {
	suite.Command
	// builtIn holds its words if it only calls a judge that needs no process.
	builtIn []string
}

// unprovided lists variables that Moe's own scripts set as they go.
var unprovided = []string{"SDIR", "SRC", "SRCN", "SRCEXT", "EXE", "CONTESTANT", "BOXCMD"}

var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\\$|\$\{\w+\}|\$\w+`) })

func mentioned(text string) string { return strings.Trim(text, `\${}`) }

// command readies a line for the shell. As in Moe, the task's variables are put in first, so one can hold a part of a command.
func (r *reader) command(line variable, s scope, limit string) command {
	text := mention().ReplaceAllStringFunc(line.value, func(found string) string {
		if v, set := s[mentioned(found)]; set {
			return v.value
		}
		if slices.Contains(unprovided, mentioned(found)) {
			r.warnf(line.pos, "%s uses %s, which is not set here", line.name, found)
		}
		return strings.TrimPrefix(found, `\`)
	})
	for _, word := range strings.FieldsFunc(line.value+" "+text, func(c rune) bool { return !syntax.ValidName("_" + string(c)) }) {
		r.used[word] = true
	}
	c := command{Command: suite.Command{Dir: r.home, Env: s.environment(), Limit: r.seconds(s[limit])}}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		r.errorf(line.pos, "%s is no valid command: %v", line.name, err)
		return c
	}
	c.builtIn = builtInCall(file)
	syntax.Walk(file, adapt)
	var script strings.Builder
	if err := syntax.NewPrinter().Print(&script, file); err != nil {
		r.errorf(line.pos, "%s is no valid command: %v", line.name, err)
	}
	c.Args = []string{"bash", "-c", script.String(), line.name}
	return c
}

// adapt sends calls of the bundled judges to ours. It also quotes the folders, as tasks never do, so that they may hold spaces.
func adapt(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Redirect:
		return node.Hdoc == nil
	case *syntax.CallExpr:
		if name := bundledJudge(node); name != "" {
			node.Args[0].Parts = []syntax.WordPart{literally(Binary), &syntax.Lit{Value: " " + name}}
		}
	case *syntax.Word:
		var parts []syntax.WordPart
		for _, part := range node.Parts {
			parts = append(parts, withQuotedFolders(part)...)
		}
		node.Parts = parts
	}
	return true
}

func literally(text string) syntax.WordPart {
	return &syntax.SglQuoted{Value: strings.ReplaceAll(text, `'`, `'\''`)}
}

func withQuotedFolders(part syntax.WordPart) []syntax.WordPart {
	switch part := part.(type) {
	case *syntax.ParamExp:
		if part.Param != nil && slices.Contains(lateVariables, part.Param.Value) {
			return []syntax.WordPart{&syntax.DblQuoted{Parts: []syntax.WordPart{part}}}
		}
	case *syntax.SglQuoted:
		// Moe puts values in before the shell sees any quotes.
		part.Value = mention().ReplaceAllStringFunc(part.Value, func(found string) string {
			if slices.Contains(lateVariables, mentioned(found)) {
				return `'"` + found + `"'`
			}
			return found
		})
	}
	return []syntax.WordPart{part}
}

// plainWords returns the words with each late variable as ${NAME}, or nothing if only the shell can tell what they are.
func plainWords(words ...*syntax.Word) []string {
	plain := true
	for _, word := range words {
		syntax.Walk(word, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.ParamExp:
				plain = plain && node.Param != nil && node.Exp == nil && node.Repl == nil && node.Slice == nil &&
					slices.Contains([]string{"PDIR", "TDIR", "HDIR", "TEST"}, node.Param.Value)
			case *syntax.Lit:
				plain = plain && !strings.ContainsAny(node.Value, "*?[{~")
			case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp:
				plain = false
			}
			return plain
		})
	}
	if !plain {
		return nil
	}
	fields, _ := expand.Fields(&expand.Config{Env: expand.FuncEnviron(func(name string) string {
		if slices.Contains(lateVariables, name) {
			return "${" + name + "}"
		}
		return ""
	})}, words...)
	return fields
}

// bundledJudge names the judge of Moe's own that a call starts, if any.
func bundledJudge(call *syntax.CallExpr) string {
	words := plainWords(call.Args[:min(len(call.Args), 1)]...)
	if len(words) != 1 {
		return ""
	}
	dir, name := path.Split(words[0])
	if slices.Contains(Judges, name) && slices.Contains([]string{"", "bin/", "./bin/", "${HDIR}/bin/"}, dir) {
		return name
	}
	return ""
}

func builtInCall(file *syntax.File) []string {
	if len(file.Stmts) != 1 {
		return nil
	}
	statement := file.Stmts[0]
	call, ok := statement.Cmd.(*syntax.CallExpr)
	if !ok || statement.Negated || statement.Background || len(statement.Redirs)+len(call.Assigns) > 0 {
		return nil
	}
	words := plainWords(call.Args...)
	// The last two are the files, which a validator can find only in TDIR.
	if len(words) < 3 || slices.ContainsFunc(words[len(words)-2:], func(word string) bool { return !strings.HasPrefix(word, "${TDIR}/") }) ||
		strings.Contains(strings.Join(words[1:], " "), "${PDIR}") {
		return nil
	}
	if name := bundledJudge(call); name != "" {
		return append([]string{name}, words[1:]...)
	}
	if len(words) == 4 && words[0] == "diff" && slices.Contains([]string{"-bBu", "-bB"}, words[1]) {
		if strings.HasSuffix(words[2], ".ok") {
			slices.Reverse(words[2:])
		}
		return slices.Delete(words, 1, 2)
	}
	return nil
}
