package resident

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/sandbox"
)

// Job is one run of a command that a resident may do.
type Job struct {
	// Command is the one that would run otherwise. Its Dir is the first of the folders that it may write to.
	Command sandbox.Command
	// Start is the command that starts a resident for it, which gets the same environment, limits and rights.
	Start []string
	// Title says in the log what the command is, such as "compiler".
	Title string
	// Pack has the files that a resident starts with.
	Pack *pack.Pack
	// Settings names those files in Dir that configure the command. They may hold an author's
	// code, so a resident serves only the jobs in which they are the same.
	Settings []string
}

// kind tells apart the residents that cannot do each other's jobs.
type kind [sha256.Size]byte

// confined returns the job with the limits and rights of a resident, which are never more than the command's.
func (j Job) confined(b bounds) Job {
	limits, policy := &j.Command.Limits, &j.Command.Policy
	limits.Memory = min(cmp.Or(limits.Memory, b.memory), b.memory)
	limits.Wall = min(cmp.Or(limits.Wall, b.patience), b.patience)
	// We copy files to and from its folders, and must not be led out of them.
	policy.PlainFiles, policy.Network, policy.Tmp = true, false, false
	// Most hidden paths are one judgement's own, and are closed to a resident anyway.
	policy.Hidden = policy.HiddenInGrants()
	return j
}

// standIn returns what a resident whose files lie in root has in place of one of the folders that a job may write to.
func standIn(root string, index int) string { return filepath.Join(root, "job-"+strconv.Itoa(index)) }

// movedTo returns texts in which the job's folders have made way for their stand-ins below root.
func (j Job) movedTo(root string, texts []string) []string {
	var pairs []string
	for i, folder := range j.Command.Policy.Write {
		pairs = append(pairs, folder, standIn(root, i))
	}
	replacer, moved := strings.NewReplacer(pairs...), make([]string, len(texts))
	for i, text := range texts {
		moved[i] = replacer.Replace(text)
	}
	return moved
}

// startIn returns the command of a resident whose files lie in root.
func (j Job) startIn(root string) sandbox.Command {
	c := j.Command
	c.Args, c.Env, c.Dir, c.Slot = j.movedTo(root, j.Start), j.movedTo(root, c.Env), standIn(root, 0), nil
	c.Policy.Read, c.Policy.Write = j.movedTo(root, c.Policy.Read), j.movedTo(root, c.Policy.Write)
	return c
}

func (j Job) kind() (kind, error) {
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %#v", j.Pack.Name, j.startIn("/"))
	for _, name := range j.Settings {
		text, err := os.ReadFile(filepath.Join(j.Command.Dir, name))
		if err != nil {
			return kind{}, err
		}
		fmt.Fprintf(digest, "%q %x", name, sha256.Sum256(text))
	}
	return kind(digest.Sum(nil)), nil
}
