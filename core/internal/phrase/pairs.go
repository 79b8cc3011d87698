package phrase

// pairs is a Bloom filter of the adjacent bytes in a text. It rules out most cues
// without a search, which keeps a briefing from waiting for the rules.
type pairs [4]uint64

func pairsIn(text string) pairs {
	var set pairs
	for i := 1; i < len(text); i++ {
		bit := text[i-1]*31 + text[i]
		set[bit/64] |= 1 << (bit % 64)
	}
	return set
}

func (p *pairs) holds(other *pairs) bool {
	return other[0]&^p[0]|other[1]&^p[1]|other[2]&^p[2]|other[3]&^p[3] == 0
}
