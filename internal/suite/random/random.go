// Package random draws test inputs, and proposes smaller ones in their place.
// The same seed gives the same inputs on every machine and in every release.
package random

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"tested/internal/suite/expr"
)

// Generator describes the values of one argument.
type Generator struct {
	// Type is expr.Integer, Real, Text or Sequence, or empty for Choices.
	Type expr.Type
	// Low and High bound a number, in thousandths for a real, or else a length.
	Low, High int64
	Alphabet  []rune
	Element   *Generator
	Choices   []*expr.Node
}

// RealUnit is how many steps of a real's range make 1.
const RealUnit = 1000

// Sample is a value as its generator sees it: a number, or a choice's index, or else parts.
type Sample struct {
	number int64
	parts  []Sample
}

// Input is a sample for each of a testcase's generators.
type Input []Sample

// MostParts bounds the inputs of one test together. Each part is code to compile, for the submission and for the model.
const MostParts = 2_000_000

// Draw returns count inputs, the smallest first.
func Draw(generators []*Generator, count int, seed uint64) ([]Input, error) {
	// Only the source itself is specified bit by bit; what package rand builds on it may change.
	source := rand.NewPCG(seed, 0)
	inputs, total := make([]Input, count), 0
	for i := range inputs {
		for _, g := range generators {
			inputs[i] = append(inputs[i], g.draw(source))
		}
		parts, _ := size(inputs[i])
		if total += parts; total > MostParts {
			return nil, fmt.Errorf("the random inputs have more than %d parts together; lower their count or their length", MostParts)
		}
	}
	slices.SortStableFunc(inputs, bySize)
	return inputs, nil
}

// Batches cuts inputs into runs that have at most so many parts, or else one input.
func Batches(inputs []Input, most int) (batches [][]Input) {
	room := 0
	for _, input := range inputs {
		parts, _ := size(input)
		if room -= parts; room < 0 {
			batches, room = append(batches, nil), most-parts
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], input)
	}
	return batches
}

// between favours the bounds, where programs tend to go wrong.
func between(source *rand.PCG, low, high int64) int64 {
	const oneIn = 16
	switch source.Uint64() % oneIn {
	case 0:
		return low
	case 1:
		return high
	}
	return low + int64(source.Uint64()%(uint64(high-low)+1))
}

// part returns the generator of a text's letters or a list's elements, or nil.
func (g *Generator) part() *Generator {
	if g.Type == expr.Text {
		return &Generator{Type: expr.Integer, High: int64(len(g.Alphabet) - 1)}
	}
	return g.Element
}

func (g *Generator) bounds() (low, high int64) {
	if g.Type == "" {
		return 0, int64(len(g.Choices) - 1)
	}
	return g.Low, g.High
}

func (g *Generator) draw(source *rand.PCG) Sample {
	low, high := g.bounds()
	number, part := between(source, low, high), g.part()
	if part == nil {
		return Sample{number: number}
	}
	parts := make([]Sample, number)
	for i := range parts {
		parts[i] = part.draw(source)
	}
	return Sample{parts: parts}
}

// Value returns a sample of the generator as a suite's value.
func (g *Generator) Value(s Sample) *expr.Node {
	switch g.Type {
	case expr.Integer:
		return expr.Scalar(expr.Integer, strconv.FormatInt(s.number, 10))
	case expr.Real:
		return expr.Scalar(expr.Real, expr.FormatReal(float64(s.number)/RealUnit))
	case expr.Text:
		letters := make([]rune, len(s.parts))
		for i, part := range s.parts {
			letters[i] = g.Alphabet[part.number]
		}
		return expr.Scalar(expr.Text, string(letters))
	case expr.Sequence:
		list := &expr.Node{Kind: expr.Literal, Type: expr.Sequence}
		for _, part := range s.parts {
			list.Items = append(list.Items, g.Element.Value(part))
		}
		return list
	}
	return g.Choices[s.number]
}

// size counts the parts first, and then how far the numbers are from 0.
func size(samples []Sample) (parts int, distance float64) {
	for _, s := range samples {
		inner, far := size(s.parts)
		parts, distance = parts+1+inner, distance+far+math.Abs(float64(s.number))
	}
	return parts, distance
}

func bySize(a, b Input) int {
	aParts, aDistance := size(a)
	bParts, bDistance := size(b)
	return cmp.Or(cmp.Compare(aParts, bParts), cmp.Compare(aDistance, bDistance))
}

// Smaller returns at most count inputs that are like this one and smaller, the smallest first.
func Smaller(generators []*Generator, input Input, count int) []Input {
	var all []Input
	for _, samples := range replacements(input, count, func(i int) *Generator { return generators[i] }) {
		all = append(all, samples)
	}
	slices.SortStableFunc(all, bySize)
	return all[:min(len(all), count)]
}

// replacements makes one of the samples smaller at a time, for the first few of them.
func replacements(samples []Sample, count int, generatorOf func(int) *Generator) [][]Sample {
	var all [][]Sample
	for i := 0; i < len(samples) && (len(all) < count || i < 8); i++ {
		for _, smaller := range generatorOf(i).smaller(samples[i], count) {
			replaced := slices.Clone(samples)
			replaced[i] = smaller
			all = append(all, replaced)
		}
	}
	return all
}

func (g *Generator) smaller(s Sample, count int) []Sample {
	var all []Sample
	low, high := g.bounds()
	part := g.part()
	if part == nil {
		// From the number nearest to 0, ever closer to this one.
		for step := s.number - min(max(0, low), high); step != 0; step /= 2 {
			all = append(all, Sample{number: s.number - step})
		}
		return all
	}
	for cut := len(s.parts) - int(low); cut > 0 && len(all) < count; cut /= 2 {
		for start := 0; start < len(s.parts); start += cut {
			from := min(start, len(s.parts)-cut)
			all = append(all, Sample{parts: slices.Concat(s.parts[:from], s.parts[from+cut:])})
		}
	}
	for _, parts := range replacements(s.parts, count, func(int) *Generator { return part }) {
		all = append(all, Sample{parts: parts})
	}
	return all
}
