package embeddings

import (
	"strings"

	"github.com/tidwall/gjson"
)

// poolingModes returns the kinds of pooling that sentence-transformers' pooling file asks
// for, such as "mean" and "cls". It has either the key pooling_mode, or a flag for each kind.
func poolingModes(file gjson.Result) (modes []string) {
	for _, mode := range file.Get("pooling_mode").Array() { // one name, or a list
		modes = append(modes, strings.ToLower(mode.String()))
	}
	if len(modes) > 0 {
		return modes
	}
	for key, value := range file.ForEach {
		if mode, isFlag := strings.CutPrefix(key.Str, "pooling_mode_"); isFlag && value.Bool() {
			modes = append(modes, strings.TrimSuffix(strings.TrimSuffix(mode, "_tokens"), "_token"))
		}
	}
	if len(modes) == 0 && !file.Get("pooling_mode_mean_tokens").Exists() {
		return []string{"mean"}
	}
	return modes
}
