package e2e

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/testkit"
)

// manyMemories returns seeded memories in both languages, of the last two years.
func manyMemories(n int) []memory.Memory {
	subjects := strings.Fields("webhook cache migration deploy index queue session token upload report 支付回调 数据库连接 缓存失效 消息队列 权限校验 定时任务 订单状态 库存扣减")
	sentences := []string{
		"The %s failed after the %s changed, because `%s` was read before it was written.",
		"We decided to keep the %s apart from the %s, so that `%s` can be retried safely.",
		"%s 出错的原因是 %s 没有加锁，已经在 `%s` 里修复。",
		"以后改动 %s 之前先检查 %s，并且更新 `%s` 的测试。",
	}
	random := rand.New(rand.NewPCG(1, 2))
	memories := make([]memory.Memory, n)
	for i := range memories {
		var body []string
		for range 3 {
			body = append(body, fmt.Sprintf(sentences[random.IntN(len(sentences))],
				subjects[random.IntN(len(subjects))], subjects[random.IntN(len(subjects))], fmt.Sprint("handler", random.IntN(n))))
		}
		memories[i] = memory.Memory{
			Body: strings.Join(body, "\n"), Kind: memory.Kinds()[i%4], Files: []string{fmt.Sprintf("pkg%d/file.go", i%200)},
			Created: daysAgo(random.IntN(730)), Reviewed: i%10 > 0,
		}
	}
	return memories
}

// BenchmarkPages times the server's answers with 10,000 memories and 50 sessions
// in one project, and the model in use. The target for a page is 100 ms.
func BenchmarkPages(b *testing.B) {
	m := newMachine(b).withModel()
	m.importMemories(manyMemories(10_000)...)
	m.run("flush")
	var s *session
	for i := range 50 {
		s = m.newSession()
		s.start()
		asked := fmt.Sprintf("handler%d 的 webhook 在 cache 失效之后又超时了", i)
		s.prompt(asked)
		s.record(fmt.Sprintf("From now on, always keep handler%d free of locks.", i%25), "OK.") // each is said twice
		s.turn(asked, "已经把超时时间改成了 30 秒。")
	}
	project, id := ask[[]memory.ProjectSummary](m, "projects")[0].ID, ask[[]memory.Memory](m, "search", "webhook")[0].ID

	// The estimate for past sessions needs a distiller. With a cap of no calls, it is sent nothing.
	m.run("config", "set", "distill.daily_calls", "0")
	m.useEndpoint(testkit.DeadURL(b))

	jar, err := cookiejar.New(nil)
	check(b, err)
	link := ask[api.Link](m, "ui", "--no-open").URL
	origin, _, _ := strings.Cut(link, "/signin")
	fetch := func(b *testing.B, method, address string) {
		b.Helper()
		request, err := http.NewRequest(method, address, nil)
		check(b, err)
		response, err := (&http.Client{Jar: jar}).Do(request)
		check(b, err)
		defer response.Body.Close()
		if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
			b.Fatal(address, response.Status, err)
		}
	}
	fetch(b, http.MethodGet, link)

	const tuning = "strictness=50&half_life_days=90&start_tokens=1800&prompt_tokens=400&after_briefing=true&prompt="
	lastYear := "from=" + daysAgo(365).Format(time.DateOnly)
	for _, page := range []struct{ name, method, path string }{
		{"overview", "GET", "/?"},
		{"playbook", "GET", "/playbook?"},
		{"repeats", "GET", "/repeats?"},
		{"timeline", "GET", "/timeline?"},
		{"timeline-range", "GET", "/timeline?" + lastYear},
		{"review", "GET", "/review?"},
		{"memories", "GET", "/memories?"},
		{"last-page", "GET", "/memories?page=200"},
		{"search-english", "GET", "/memories?q=webhook+retried"},
		{"search-chinese", "GET", "/memories?q=" + url.QueryEscape("缓存失效")},
		{"search-one-letter", "GET", "/memories?q=w"},
		{"file-filter", "GET", "/memories?file=pkg17"},
		{"date-range", "GET", "/memories?" + lastYear},
		{"memory", "GET", "/memories/" + id + "?"},
		{"sessions", "GET", "/sessions?"},
		{"session", "GET", "/sessions/" + s.id + "?"},
		{"tuning", "GET", "/tuning?"},
		{"settings", "GET", "/settings?"},
		{"distiller", "GET", "/settings/distiller?"},
		// These are fetched once their page is there.
		{"health", "GET", "/health?"},
		{"playbook-sources", "GET", "/memories/" + id + "/sources?"},
		{"distiller-estimate", "GET", "/settings/distiller/backfill?"},
		{"tuning-trial", "POST", "/tuning/trial?" + tuning + url.QueryEscape("支付回调 webhook 超时")},
		{"tuning-briefing", "POST", "/tuning/briefing?" + tuning},
		{"tuning-subagent", "POST", "/tuning/subagent?" + tuning},
		{"tuning-failure", "POST", "/tuning/failure?" + tuning + "&command=make+deploy&error=webhook+cache+failed"},
		{"tuning-read", "POST", "/tuning/read?" + tuning + "&file=pkg17/file.go"},
		{"tuning-replay", "POST", "/tuning/replay?" + tuning},
	} {
		for _, scope := range []struct{ name, id string }{{"project", project}, {"all", ""}} {
			if scope.id == "" && page.method == "POST" {
				continue
			}
			b.Run(page.name+"/"+scope.name, func(b *testing.B) {
				var times []time.Duration
				for b.Loop() {
					start := time.Now()
					fetch(b, page.method, origin+page.path+"&project="+scope.id)
					times = append(times, time.Since(start))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
			})
		}
	}
}
