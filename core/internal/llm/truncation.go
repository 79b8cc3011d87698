package llm

import "unicode"

// truncation reports whether a server read only a part of a question, judging by
// the prompt tokens that it counted, and how large its context then is. Ollama
// and others cut a prompt to fit, and answer as if they had seen all of it.
func truncation(q Question, promptTokens int) (contextTokens int, truncated bool) {
	// No context is this small. Such a count is missing or a placeholder.
	const minContext = 500
	if promptTokens < minContext {
		return 0, false
	}
	// Ollama cuts to the size of its context, or one less, or to half of it plus
	// two. A count like that shows a cut that is too small for the estimate to show.
	share := float64(promptTokens) / float64(estimateTokens(q))
	const maxShareAtContextSize, maxShare = 1.3, 0.65
	switch {
	case share < maxShareAtContextSize && (isContextSize(promptTokens) || isContextSize(promptTokens+1)):
		return promptTokens, true
	case share < maxShareAtContextSize && isContextSize(promptTokens-2):
		return 2 * (promptTokens - 2), true
	}
	return promptTokens, share < maxShare
}

func isContextSize(tokens int) bool { return tokens&(tokens-1) == 0 }

// estimateTokens estimates a question's size for the most compact tokenizers in
// use. Most count more. A run of one character, such as indentation, counts as one.
func estimateTokens(q Question) int {
	const perHan, perOther = 0.6, 0.25
	var tokens float64
	var previous rune
	for _, r := range q.Instructions + q.Schema + q.Input {
		switch {
		case r == previous:
		case unicode.Is(unicode.Han, r):
			tokens += perHan
		default:
			tokens += perOther
		}
		previous = r
	}
	return int(tokens) + 1
}
