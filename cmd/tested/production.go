package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/judge"
	"tested/internal/text/files"
)

func productionCommand(global *globalFlags) *cobra.Command {
	var configPath, outputPath string
	command := &cobra.Command{
		Use:   "tested",
		Short: "Judge programming exercises",
		Long: `Judge programming exercises.

Without a command, tested reads a platform's configuration and writes feedback
as JSON lines. It exits with 0 whenever it could write them, whatever the verdict.`,
		Example: `  tested run exercise/simple-example
  tested -c config.json -o feedback.jsonl`,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if configPath == "" && term.IsTerminal(int(os.Stdin.Fd())) {
				return command.Help()
			}
			out := os.Stdout
			if outputPath != "" && outputPath != "-" {
				if out, err = os.Create(outputPath); err != nil {
					return err
				}
				defer func() { err = errors.Join(err, out.Close()) }()
			}
			return judgeForPlatform(command.Context(), global, configPath, out)
		},
	}
	command.Flags().StringVarP(&configPath, "config", "c", "", "read the configuration from `FILE` and not from stdin")
	command.Flags().StringVarP(&outputPath, "output", "o", "", "write the feedback to `FILE` and not to stdout")
	return command
}

func judgeForPlatform(ctx context.Context, global *globalFlags, configPath string, out *os.File) error {
	settings, err := readConfig(ctx, configPath)
	writer := feedback.NewDodonaWriter(out, settings.OutputLimit, settings.NaturalLanguage)
	handedIn := judge.Submission{Source: settings.Source, Workdir: settings.Workdir, NaturalLanguage: settings.NaturalLanguage, Listener: writer}
	if out != os.Stdout {
		// Earlier feedback holds answers.
		handedIn.Private = []string{out.Name()}
	}
	if err != nil {
		judge.Refuse(handedIn, err)
		return writer.Err()
	}
	// The cache may fill in the time that is left, but the platform must not have to end us.
	spare, cancel := context.WithTimeout(ctx, settings.TimeLimit/10*9)
	defer cancel()
	defer global.closeEngine(spare)
	exercise := global.engine().Prepare(judge.Spec{Config: settings, Platform: true})
	defer exercise.Close()
	exercise.Judge(ctx, handedIn)
	return writer.Err()
}

func readConfig(ctx context.Context, path string) (config.Config, error) {
	var data []byte
	read := make(chan error, 1)
	go func() {
		var err error
		if path == "" || path == "-" {
			path = "stdin"
			data, err = files.ReadFrom(os.Stdin, files.MaxSettings)
		} else {
			data, err = files.Read(path, files.MaxSettings)
		}
		read <- err
	}()
	select {
	case <-ctx.Done():
		return config.Default(), ctx.Err()
	case err := <-read:
		if err != nil {
			return config.Default(), err
		}
		return config.Parse(path, data)
	}
}
