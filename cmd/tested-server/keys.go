package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"tested/internal/server/queue"
)

func keyCommand(p *place) *cobra.Command {
	withStore := func(run func(context.Context, *queue.Store, []string) error) func(*cobra.Command, []string) error {
		return func(command *cobra.Command, arguments []string) error {
			store, done, err := p.open(command.Context(), visitor, defaultSettings)
			if err != nil {
				return err
			}
			defer done()
			return run(command.Context(), store, arguments)
		}
	}
	var key queue.Key
	add := &cobra.Command{
		Use: "add NAME", Short: "Make a key and print it, this once", Args: cobra.ExactArgs(1),
		Example: `  tested-server key add moodle --rate 600
  tested-server key add ada --role staff`,
		RunE: withStore(func(ctx context.Context, store *queue.Store, arguments []string) error {
			key.Name = arguments[0]
			return addKey(ctx, store, key)
		}),
	}
	add.Flags().StringVar((*string)(&key.Role), "role", string(queue.Submit), "the key's `ROLE`: submit or staff")
	add.Flags().IntVar(&key.PerMinute, "rate", 0, "let it submit `N` times a minute (default: without limit)")
	command := &cobra.Command{
		Use: "key", Short: "Make, list and revoke API keys", Args: cobra.NoArgs,
		Long:    "Make, list and revoke API keys. A server that is running heeds the change at once.",
		Example: "  tested-server key add moodle --data /var/lib/tested",
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(add,
		&cobra.Command{Use: "list", Short: "List the keys", Example: "  tested-server key list", Args: cobra.NoArgs, RunE: withStore(listKeys)},
		&cobra.Command{
			Use: "revoke NAME", Short: "Revoke a key", Example: "  tested-server key revoke moodle", Args: cobra.ExactArgs(1),
			RunE: withStore(func(ctx context.Context, store *queue.Store, arguments []string) error {
				return store.RevokeKey(ctx, arguments[0])
			}),
		},
	)
	return command
}

func addKey(ctx context.Context, store *queue.Store, key queue.Key) error {
	switch {
	case !regexp.MustCompile(`^[\pL\pN._@-]{1,64}$`).MatchString(key.Name):
		return fmt.Errorf("got the name %q, want at most 64 letters, digits, dots, dashes, _ and @", key.Name)
	case key.Role != queue.Submit && key.Role != queue.Staff:
		return fmt.Errorf("--role: got %q, want %s or %s", key.Role, queue.Submit, queue.Staff)
	case key.PerMinute < 0:
		return fmt.Errorf("--rate: got %d, want 1 or more", key.PerMinute)
	}
	secret, err := store.AddKey(ctx, key)
	if err == nil {
		_, err = fmt.Println(secret)
	}
	return err
}

func listKeys(ctx context.Context, store *queue.Store, _ []string) error {
	keys, err := store.Keys(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "name\trole\trate\tmade")
	for _, key := range keys {
		rate := "any"
		if key.PerMinute > 0 {
			rate = fmt.Sprintf("%d/min", key.PerMinute)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", key.Name, key.Role, rate, key.Created.Format(time.DateOnly))
	}
	return table.Flush()
}
