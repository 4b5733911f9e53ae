package yamlsuite

import "tested/internal/format/document"

type size struct{ nodes, bytes int }

// budget holds the limits on a suite with everything written out that stands for a copy.
type budget struct {
	total   size
	stopped bool
}

// spend reports whether the suite is still within the limits, and says once where it is not.
func (b *budget) spend(r *document.Reader, line, column int, by size, copies string) bool {
	b.total = size{b.total.nodes + by.nodes, b.total.bytes + by.bytes}
	switch {
	case b.stopped:
	case b.total.nodes > document.MaxNodes:
		r.Errorf(&document.Node{Line: line, Column: column},
			"with its %s written out, the suite has more than %d parts", copies, document.MaxNodes)
	case b.total.bytes > document.MaxTextBytes:
		r.Errorf(&document.Node{Line: line, Column: column},
			"with its %s written out, the suite has more than %d MiB of text", copies, document.MaxTextBytes>>20)
	default:
		return true
	}
	b.stopped = true
	return false
}

func measure(n *document.Node) size {
	total := size{1, len(n.Written)}
	add := func(part *document.Node) {
		more := measure(part)
		total = size{total.nodes + more.nodes, total.bytes + more.bytes}
	}
	for _, item := range n.Items {
		add(item)
	}
	for _, pair := range n.Pairs {
		add(pair.Key)
		add(pair.Value)
	}
	return total
}
