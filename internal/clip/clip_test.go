package clip

import "testing"

func TestShortening(t *testing.T) {
	for _, tt := range []struct{ name, got, want string }{
		{"Head leaves what fits", Head("数据库", 9), "数据库"},
		{"Head splits no character", Head("数据库连接", 11), "数据…"},
		{"Head drops a last space", Head("one two three", 7), "one…"},
		{"Ends leaves what fits", Ends("one two", 7), "one two"},
		{"Ends splits no character", Ends("数据库连接池已经满了", 21), "数据\n[…]\n满了"},
		{"Line joins lines", Line(" make \n\ttest ", 20), "make test"},
		{"Chars leaves what fits", Chars("数据库", 3), "数据库"},
		{"Chars counts its ellipsis", Chars("数据库 pool", 5), "数据库…"},
		{"Runes counts characters", Runes("数据库 pool", 5), "数据库 p"},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, tt.got, tt.want)
		}
	}
}
