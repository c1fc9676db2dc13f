//go:build !(js || (amd64 && (unix || windows)) || (arm64 && unix))

package jit

// Native is this host's way to run a function, or nil if it has none.
var Native Host
