package sandbox

import (
	"os"
	"strconv"
	"syscall"
	"testing"
)

func benchmarkCommand(b *testing.B, args ...string) Command {
	dir := b.TempDir()
	return Command{Slot: newSlot(b, SlotOptions{}), Args: args, Dir: dir, Policy: Policy{Write: []string{dir}}, Limits: Limits{Memory: 1 << 28, FileSize: 1 << 20, Processes: 64}}
}

func startAndClose(b *testing.B, c Command) {
	p, err := Start(c, []*os.File{nil, nil, nil})
	if err != nil {
		b.Fatal(err)
	}
	if exit := p.Wait(); exit != (Exit{}) {
		b.Fatalf("got %+v, want success", exit)
	}
	p.Close()
}

// BenchmarkBareProcess is what the other starts compare with.
func BenchmarkBareProcess(b *testing.B) {
	for b.Loop() {
		pid, err := syscall.ForkExec("/usr/bin/true", []string{"true"}, nil)
		if err != nil {
			b.Fatal(err)
		}
		_, _ = syscall.Wait4(pid, nil, 0, nil)
	}
}

func BenchmarkStart(b *testing.B) {
	c := benchmarkCommand(b, "/usr/bin/true")
	for b.Loop() {
		startAndClose(b, c)
	}
}

func BenchmarkStartWithNewPolicy(b *testing.B) {
	c := benchmarkCommand(b, "/usr/bin/true")
	for i := 0; b.Loop(); i++ {
		c.Policy.Read = []string{"/missing/" + strconv.Itoa(i)}
		startAndClose(b, c)
	}
}

func BenchmarkWatch(b *testing.B) {
	p, err := Start(benchmarkCommand(b, "/bin/sleep", "600"), nil)
	if err != nil {
		b.Fatal(err)
	}
	defer p.Close()
	b.Run("Usage", func(b *testing.B) {
		for b.Loop() {
			p.Usage()
		}
	})
	b.Run("Strays", func(b *testing.B) {
		for b.Loop() {
			p.Strays()
		}
	})
}

// BenchmarkSlot is what a judgement pays for its slot: making it, a first command in it, and closing it.
func BenchmarkSlot(b *testing.B) {
	dir := b.TempDir() + "/slot"
	for b.Loop() {
		slot := must(NewSlot(dir, SlotOptions{}))
		c := Command{Args: []string{"/usr/bin/true"}, Slot: slot, Policy: Policy{Write: []string{slot.Dir() + "/work"}}}
		if err := os.Mkdir(c.Policy.Write[0], 0o755); err != nil {
			b.Fatal(err)
		}
		startAndClose(b, c)
		if err := slot.Close(); err != nil {
			b.Fatal(err)
		}
	}
}
