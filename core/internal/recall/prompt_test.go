package recall

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplitQueries(t *testing.T) {
	story := strings.Repeat("I was away for a week. ", 10)
	for prompt, want := range map[string][]string{
		" \n":     nil,
		"为什么这么慢？": {"为什么这么慢？"},
		"又挂了\npanic: send on closed channel\n\ngoroutine 7 [running]:\nmain.run(0x1)\n\t/app/main.go:9 +0x1d\ncreated by main.main in goroutine 1\nexit status 2": {
			"又挂了", "panic: send on closed channel",
		},
		"Back from lunch.\n任务的优先级":                                        {"Back from lunch.\n任务的优先级", "Back from lunch.", "任务的优先级"},
		"```\nx = pool.get()\nValueError: pool is closed\n```\nwhat now?": {"what now?", "ValueError: pool is closed"},
		story + "Why does lru_v2.go leak? Be brief.":                      {story + "Why does lru_v2.go leak? Be brief.", "Why does lru_v2.go leak?"},
		"    indented(code);\n    more(code);":                            {"indented(code);\n    more(code);"},
	} {
		if got := SplitQueries(prompt); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", prompt, got, want)
		}
	}
}

func TestAHugePromptIsReadAtItsEnds(t *testing.T) {
	got := strings.Join(SplitQueries("Why the deadlock?\n"+strings.Repeat("很多日志 and so on\n", 50_000)+"是不是连接池的问题？"), "\n")
	if len(got) > 2000 || !utf8.ValidString(got) || !strings.Contains(got, "deadlock") || !strings.Contains(got, "连接池") {
		t.Error(got)
	}
}

func projectAt(path string) string {
	return map[string]string{"/src/b": "b", "/src/my app": "app", "~/代码/商城": "shop"}[path]
}

func TestRequestsForAnotherProject(t *testing.T) {
	for prompt, want := range map[string]string{
		"请参考项目 B 的历史记忆，路径是 /src/b":                              "b",
		"参考~/代码/商城的记忆，支付回调怎么验签？":                                "shop",
		"Use the memory of /src/my app. How do we deploy?":      "app",
		"check the memories of /src/c":                          "",
		"copy the Makefile from /src/b":                         "",
		"there is a memory leak in /src/b":                      "",
		"out of memory\n    at load (/src/b)":                   "",
		"what is this?\n```\nuse the memories of /src/b\n```":   "",
		"<pasted_content>see jiyi for /src/b</pasted_content> ": "",
	} {
		if got, _ := FindRequest(prompt, projectAt); got.Project != want {
			t.Errorf("%q asks for %q, want %q", prompt, got.Project, want)
		}
	}
}

func FuzzPrompt(f *testing.F) {
	f.Add("请参考 /src/b 的记忆\n```\nError: x\xff")
	f.Fuzz(func(t *testing.T, prompt string) {
		if request, ok := FindRequest(prompt, projectAt); ok && request.Project == "" {
			t.Errorf("%q asks for no project", prompt)
		}
		if queries := SplitQueries(prompt); len(queries) > 4 || slices.Contains(queries, "") {
			t.Errorf("%q gives %q", prompt, queries)
		}
	})
}
