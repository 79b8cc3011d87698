package rank

// Weights are the numbers that turn features into a logit.
type Weights struct {
	// With vectors.
	Bias, Similarity, BM25 float64
	LogNumDocs             float64 // negative: the more memories, the likelier a chance match
	MaxNumDocs             float64 // past this, more memories make no difference
	QueryWeight            float64 // a vague query is likelier to match by chance

	// With keywords alone.
	KeywordBias, KeywordBM25 float64

	// Convention is the logit of the memory that says which tool a task is done with.
	Convention float64

	// A memory about a file that is read has its logit with the session's prompts,
	// or UnknownTopic before the first, plus AboutFile.
	AboutFile, UnknownTopic float64

	// Penalties, which are subtracted.
	LogNumQueries float64 // a text that was split has more chances to match
	Routine       float64 // the query names no subject
	Progress      float64 // a progress note retells a fix, and must not outrank the fix itself
	BehindBest    float64 // per logit behind the best memory: it probably shares only the subject
	Excerpt       float64 // a long decision that the rules quoted, as from a plan, shares words with any task in its area
	MaxTimeDecay  float64
	SameError     float64 // the memory has a failed call's error, and is given by its match alone

	// Crowding is the penalty on a distilled memory for each factor of e by which its
	// project has more than UncrowdedDocs. The more there are on one code base, the
	// likelier one fits a question's subject and does not answer it.
	Crowding, RulesCrowding, TaskCrowding, UncrowdedDocs float64
}

// Search holds the weights that rank memories for a search or a question.
// docs/recall.md says what they were fitted on.
var Search = Weights{
	Bias: -9, Similarity: 7, BM25: 3.75, LogNumDocs: -0.92, MaxNumDocs: 2000, QueryWeight: 2.2,
	KeywordBias: -5.65, KeywordBM25: 8.3,
	Convention: 2, AboutFile: 4.5, UnknownTopic: -2,
	LogNumQueries: 0.7, Routine: 15, Progress: 2, BehindBest: 0.75, Excerpt: 4, MaxTimeDecay: 1.5, SameError: 4,
	Crowding: 1.5, RulesCrowding: 2.6, TaskCrowding: 6, UncrowdedDocs: 20,
}
