package embeddings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dlclark/regexp2"
	"github.com/tidwall/gjson"

	"jiyi/internal/i18n"
)

// bpeTokenizer is a byte-level BPE tokenizer, as the default model uses. The Go libraries
// that read tokenizer.json cannot run its pattern, which has a lookahead.
type bpeTokenizer struct {
	vocabulary     map[string]uint32 // by a token's bytes
	merges         map[[2]uint32]merge
	added          map[string]uint32 // special tokens, which are matched before the text is split into words
	addedPattern   *regexp.Regexp
	wordPattern    *regexp2.Regexp
	startID, endID uint32 // the special tokens around every text
}

// A merge joins two tokens into one. The merge with the lowest rank is applied first.
type merge struct{ rank, id uint32 }

func newBPETokenizer(config gjson.Result) (tokenizer, error) {
	parts := config.Map()
	model := parts["model"].Map()
	steps := parts["pre_tokenizer"].Get("pretokenizers")
	ends := parts["post_processor"].Get("single.#.SpecialToken.id").Array()
	plainModel := !parts["normalizer"].IsObject() && model["ignore_merges"].Bool()
	splitsOnce := steps.Get("#.type|@ugly").Raw == `["Split","ByteLevel"]` && !steps.Get("1.use_regex").Bool()
	if !plainModel || !splitsOnce || len(ends) != 2 {
		return nil, i18n.Messagef("this kind of BPE is not supported")
	}
	wordPattern, err := regexp2.Compile(steps.Get("0.pattern.Regex").Str, regexp2.None)
	if err != nil {
		return nil, err
	}
	b := &bpeTokenizer{wordPattern: wordPattern}
	b.readModel(model["vocab"], model["merges"])
	b.readAdded(parts["added_tokens"])
	b.startID, b.endID = b.added[ends[0].Str], b.added[ends[1].Str]
	return b.encode, nil
}

func (b *bpeTokenizer) readModel(vocabulary, merges gjson.Result) {
	alphabet := byteAlphabet()
	decode := func(to []byte, token string) []byte {
		for _, letter := range token {
			to = append(to, alphabet[letter])
		}
		return to
	}
	// Estimate the maps' sizes from the JSON, where every token has a colon and every merge a bracket.
	b.vocabulary = make(map[string]uint32, strings.Count(vocabulary.Raw, ":"))
	b.merges = make(map[[2]uint32]merge, strings.Count(merges.Raw, "["))
	// The tokens are parts of one string, which the garbage collector marks far faster than one for each.
	var tokens strings.Builder
	tokens.Grow(len(vocabulary.Raw) / 3)
	var joined []byte
	for token, id := range vocabulary.ForEach {
		start := tokens.Len()
		joined = decode(joined[:0], token.Str)
		tokens.Write(joined)
		b.vocabulary[tokens.String()[start:]] = uint32(id.Num)
	}
	for rank, pair := range merges.ForEach {
		var split int
		joined = joined[:0]
		for _, half := range pair.ForEach {
			split = len(joined)
			joined = decode(joined, half.Str)
		}
		left, right := b.vocabulary[string(joined[:split])], b.vocabulary[string(joined[split:])]
		b.merges[[2]uint32{left, right}] = merge{rank: uint32(rank.Num), id: b.vocabulary[string(joined)]}
	}
}

// byteAlphabet maps each character of a vocabulary token to the byte that it encodes. A visible
// Latin-1 character encodes itself, and those from U+0100 on encode the other bytes, in order.
func byteAlphabet() []byte {
	alphabet := make([]byte, 256)
	for b := range 256 {
		alphabet[b] = byte(b)
		if b <= ' ' || 0x7f <= b && b <= 0xa0 || b == 0xad {
			alphabet = append(alphabet, byte(b))
		}
	}
	return alphabet
}

func (b *bpeTokenizer) readAdded(tokens gjson.Result) {
	b.added = map[string]uint32{}
	var patterns []string
	for _, token := range tokens.ForEach {
		content := strings.Clone(token.Get("content").Str) // a substring would keep the whole file in memory
		b.added[content] = uint32(token.Get("id").Num)
		patterns = append(patterns, regexp.QuoteMeta(content))
	}
	b.addedPattern = regexp.MustCompile(strings.Join(patterns, "|"))
	b.addedPattern.Longest()
}

func (b *bpeTokenizer) encode(text string) ([]uint32, error) {
	ids := []uint32{b.startID}
	added := b.addedPattern.FindAllString(text, -1)
	for i, plain := range b.addedPattern.Split(text, -1) {
		word, err := b.wordPattern.FindStringMatch(plain)
		for ; word != nil; word, err = b.wordPattern.FindNextMatch(word) {
			ids = append(ids, b.encodeWord(word.String())...)
		}
		if err != nil {
			return nil, err
		}
		if i < len(added) {
			ids = append(ids, b.added[added[i]])
		}
	}
	return append(ids, b.endID), nil
}

func (b *bpeTokenizer) encodeWord(word string) []uint32 {
	if id, ok := b.vocabulary[word]; ok {
		return []uint32{id}
	}
	var ids []uint32
	for i := range len(word) {
		if id, ok := b.vocabulary[word[i:i+1]]; ok { // some control bytes have no token
			ids = append(ids, id)
		}
	}
	// ranks[i] is the rank of merging ids[i] with ids[i+1].
	ranks := make([]uint32, len(ids))
	for i := range ids {
		ranks[i] = b.mergeAt(ids, i).rank
	}
	for len(ids) > 1 {
		i := slices.Index(ranks, slices.Min(ranks))
		if ranks[i] == noRank {
			break
		}
		ids = slices.Replace(ids, i, i+2, b.mergeAt(ids, i).id)
		ranks = slices.Replace(ranks, i, i+2, b.mergeAt(ids, i).rank)
		if i > 0 {
			ranks[i-1] = b.mergeAt(ids, i-1).rank
		}
	}
	return ids
}

const noRank = ^uint32(0)

func (b *bpeTokenizer) mergeAt(ids []uint32, i int) merge {
	if i+1 < len(ids) {
		if m, ok := b.merges[[2]uint32{ids[i], ids[i+1]}]; ok {
			return m
		}
	}
	return merge{rank: noRank}
}
