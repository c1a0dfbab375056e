// Package background starts work whose result is wanted later.
package background

import "sync"

// Start runs work in a goroutine, and returns the function that waits for its result.
func Start[T any](work func() (T, error)) func() (T, error) {
	result := sync.OnceValues(work)
	go func() { _, _ = result() }()
	return result
}
