package embeddings

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jiyi/internal/atomicfile"
	"jiyi/internal/i18n"
)

// graniteGraph is the default model's ONNX graph, without weights. It is embedded because
// jiyi downloads the publisher's own weights, not an ONNX export. granite_graph.py makes it.
//
//go:embed granite.onnx
var graniteGraph string

// A release is a known model, pinned to one revision of a Hugging Face repository.
type release struct {
	name       string
	repository string
	revision   string
	graph      string // the embedded graph; if empty, files includes onnx/model.onnx
	files      []file
}

// A file of a release is either downloaded, or made from a download.
type file struct {
	name   string
	size   int64
	sha256 string
	source *file // the safetensors that this file is quantized from
}

var catalog = []release{
	{
		name:       "granite-embedding-97m-multilingual-r2",
		repository: "ibm-granite/granite-embedding-97m-multilingual-r2",
		revision:   "d0638e6c9b1f30388df3fd3187951b547c422883",
		graph:      graniteGraph,
		files: []file{
			{name: tokenizerFile, size: 25301672, sha256: "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"},
			{
				name: "model.onnx_data", size: 98429568, sha256: "231253bfe1fdcd99b2b2a3fbef3878d1d5a652f2985a61d2e23617d4371707af",
				source: &file{name: "model.safetensors", size: 194889568, sha256: "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"},
			},
		},
	},
	{
		name:       "all-MiniLM-L6-v2",
		repository: "Xenova/all-MiniLM-L6-v2",
		revision:   "751bff37182d3f1213fa05d7196b954e230abad9",
		files: []file{
			{name: tokenizerFile, size: 711661, sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"},
			{name: "onnx/model.onnx", size: 90387606, sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"},
		},
	},
}

func findRelease(name string) (release, error) {
	var names []string
	for _, r := range catalog {
		if r.name == name {
			return r, nil
		}
		names = append(names, r.name)
	}
	return release{}, i18n.Messagef("No model is named %q. Use the path of a model's folder, or one of: %s.", name, strings.Join(names, ", "))
}

func (r release) dir(cacheDir string) string {
	return filepath.Join(cacheDir, "models", r.name+"-"+r.revision[:8])
}

// writeGraph writes the embedded graph next to the weights, and returns its file name.
// The name includes a hash of the graph, so versions of jiyi can share one download.
func (r release) writeGraph(dir string) (name string, err error) {
	if r.graph == "" {
		return "onnx/model.onnx", nil
	}
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(r.graph)))
	name = "graph-" + sum[:8] + ".onnx"
	path := filepath.Join(dir, name)
	if onDisk, err := checksum(path); err == nil && onDisk == sum {
		return name, nil
	}
	return name, atomicfile.Write(path, []byte(r.graph), 0o600)
}

// verify checks that dir holds the whole release, and returns its checksums.
func (r release) verify(dir string) (checksums []string, err error) {
	for _, f := range r.files {
		if _, err := os.Stat(filepath.Join(dir, f.name)); errors.Is(err, fs.ErrNotExist) {
			return nil, kindError{ErrNotDownloaded, i18n.Messagef("The model %s is not downloaded. Run `jiyi model pull`.", r.name)}
		}
	}
	for _, f := range r.files {
		path := filepath.Join(dir, f.name)
		sum, err := checksum(path)
		if err != nil {
			return nil, err
		}
		if sum != f.sha256 {
			return nil, kindError{ErrCorrupt, i18n.Messagef("The model file %s is damaged. Run `jiyi model pull`.", path)}
		}
		checksums = append(checksums, sum)
	}
	return checksums, nil
}

// matches reports whether the file at path has f's checksum.
func (f file) matches(path string) bool {
	sum, err := checksum(path)
	return err == nil && sum == f.sha256
}

func checksum(path string) (string, error) {
	content, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), err
}
