package queue

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Role says what a key may do.
type Role string

// The roles.
const (
	// Submit makes judgements, and sees its own as a student does.
	Submit Role = "submit"
	// Staff sees everything, and changes exercises.
	Staff Role = "staff"
)

// KeyLanes is how many of the lanes are for keys. The rest are for callers without one.
const KeyLanes = Lanes - 4

// Key is what is stored of an API key. The key itself is not.
type Key struct {
	// ID owns its judgements. A new key with the same name has another.
	ID   string `json:"id"`
	Name string `json:"name"`
	Role Role   `json:"role"`
	// PerMinute bounds its submissions, unless it is zero.
	PerMinute int       `json:"per_minute"`
	Lane      int       `json:"lane"`
	Created   time.Time `json:"created"`
}

// hashOf needs no salt and no stretching, since a key is 130 random bits.
func hashOf(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// AddKey stores a new key, in the lane that has fewest. It returns the secret, which cannot be had again.
func (s *Store) AddKey(ctx context.Context, key Key) (secret string, err error) {
	keys, err := s.Keys(ctx)
	if err != nil {
		return "", err
	}
	inLane := make([]int, KeyLanes)
	for _, other := range keys {
		if inLane[other.Lane]++; other.Name == key.Name {
			return "", fmt.Errorf("there is a key called %q already", key.Name)
		}
	}
	key.ID, key.Lane, key.Created = rand.Text(), slices.Index(inLane, slices.Min(inLane)), time.Now().UTC()
	secret = "tested_" + strings.ToLower(rand.Text())
	_, err = s.keys.put(ctx, hashOf(secret), key)
	return secret, err
}

// KeyOf returns the key with a secret, or ErrNotFound.
func (s *Store) KeyOf(ctx context.Context, secret string) (Key, error) {
	key, _, err := s.keys.get(ctx, hashOf(secret))
	return key, err
}

// Keys lists the keys, by name.
func (s *Store) Keys(ctx context.Context) ([]Key, error) {
	all, err := s.keys.all(ctx)
	return slices.SortedFunc(maps.Values(all), func(a, b Key) int { return strings.Compare(a.Name, b.Name) }), err
}

// RevokeKey removes the key with a name. It stops working at once.
func (s *Store) RevokeKey(ctx context.Context, name string) error {
	all, err := s.keys.all(ctx)
	if err != nil {
		return err
	}
	for hash, key := range all {
		if key.Name == name {
			return s.keys.remove(ctx, hash)
		}
	}
	return fmt.Errorf("there is no key called %q", name)
}
