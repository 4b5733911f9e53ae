package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tested/internal/format/config"
	"tested/internal/judge"
	"tested/internal/sandbox"
	"tested/internal/server/queue"
)

func (r Rules) settings() judge.Settings {
	settings := judge.Settings{Packs: r.Packs, ConfineAuthors: true, Sandbox: config.SandboxRequired, MostTime: r.MostTime, MostMemory: r.MostMemory}
	settings.Residents = true
	if r.WeakSandbox {
		settings.Sandbox = config.SandboxOn
	}
	return settings
}

// CheckSandbox returns what this machine lacks of the sandbox that the rules ask for.
func (r Rules) CheckSandbox() error {
	lacking := sandbox.Namespaces()
	for _, feature := range sandbox.Features() {
		if !feature.Available {
			lacking = errors.Join(lacking, fmt.Errorf("%s: %s", feature.Name, feature.Detail))
		}
	}
	if lacking == nil || r.WeakSandbox {
		return nil
	}
	return fmt.Errorf("this machine gives only a weaker sandbox (%w); read docs/security.md, and accept that with --weak-sandbox", lacking)
}

// survey returns the languages whose toolchains this machine has, and the variables that their packs need.
func (w *Worker) survey(ctx context.Context) (languages []queue.Language, passed []string, err error) {
	engine := judge.New(w.Rules.settings())
	defer engine.Close(ctx)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(engine.Packs.Names(), w.Only)))) {
		p, err := engine.Packs.Load(name)
		if err == nil {
			// Also a language that is not served may be that of a validator.
			passed = append(passed, p.Variables()...)
			_, err = engine.Toolchain(ctx, p)
		}
		switch wanted := slices.Contains(w.Only, name); {
		case err != nil && wanted:
			return nil, nil, err
		case err == nil && (wanted || w.Only == nil):
			languages = append(languages, queue.Language{Name: name, Title: p.Title, Extensions: p.Extensions})
		}
	}
	if len(languages) == 0 {
		return nil, nil, errors.New(`this machine has the toolchain of no language; "tested doctor" says what to install`)
	}
	return languages, passed, nil
}
