package tested_test

import (
	"os"
	"testing"
)

// TestMain keeps the tests out of the user's own cache.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "tested-cache-")
	if err == nil {
		err = os.Setenv("TESTED_CACHE", cache)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}
