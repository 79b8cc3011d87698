package embeddings

import "syscall"

// macOSVersion returns the system's version, such as "13.6.1".
func macOSVersion() string {
	version, _ := syscall.Sysctl("kern.osproductversion") // without it, loading the library is the test
	return version
}
