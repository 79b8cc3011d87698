package recall

import "unicode/utf8"

// Text is counted in tenths of a token, erring high, so that the cost of a block
// is the sum of its parts.
const tenthsPerToken = 10

// maxBlockTokens keeps a block within the 10,000 UTF-16 units that Claude Code takes
// from a hook, since no unit is counted under three tenths.
const maxBlockTokens = 3000

// Tokens estimates what a text costs in a model's context.
func Tokens(text string) int { return tokensOf(cost(text)) }

func tokensOf(cost int) int { return (cost + tenthsPerToken - 1) / tenthsPerToken }

func cost(text string) int {
	sum := 0
	for _, r := range text {
		sum += runeCost(r)
	}
	return sum
}

func runeCost(r rune) int {
	switch size := utf8.RuneLen(r); {
	case size == 1 && (r == ' ' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'):
		return 3
	case size <= 2: // digits, punctuation and other alphabets
		return 6
	case size == 3: // Chinese
		return 13
	default: // emoji
		return 30
	}
}
