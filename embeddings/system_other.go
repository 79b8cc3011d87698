//go:build !darwin

package embeddings

func macOSVersion() string { return "" }
