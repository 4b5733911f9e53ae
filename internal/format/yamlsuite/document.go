package yamlsuite

import (
	"go.yaml.in/yaml/v3"

	"tested/internal/format/document"
)

// Document resolves YAML that is no suite by the same rules and limits.
// It returns nil for a file with only comments, or after noting an error in r.
func Document(r *document.Reader, source string) *document.Node {
	var probe yaml.Node
	if r.Failed() || yaml.Unmarshal([]byte(source), &probe) == nil && probe.IsZero() {
		return nil
	}
	return (&builder{Reader: r, anchors: map[*yaml.Node]*anchor{}}).parse(source)
}
