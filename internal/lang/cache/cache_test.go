package cache

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func fill(dir string) error {
	return os.WriteFile(filepath.Join(dir, "object"), []byte("content"), 0o644)
}

func made(t *testing.T, s Store, key string) string {
	t.Helper()
	if err := s.Make(key, fill); err != nil || s.Find(key) == "" {
		t.Fatalf("the entry was not made: %v", err)
	}
	return filepath.Join(s.Find(key), "object")
}

func TestDamageCountsAsAbsence(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	later := time.Now().Add(time.Minute)
	for name, damage := range map[string]func(string) error{
		"removed":    os.Remove,
		"cut":        func(file string) error { return os.Truncate(file, 1) },
		"unreadable": func(file string) error { return os.Chmod(file, 0) },
		"changed": func(file string) error {
			return errors.Join(os.WriteFile(file, []byte("CONTENT"), 0o644), os.Chtimes(file, later, later))
		},
		"without index": func(file string) error { return os.Truncate(filepath.Join(file, "..", "..", indexName), 5) },
	} {
		if err := damage(made(t, s, "key")); err != nil || s.Find("key") != "" {
			t.Errorf("an entry that is %s is still found (%v)", name, err)
		}
	}
}

func TestACopyIsFound(t *testing.T) {
	original, copied := Store{Dir: t.TempDir()}, Store{Shipped: filepath.Join(t.TempDir(), "cache")}
	made(t, original, "key")
	if err := os.CopyFS(copied.Shipped, os.DirFS(original.Dir)); err != nil || copied.Find("key") == "" || copied.WorthMaking("other") {
		t.Errorf("a shipped cache is not found, or is written to (%v)", err)
	}
}

func TestOnlyRepeatedMissesAreWorthMaking(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	if s.WorthMaking("key") || !s.WorthMaking("key") {
		t.Error("want false and then true")
	}
	if s.Make("key", func(string) error { return os.ErrInvalid }) == nil || s.WorthMaking("key") || s.Find("key") != "" {
		t.Error("an entry that failed is tried again, or found")
	}
}

func TestOneJudgeMakesAnEntry(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	err := s.Make("key", func(dir string) error {
		if err := s.Make("key", fill); !errors.Is(err, ErrBusy) || s.Find("key") != "" {
			t.Errorf("a half-made entry is found or made again: %v", err)
		}
		return fill(dir)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTrimRemovesWhatWasUsedLongestAgo(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	for days, key := range []string{"today", "yesterday", "before"} {
		made(t, s, key)
		used := time.Now().AddDate(0, 0, -days)
		if err := os.Chtimes(entryIn(s.Dir, key).path("used"), used, used); err != nil {
			t.Fatal(err)
		}
	}
	s.trim(2 * int64(len("content")))
	if s.Find("today") == "" || s.Find("yesterday") == "" || s.Find("before") != "" {
		t.Error("want only the oldest entry gone")
	}
}

func TestAnInterruptedFillIsTriedAgain(t *testing.T) {
	s := Store{Dir: t.TempDir()}
	if s.Make("key", func(string) error { return ErrInterrupted }) == nil || !s.WorthMaking("key") || s.Find("key") != "" {
		t.Error("an entry that was interrupted is found, or not tried again")
	}
}
