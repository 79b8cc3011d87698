package compare

// OutdatesTitle reports whether an edit of a memory's text may make its title untrue:
// the text loses or negates a word of the title, or comes to contradict it.
func OutdatesTitle(title, before, after string) bool {
	t, old, edited := Of(title), Of(before), Of(after)
	isChanged := func(w word) bool {
		return old.words.has(w) && (!edited.words.has(w) || old.words.affirms(w) != edited.words.affirms(w))
	}
	if t.words.any(isChanged) {
		return true
	}
	contradicts := func(s Statement) bool { return Compare(t, s).IsReversal() }
	return contradicts(edited) && !contradicts(old)
}
