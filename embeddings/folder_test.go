package embeddings

import (
	"path/filepath"
	"testing"
)

func TestPoolingIsReadOrRefused(t *testing.T) {
	for content, want := range map[string]string{
		`{}`:                                "mean",
		`{"pooling_mode": "cls"}`:           "cls",
		`{"pooling_mode": ["CLS"]}`:         "cls",
		`{"pooling_mode": "mean"}`:          "mean",
		`{"pooling_mode": "lasttoken"}`:     "refused",
		`{"pooling_mode": ["cls", "mean"]}`: "refused",
		`{"pooling_mode": null, "pooling_mode_cls_token": true}`:              "cls",
		`{"pooling_mode_cls_token": false, "pooling_mode_mean_tokens": true}`: "mean",
		`{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": true}`:  "refused",
		`{"pooling_mode_max_tokens": true}`:                                   "refused",
	} {
		m := modelFolder{dir: t.TempDir()}
		write(t, filepath.Join(m.dir, "1_Pooling", "config.json"), []byte(content))
		got := "mean"
		if m.readSettings() != nil {
			got = "refused"
		} else if m.clsPooling {
			got = "cls"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", content, got, want)
		}
	}
}
