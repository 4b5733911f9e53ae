// Package languages holds the built-in template packs, one folder a language.
package languages

import "embed"

// Packs has a folder for each built-in language, laid out as docs/packs.md describes.
//
//go:embed *
var Packs embed.FS
