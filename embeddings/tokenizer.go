package embeddings

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/sugarme/tokenizer/pretrained"
	"github.com/tidwall/gjson"
	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"jiyi/internal/i18n"
)

// A tokenizer gives a text's token ids, with the special tokens around them.
// It is safe for concurrent use.
type tokenizer func(text string) ([]uint32, error)

// loadTokenizer reads a tokenizer.json. hugot's own reader is not used: it
// gets Chinese wrong.
func loadTokenizer(path string) (t tokenizer, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !gjson.ValidBytes(content) {
		return nil, i18n.Messagef("it is not valid JSON")
	}
	err = catchPanic(func() (err error) {
		if gjson.GetBytes(content, "model.type").Str == "BPE" {
			t, err = newBPETokenizer(gjson.ParseBytes(content))
		} else {
			t, err = newPieceTokenizer(content)
		}
		return err
	})
	return t, err
}

// newPieceTokenizer reads the WordPiece and Unigram tokenizers of BERT and XLM-R.
func newPieceTokenizer(content []byte) (tokenizer, error) {
	pieces, err := pretrained.FromReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	pieces.WithTruncation(nil)
	pieces.WithPadding(nil)
	normalize := normalizer(gjson.GetBytes(content, "normalizer"))
	return func(text string) ([]uint32, error) {
		encoding, err := pieces.EncodeSingle(strings.Join(strings.Fields(normalize(text)), " "), true)
		if err != nil {
			return nil, err
		}
		ids := make([]uint32, len(encoding.Ids))
		for i, id := range encoding.Ids {
			ids[i] = uint32(id)
		}
		return ids, nil
	}, nil
}

// normalizer returns the normalization steps that the library skips or panics on, to run before it.
func normalizer(config gjson.Result) func(string) string {
	form, dropped := norm.NFKC, []*unicode.RangeTable{unicode.Cc}
	if config.Get("type").Str == "BertNormalizer" {
		form, dropped = norm.NFC, append(dropped, unicode.Cf)
		stripAccents := config.Get("strip_accents")
		if !stripAccents.IsBool() { // if unset, it follows lowercase
			stripAccents = config.Get("lowercase")
		}
		if stripAccents.Bool() {
			form, dropped = norm.NFD, append(dropped, unicode.Mn)
		}
	}
	drop := runes.Remove(runes.Predicate(func(r rune) bool {
		return unicode.In(r, dropped...) && !strings.ContainsRune("\t\n\r", r)
	}))
	return func(text string) string { return drop.String(form.String(text)) }
}

// A window is how many tokens are kept from each end of a long text.
type window struct{ head, tail int }

// tokens returns the ids of the tokens in the window. It first cuts the text to more bytes
// than those can span, so that the cost does not grow with the text's length.
func (w window) tokens(tokenize tokenizer, text string) ([]uint32, error) {
	const bytesPerToken = 8
	if head, tail := w.head*bytesPerToken, w.tail*bytesPerToken; len(text) > head+tail {
		text = text[:head] + " " + text[len(text)-tail:]
	}
	ids, err := tokenize(strings.ToValidUTF8(text, ""))
	if err != nil {
		return nil, err
	}
	if len(ids) > w.head+w.tail {
		ids = slices.Delete(ids, w.head, len(ids)-w.tail)
	}
	return ids, nil
}
