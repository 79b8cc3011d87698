package embeddings

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"jiyi/internal/atomicfile"
)

const tokenTable = "embeddings.tok_embeddings.weight"

// A tensor is an entry in the header of a safetensors file.
type tensor struct {
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// quantize turns bfloat16 safetensors into the int8 weights that granite.onnx
// reads, in the layout that granite_graph.py describes. The result is the same
// on every machine.
func quantize(source, target string) error {
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	removeLeftovers(target)
	weights, out := io.Pipe()
	defer weights.Close()
	go func() { out.CloseWithError(writeWeights(out, in)) }()
	return atomicfile.WriteFrom(target, weights, 0o600)
}

// removeLeftovers removes the temporary files of an interrupted write to target.
func removeLeftovers(target string) {
	dir, name := filepath.Split(target)
	leftovers, _ := fs.Glob(os.DirFS(dir), "."+name+".*.tmp")
	for _, leftover := range leftovers {
		_ = os.Remove(filepath.Join(dir, leftover))
	}
}

func writeWeights(out io.Writer, in *os.File) error {
	var headerSize int64
	if err := binary.Read(in, binary.LittleEndian, &headerSize); err != nil {
		return err
	}
	var tensors map[string]tensor
	if err := json.NewDecoder(io.LimitReader(in, headerSize)).Decode(&tensors); err != nil {
		return err
	}
	delete(tensors, "__metadata__")
	for _, name := range slices.Sorted(maps.Keys(tensors)) {
		t := tensors[name]
		values := bufio.NewReader(io.NewSectionReader(in, 8+headerSize+t.Offsets[0], t.Offsets[1]-t.Offsets[0]))
		var err error
		if len(t.Shape) == 1 {
			err = writeVector(out, values, t.Shape[0])
		} else {
			err = writeMatrix(out, values, t.Shape[0], t.Shape[1], name == tokenTable)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeVector(out io.Writer, in io.Reader, size int) error {
	vector, err := readBfloat16(in, size)
	if err != nil {
		return err
	}
	return binary.Write(out, binary.LittleEndian, vector)
}

func writeMatrix(out io.Writer, in io.Reader, rows, columns int, isTable bool) error {
	// A matrix that is multiplied, unlike the lookup table, is transposed and scaled to ±64.
	// Processors without VNNI add two products in 16 bits, which larger values would overflow.
	limit, rowStride, columnStride := float32(64), 1, rows
	if isTable {
		limit, rowStride, columnStride = 127, columns, 1
	}
	values, scales := make([]byte, rows*columns), make([]float32, rows)
	for r := range rows {
		row, err := readBfloat16(in, columns)
		if err != nil {
			return err
		}
		scales[r] = max(slices.Max(row), -slices.Min(row), 1e-12) / limit
		for c, value := range row {
			values[r*rowStride+c*columnStride] = byte(int8(math.RoundToEven(float64(value / scales[r]))))
		}
	}
	if _, err := out.Write(values); err != nil {
		return err
	}
	return binary.Write(out, binary.LittleEndian, scales)
}

// readBfloat16 reads n numbers, each the upper half of a float32.
func readBfloat16(in io.Reader, n int) ([]float32, error) {
	halves := make([]uint16, n)
	if err := binary.Read(in, binary.LittleEndian, halves); err != nil {
		return nil, err
	}
	values := make([]float32, n)
	for i, half := range halves {
		values[i] = math.Float32frombits(uint32(half) << 16)
	}
	return values, nil
}
