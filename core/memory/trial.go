package memory

// Trial is what a request would be given, with every candidate that was considered.
type Trial struct {
	Given      Block
	Candidates []Candidate // the best first, each with its verdict
	Budget     int         // tokens that the block could have had
}

// Replay sets what a real prompt was given beside what it would be given now.
type Replay struct {
	Then Injection
	Now  Block
}
