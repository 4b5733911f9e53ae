// Command benchmark times whole judgements beside the floor: compiling a
// program with the stock toolchain and running it once. It prints the table of
// docs/performance.md.
//
//	go run ./benchmark [flags] [LANGUAGE…]
//	go run ./benchmark [flags] -course N FOLDER…
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

var (
	judge         = flag.String("judge", "tested", "the judge's `command`")
	reference     = flag.String("reference", "", "a `command` that runs Python TESTed, to time it too")
	referenceDir  = flag.String("reference-dir", ".", "Python TESTed's `folder`")
	runs          = flag.Int("runs", 5, "take the median of this many runs")
	scale         = flag.Int("scale", 1, "multiply the number of contexts")
	linter        = flag.Bool("linter", false, "switch the linter on")
	ownOptions    = flag.String("options", "{}", "further options for our judge, as `JSON`")
	batchSize     = flag.Int("batch", 0, "time \"tested batch\" on this many submissions, for each of them")
	soakCount     = flag.Int("soak", 0, "in place of timing, judge this many submissions side by side, and check that none affects another")
	serverCount   = flag.Int("server", 0, "in place of that, have the server judge this many submissions")
	examCount     = flag.Int("exam", 0, "in place of that, grade an exam of this many students")
	courseStep    = flag.Int("course", 0, "in place of that, time the model solution of every `Nth` exercise in the folders that follow")
	serverCommand = flag.String("server-command", "tested-server", "the server's `program`")
)

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	options := map[string]any{"linter": *linter}
	if err := json.Unmarshal([]byte(*ownOptions), &options); err != nil {
		return fmt.Errorf("-options: %w", err)
	}
	if *soakCount > 0 {
		return soak(*soakCount)
	}
	if *examCount > 0 {
		return gradeExam(*examCount)
	}
	if *serverCount > 0 {
		return loadServer(*serverCount)
	}
	if *courseStep > 0 {
		return timeCourse(names, *courseStep, options)
	}
	contenders := []contender{
		production{title: "warm", command: *judge, options: options},
		production{title: "cold", command: *judge, options: options, cold: true},
	}
	if *batchSize > 0 {
		contenders = []contender{class{*batchSize, true, options}, class{*batchSize, false, options}}
	}
	if *reference != "" {
		contenders = append(contenders, production{title: "Python TESTed", command: *reference, judgeDir: *referenceDir, options: map[string]any{"linter": *linter}})
	}
	header := []string{"language", "floor, ms"}
	for _, c := range contenders {
		header = append(header, c.heading()+", × floor")
	}
	fmt.Printf("| %s |\n%s|\n", strings.Join(header, " | "), strings.Repeat("|---", len(header)))
	for _, l := range languages() {
		if len(names) > 0 && !slices.Contains(names, l.name) {
			continue
		}
		cells, err := measure(l, contenders)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s |\n", l.name, strings.Join(cells, " | "))
	}
	return nil
}

// measure lets the floor and the contenders take turns, so that a busy moment costs them alike.
func measure(l *language, contenders []contender) ([]string, error) {
	if _, _, err := timed(*judge+" warm "+l.name, nil, func(string) []byte { return nil }); err != nil {
		return nil, fmt.Errorf("warming %s: %w", l.name, err)
	}
	var floors []time.Duration
	times := map[[2]string][]time.Duration{}
	for range max(*runs, 1) {
		floor, err := l.timeFloor()
		if err != nil {
			return nil, err
		}
		floors = append(floors, floor)
		for _, c := range contenders {
			for _, w := range workloads {
				took, err := c.time(l, w, *scale)
				if err != nil {
					return nil, err
				}
				key := [2]string{c.heading(), w.name}
				times[key] = append(times[key], took)
			}
		}
	}
	floor := median(floors)
	cells := []string{fmt.Sprintf("%.0f", floor*1000)}
	for _, c := range contenders {
		var ratios []string
		for _, w := range workloads {
			ratio := median(times[[2]string{c.heading(), w.name}]) / floor
			ratios = append(ratios, fmt.Sprintf("%.*f", map[bool]int{true: 2}[ratio < 10], ratio))
		}
		cells = append(cells, strings.Join(ratios, " / "))
	}
	return cells, nil
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return (times[len(times)/2] + times[(len(times)-1)/2]).Seconds() / 2
}
