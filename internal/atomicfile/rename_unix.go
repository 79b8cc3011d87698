//go:build unix

package atomicfile

func isInUse(error) bool { return false }
