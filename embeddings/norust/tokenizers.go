// Package tokenizers takes the place of github.com/daulet/tokenizers, so that
// building needs no Rust. hugot imports that module whenever it is built for
// ONNX Runtime, but jiyi tokenizes in Go and hands hugot token ids. This
// package therefore only declares the names that hugot mentions, and
// FromBytes, the one way in, fails.
package tokenizers

import "errors"

type (
	Tokenizer    struct{}
	EncodeOption struct{}
	Offset       [2]uint
	Encoding     struct {
		IDs, TypeIDs, SpecialTokensMask, AttentionMask []uint32
		Tokens                                         []string
		Offsets                                        []Offset
	}
)

func FromBytes([]byte) (*Tokenizer, error) { return nil, errors.ErrUnsupported }

func (*Tokenizer) EncodeWithOptions(string, bool, ...EncodeOption) Encoding { return Encoding{} }
func (*Tokenizer) Decode([]uint32, bool) string                             { return "" }
func (*Tokenizer) Close() error                                             { return nil }

func WithReturnTokens() EncodeOption            { return EncodeOption{} }
func WithReturnTypeIDs() EncodeOption           { return EncodeOption{} }
func WithReturnAttentionMask() EncodeOption     { return EncodeOption{} }
func WithReturnSpecialTokensMask() EncodeOption { return EncodeOption{} }
func WithReturnOffsets() EncodeOption           { return EncodeOption{} }
