package memory

// Trial is what a prompt would be given, with every candidate that was scored.
type Trial struct {
	Given      Block
	Candidates []Candidate
}

// Replay sets what a real prompt was given beside what it would be given now.
type Replay struct {
	Then Injection
	Now  Block
}
