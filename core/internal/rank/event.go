package rank

import (
	_ "embed"
	"math"

	"jiyi/core/internal/logistic"
	"jiyi/core/memory"
)

// Model names one of the models that were fitted on real sessions. Each gives the
// log odds that a session wants a memory, from the features that Pair.Features lists.
type Model string

// The models, one for each kind of event.
const (
	Prompt  Model = "prompt"
	Failure Model = "failure"
	Read    Model = "read"
)

//go:embed weights.json
var weightsJSON []byte

var fitted = logistic.MustParse(weightsJSON)

// thresholds are the log odds at which each model's memory is given at the default strictness.
var thresholds = map[Model]float64{Prompt: 0.5, Failure: 0.3, Read: 0.2}

const (
	// NoMatch is the logit of a memory that is not among a text's best.
	NoMatch = -12.0

	// MaxNewer is the number of newer memories past which a memory grows no older.
	MaxNewer = 300
)

// Pair describes a memory and an event of a session.
type Pair struct {
	Model   Model
	Memory  memory.Memory
	Newer   int // active memories of the project that were updated after it, up to MaxNewer
	NumDocs int // active memories of the project, up to MaxNewer

	Match float64 // its Search logit with the prompt, or with the call and its error
	Topic float64 // its best Search logit with the session's latest prompts

	ErrorShare  float64 // of the error's terms, the share that it holds
	SharingFile int     // memories about the file that was read
	NamesFile   bool    // its text has that file's name
}

// Features returns what the pair's model weighs.
func (p Pair) Features() logistic.Features {
	logNewer, logNumDocs := math.Log1p(float64(p.Newer)), math.Log1p(float64(p.NumDocs))
	topic := math.Log1p(math.Exp(p.Topic + 3)) // about 0 for any logit well under -3
	var f logistic.Features
	switch p.Model {
	case Prompt:
		f = logistic.Features{"match": p.Match, "topic": topic, "log_newer": logNewer}
	case Failure:
		f = logistic.Features{"match": p.Match, "error_share": p.ErrorShare, "log_num_docs": logNumDocs}
	case Read:
		f = logistic.Features{"topic": topic, "log_newer": logNewer, "log_sharing_file": math.Log1p(float64(p.SharingFile))}
		f.Flag("names_file", p.NamesFile)
	}
	if p.Model != Read {
		f.Flag("preference", p.Memory.Kind == memory.Preference)
		f.Flag("has_files", len(p.Memory.Files) > 0)
	}
	if p.Memory.Origin == memory.ByRules { // among many of the rules' quotations, more match by chance
		f["rules_log_num_docs"] = logNumDocs
	}
	return f
}

// Logit returns the pair's logit on the scale of Search, so that one strictness serves both.
func (p Pair) Logit() float64 {
	const perSearchLogit = 0.3 // about what the models weigh a Search logit with
	return (fitted[string(p.Model)].Logit(p.Features()) - thresholds[p.Model]) / perSearchLogit
}
