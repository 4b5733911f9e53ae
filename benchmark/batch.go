package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"time"

	"tested/internal/lang/pack"
)

// class is "tested batch" on some submissions that all differ.
type class struct {
	size      int
	residents bool
	options   map[string]any
}

func (c class) heading() string {
	if c.residents {
		return "each of a batch"
	}
	return "without residents"
}

// time returns that of the whole batch, divided by its size.
func (c class) time(l *language, w workload, scale int) (time.Duration, error) {
	p, err := pack.Library{}.Load(l.name)
	if err != nil {
		return 0, err
	}
	config, err := json.Marshal(map[string]any{"evaluation": map[string]any{"test_suite": "suite.yaml", "options": c.options}})
	if err != nil {
		return 0, err
	}
	texts := map[string]string{"exercise/evaluation/suite.yaml": w.suite(scale), "exercise/config.json": string(config)}
	for i := range c.size {
		texts[fmt.Sprintf("class/%d%s", i, path.Ext(l.programName))] = fmt.Sprintf("%s%s student %d\n", w.source(l), p.Syntax.Comment, i)
	}
	var env []string
	if !c.residents {
		env = []string{"TESTED_RESIDENTS=off"}
	}
	line := fmt.Sprintf("exec %s batch -e exercise -p %s class --format json --lint=%t", *judge, l.name, *linter)
	took, output, err := timed(line, texts, func(string) []byte { return nil }, env...)
	var gradebook struct{ Results []struct{ Verdict string } }
	err = errors.Join(err, json.Unmarshal(output, &gradebook))
	passed := 0
	for _, result := range gradebook.Results {
		if result.Verdict == "OK" {
			passed++
		}
	}
	if err != nil || passed != c.size {
		return 0, errors.Join(err, fmt.Errorf("the batch passed %d of %d submissions to the %s tests in %s", passed, c.size, w.name, l.name))
	}
	return took / time.Duration(c.size), nil
}
