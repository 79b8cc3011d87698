// Package ortgenai takes the place of github.com/knights-analytics/ortgenai, which
// does not compile for Windows. hugot imports that module whenever it is built for
// ONNX Runtime, but uses it only to generate text, which jiyi never asks of it. This
// package therefore only declares the names that hugot mentions, and every way in fails.
package ortgenai

import (
	"context"
	"errors"
)

type (
	Session      struct{}
	Engine       = Session
	Images       struct{}
	Message      struct{ Role, Content string }
	GuidanceType string
	Guidance     struct {
		Type           GuidanceType
		Data           string
		EnableFFTokens bool
	}
	GenerationOptions struct {
		MaxLength, BatchSize int
		Temperature, TopP    *float64
		Seed                 *int
		Guidance             *Guidance
	}
	SequenceDelta struct {
		Sequence   int
		Token      string
		EOSReached bool
	}
	Statistics struct {
		AvgPrefillSeconds, TokensPerSecond                   float64
		CumulativePrefillSum, CumulativeTokenDurationSeconds float64
		CumulativePrefillCount, CumulativeTokens             int
	}
)

func IsInitialized() bool          { return false }
func SetSharedLibraryPath(string)  {}
func InitializeEnvironment() error { return errors.ErrUnsupported }

func CreateSessionWithOptions(string, []string, map[string]map[string]string) (*Session, error) {
	return nil, errors.ErrUnsupported
}

func CreateEngineWithOptions(string, []string, map[string]map[string]string) (*Engine, error) {
	return nil, errors.ErrUnsupported
}

func (*Session) Generate(context.Context, [][]Message, []string, *GenerationOptions) (<-chan SequenceDelta, <-chan error, error) {
	return nil, nil, errors.ErrUnsupported
}

func (*Session) GenerateWithImages(context.Context, [][]Message, *Images, []string, *GenerationOptions) (<-chan SequenceDelta, <-chan error, error) {
	return nil, nil, errors.ErrUnsupported
}

func (*Session) GetStatistics() *Statistics { return &Statistics{} }
func (*Session) Destroy()                   {}

func LoadImages([]string) (*Images, error) { return nil, errors.ErrUnsupported }
func (*Images) Destroy()                   {}
