//go:build ignore

package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func Rot13(text string) string {
	return strings.Map(func(r rune) rune {
		switch lower := r | 32; {
		case 'a' <= lower && lower <= 'm':
			return r + 13
		case 'n' <= lower && lower <= 'z':
			return r - 13
		}
		return r
	}, text)
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Println(Rot13(lines.Text()))
	}
}
