package packkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"

	"tested/feedback"
	"tested/internal/lang/toolchain"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/pool"
)

// Selection chooses among the programs of a corpus.
type Selection struct {
	// Names, if set, must match a program's "file/name".
	Names *regexp.Regexp
	// Sample, unless negative, is the most programs to run. They are spread evenly over the corpus.
	Sample int
}

func (s Selection) of(all []*program) ([]*program, error) {
	if s.Names != nil {
		all = slices.DeleteFunc(all, func(p *program) bool { return !s.Names.MatchString(p.name) })
		if len(all) == 0 {
			return nil, fmt.Errorf("no program in the corpus matches %q", s.Names)
		}
	}
	if s.Sample < 0 || s.Sample >= len(all) {
		return all, nil
	}
	sample := make([]*program, s.Sample)
	for i := range sample {
		sample[i] = all[i*len(all)/s.Sample]
	}
	return sample, nil
}

// Corpus holds the judge to plain runs of the pack's ordinary programs. An error means that it could not be run.
func (t *Trial) Corpus(ctx context.Context, selection Selection) (Table, error) {
	c, err := readCorpus(t.Generator.Pack)
	if err != nil {
		return nil, err
	}
	programs, err := selection.of(c.programs)
	if err != nil {
		return nil, err
	}
	if len(c.programs) == 0 {
		return Table{{Name: corpusFolder, Outcome: LeftOut, Note: "the pack has no programs in " + corpusFolder + "/"}}, nil
	}
	tools, err := toolchain.Find(ctx, t.Generator.Pack)
	if err != nil {
		return nil, err
	}
	plain := plainRunner{c.recipe, t.Generator, tools}
	table := make(Table, len(programs))
	pool.Run(ctx, runtime.GOMAXPROCS(0), len(programs), func(_, i int) {
		p := programs[i]
		row, err := t.programRow(ctx, plain, p, filepath.Join(corpusFolder, strconv.Itoa(i+1)))
		if err != nil {
			row = Row{Name: p.name, Outcome: Failed, Note: "it could not be tried", Details: suite.Problemf(p.pos, "%v", err).Error()}
		}
		table[i] = row
	})
	return table, ctx.Err()
}

func (t *Trial) programRow(ctx context.Context, plain plainRunner, p *program, folder string) (Row, error) {
	dir := filepath.Join(t.dir, folder)
	if err := files.Remove(dir); err != nil {
		return Row{}, err
	}
	right, err := plain.results(ctx, filepath.Join(dir, "plain"), p, cmp.Or(p.right, p.source))
	if err != nil {
		return Row{}, err
	}
	own, compiles := right, true
	if p.right != "" {
		own, err = plain.results(ctx, filepath.Join(dir, "plain-wrong"), p, p.source)
		if _, refused := errors.AsType[compileError](err); refused {
			own, compiles = right, false
		} else if err != nil {
			return Row{}, err
		} else if slices.EqualFunc(own, right, plainResult.agrees) {
			return Row{}, errors.New("no input tells the wrong program from the right one")
		}
	}
	compared, err := comparisons(p, own, right)
	if err != nil {
		return Row{}, err
	}
	group := &suite.Group{Name: p.name}
	for _, c := range compared {
		group.Contexts = append(group.Contexts, c.context)
	}
	handed := handIn{source: p.source, files: p.files, conventions: p.conventions}
	result, err := t.judge(ctx, folder, handed, &suite.Suite{Groups: []*suite.Group{group}})
	switch {
	case err != nil:
		return Row{}, err
	case compiles:
		return agreementRow(p.name, compared, result), nil
	case result.Status != feedback.CompilationError:
		return failed(p.name, fmt.Sprintf("got %s, but it does not compile by hand", result.Status), result), nil
	}
	return Row{Name: p.name, Outcome: Passed}, nil
}

// agreementRow tells of the first context that departs from its plain run.
func agreementRow(name string, compared []comparison, result *feedback.Judgement) Row {
	stopped := result.Status == feedback.CompilationError || result.Status == feedback.InternalError
	if stopped || len(result.Groups) == 0 || len(result.Groups[0].Contexts) != len(compared) {
		return failed(name, result.Status.String(), result)
	}
	for i, judged := range result.Groups[0].Contexts {
		fault := compared[i].fault(judged)
		if fault == "" {
			continue
		}
		if i >= len(compared)/2 {
			fault += ", the second time"
		}
		row := failed(name, fault, &feedback.Judgement{Groups: []*feedback.Group{{Contexts: []*feedback.Context{judged}}}})
		row.Details = compared[i].sideBySide(judged) + row.Details
		return row
	}
	return Row{Name: name, Outcome: Passed}
}
