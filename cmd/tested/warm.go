package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/judge"
	"tested/internal/lang/cache"
	"tested/internal/lang/toolchain"
)

func warmCommand(global *globalFlags) *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use:   "warm [LANGUAGE…]",
		Short: "Fill the cache ahead of time",
		Long: `Make what speeds up judgements and does not depend on a submission, for the given
languages or for all that are installed. A judge looks in $TESTED_CACHE (by default
"tested" in the user's cache folder), and in "cache" beside its own binary.`,
		Example: `  tested warm
  tested warm --dir /opt/tested-cache java cpp`,
		RunE: func(command *cobra.Command, languages []string) error {
			store := cache.Default()
			if dir != "" {
				store = cache.Store{Dir: dir}
			}
			if store.Dir == "" {
				return errors.New("this user has no cache folder; name one with --dir")
			}
			engine := judge.New(judge.Settings{Packs: global.packs, Cache: &store, Log: global.logger()})
			defer engine.Close(command.Context())
			named := len(languages) > 0
			if !named {
				languages = engine.Packs.Names()
			}
			var failures []error
			for _, name := range languages {
				made, err := engine.Warm(command.Context(), name)
				switch missing, isMissing := errors.AsType[*toolchain.MissingError](err); {
				case isMissing && !named:
					fmt.Printf("%s: skipped, as %s is not installed\n", name, missing.Name)
				case err != nil:
					failures = append(failures, fmt.Errorf("%s: %w", name, err))
				case len(made) > 0:
					fmt.Printf("%s: made %s\n", name, strings.Join(made, ", "))
				default:
					fmt.Printf("%s: nothing to make\n", name)
				}
			}
			return errors.Join(failures...)
		},
	}
	command.Flags().StringVar(&dir, "dir", "", "fill `DIR` and not the user's cache")
	return command
}
