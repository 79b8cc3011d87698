package index

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// rig is an index over a real store with one project, on keywords until withModel.
type rig struct {
	*Index
	tb      testing.TB
	project string
}

func newRig(tb testing.TB, bodies ...string) rig {
	tb.Helper()
	s := storetest.Open(tb)
	r := rig{New(s, slog.New(slog.NewTextHandler(tb.Output(), nil))), tb, storetest.Project(tb, s, "app").ID}
	r.UseModel("", noModel)
	tb.Cleanup(r.model.close)
	for _, body := range bodies {
		r.save(memory.Memory{Body: body})
	}
	return r
}

func (r rig) withModel() rig {
	r.UseModel(testkit.ModelCache(r.tb), config.Default().Embeddings.Model)
	return r
}

func (r rig) save(m memory.Memory) memory.Memory {
	if m.Project == "" {
		m.Project = r.project
	}
	return storetest.Memory(r.tb, r.store, m)
}

func (r rig) check(err error) {
	r.tb.Helper()
	if err != nil {
		r.tb.Fatal(err)
	}
}

func (r rig) rank(text string) []memory.Candidate {
	r.tb.Helper()
	r.check(r.Flush(r.tb.Context()))
	ranking, err := r.Rank(r.tb.Context(), Request{
		Projects: []string{r.project, memory.Global}, Texts: []string{text}, Filter: memory.Filter{State: memory.Active}, Limit: 10, Typing: true,
	}, 90)
	r.check(err)
	return ranking
}

// wantFirst fails unless the best memory holds a part or, for "", there is none.
func (r rig) wantFirst(query, part string) {
	r.tb.Helper()
	if ranking := r.rank(query); (len(ranking) == 0) != (part == "") || part != "" && !strings.Contains(ranking[0].Body, part) {
		r.tb.Errorf("%q finds %+v, want %q first", query, ranking, part)
	}
}

var unrelated = []string{
	"Icons are drawn on a 24 px grid.", "发票抬头必须和合同主体一致。", "The changelog is written in the past tense.",
	"周五下午不发版。", "Translations live in TOML files.", "单元测试里不要访问网络。",
}

func TestKeywords(t *testing.T) {
	r := newRig(t, append([]string{"扣库存时出现死锁，改用pnpm也没用", "getUserById hits PostgreSQL twice"}, unrelated...)...)
	for query, part := range map[string]string{
		"死锁": "死锁", "鎖": "死锁", "pnpm": "pnpm", "库存为什么会死锁？": "死锁",
		"user": "getUserById", "postg": "PostgreSQL", `user" OR (x* NEAR`: "getUserById",
		"kubernetes": "", `"`: "", "": "",
	} {
		r.wantFirst(query, part)
	}
	if got := r.rank("users of postgresql")[0].Matched; !slices.Equal(got, []string{"User", "PostgreSQL"}) {
		t.Errorf("matched %q", got)
	}
}

func TestTheIndexFollowsTheStore(t *testing.T) {
	r := newRig(t, unrelated...)
	m := r.save(memory.Memory{Title: "Cache", Body: "We use Redis."})
	r.wantFirst("redis", "Redis")

	m.Body = "We use Valkey."
	r.save(m)
	r.wantFirst("redis", "")
	r.wantFirst("valkey", "Valkey")

	for _, change := range []func(*memory.Memory){
		func(m *memory.Memory) { m.State = memory.Archived },
		func(m *memory.Memory) { m.Project = storetest.Project(t, r.store, "other").ID },
	} {
		changed := m
		change(&changed)
		r.save(changed)
		r.wantFirst("valkey", "")
		r.save(m)
		r.wantFirst("valkey", "Valkey")
	}
	r.check(r.Clear())
	r.wantFirst("valkey", "Valkey")
}

// Memories are added, moved and retired at random, and a project's ranking is
// always its own active ones and the global ones.
func TestAProjectFindsOnlyItsOwn(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	projects := []string{r.project, memory.Global, storetest.Project(t, r.store, "other").ID}
	states := []memory.State{memory.Active, memory.Active, memory.Archived, memory.Forgotten}
	memories := make([]memory.Memory, 10)
	for step := range 100 {
		m := &memories[random.IntN(len(memories))]
		m.Body, m.Project, m.State = fmt.Sprint("幂等 webhook ", step), projects[random.IntN(len(projects))], states[random.IntN(len(states))]
		*m = r.save(*m)

		var got, want []string
		for _, m := range memories {
			if m.State == memory.Active && m.Project != projects[2] {
				want = append(want, m.ID)
			}
		}
		for _, c := range r.rank("webhook 幂等") {
			got = append(got, c.ID)
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("step %d finds %v, want %v", step, got, want)
		}
	}
}

func TestAnotherProjectChangesNoScore(t *testing.T) {
	r := newRig(t, append([]string{"The webhook retries with backoff."}, unrelated...)...)
	before := r.rank("webhook backoff")
	other := storetest.Project(t, r.store, "other").ID
	for i := range 30 {
		r.save(memory.Memory{Project: other, Body: fmt.Sprint("webhook number ", i)})
	}
	if after := r.rank("webhook backoff"); len(after) != 1 || after[0].Score != before[0].Score {
		t.Errorf("from %+v to %+v", before, after)
	}
}

func TestAFixComesBeforeTheProgressThatRetellsIt(t *testing.T) {
	r := newRig(t, unrelated...).withModel()
	r.save(memory.Memory{Kind: memory.Fix, Body: "图片上传大于 10M 就 413\n原因：nginx 的 client_max_body_size 默认只有 1m。\n修复：已改为 50m 并 reload。"})
	r.save(memory.Memory{Kind: memory.Progress, Title: "修复了“图片上传大于 10M 就 413”", Body: "已完成：已改为 50m 并 reload。"})
	r.wantFirst("upload fails for big pictures", "原因")
}

func TestAge(t *testing.T) {
	r := newRig(t, unrelated...)
	const body = "The nightly invoice export deadlocks on the ledger table."
	ago := func(days int) time.Time { return time.Now().AddDate(0, 0, -days) }
	old := r.save(memory.Memory{Body: body, Updated: ago(365)})
	if c := r.rank("why does the invoice export deadlock?")[0]; c.ID != old.ID || c.Score <= 0.5 || c.Score >= c.Relevance {
		t.Errorf("a year on, got %+v", c)
	}
	recent := r.save(memory.Memory{Body: body, Updated: ago(7)})
	pinned := r.save(memory.Memory{Body: body, Updated: ago(900), Pinned: true})
	if got := r.rank("why does the invoice export deadlock?"); got[0].ID != pinned.ID || got[1].ID != recent.ID || got[2].ID != old.ID {
		t.Errorf("got %+v", got)
	}
}

func TestMeaning(t *testing.T) {
	r := newRig(t, append([]string{"为什么这个服务的响应特别慢", "Commit and push only after the tests pass.", "继续之前先提交代码。"}, unrelated...)...).withModel()
	r.wantFirst("怎么优化这个接口的耗时", "响应特别慢")
	r.wantFirst("why does the service take so long to answer?", "响应特别慢")
	for _, prompt := range []string{"继续", "ok", "commit and push", "提交代码"} {
		if best := r.rank(prompt)[0]; best.Score > 0.5 {
			t.Errorf("%q recalls %+v", prompt, best)
		}
	}
}

func TestAnotherModelEmbedsAgain(t *testing.T) {
	r := newRig(t, append([]string{"The checkout page takes ages to load."}, unrelated...)...).withModel()
	r.wantFirst("slow payment screen", "checkout")
	r.UseModel(testkit.ModelCache(t), "all-MiniLM-L6-v2")
	status := r.Status(t.Context())
	if !status.Ready {
		t.Skip("needs a second model, which `make test` fetches: ", status.Problem)
	}
	if status.Waiting != len(unrelated)+1 {
		t.Errorf("got %+v", status)
	}
	r.wantFirst("slow payment screen", "checkout")
	if best := r.rank("how do I bake sourdough?")[0]; best.Score > 0.5 {
		t.Errorf("got %+v", best)
	}
}

func TestAModelThatIsClosedInMidBatchLeavesItsMemoriesWaiting(t *testing.T) {
	r := newRig(t, unrelated...)
	r.check(r.Flush(t.Context()))
	r.check(r.withModel().model.load(t.Context(), r.store).Close())
	_, err := r.embedSome(t.Context())
	r.check(err)
	if waiting, err := r.store.CountUnembedded(); waiting != len(unrelated) || err != nil {
		t.Errorf("%d memories wait, want %d (%v)", waiting, len(unrelated), err)
	}
}

func TestWithoutTheModelKeywordsWorkAndTheStatusSaysWhy(t *testing.T) {
	r := newRig(t, "We use Valkey.")
	r.UseModel(t.TempDir(), config.Default().Embeddings.Model)
	r.wantFirst("valkey", "Valkey")
	if status := r.Status(t.Context()); status.Ready || !strings.Contains(status.Problem, "jiyi model pull") {
		t.Errorf("got %+v", status)
	}
}

func FuzzRank(f *testing.F) {
	for _, seed := range []string{`foo"bar`, "a AND NOT b*", "col:^x -y", "'; DROP TABLE memories; --", "{:terms} [[x]] {{y}}", "\x00\xff", "。。。"} {
		f.Add(seed)
	}
	r := newRig(f, unrelated...)
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range (rig{r.Index, t, r.project}).rank(text) {
			if !(0 <= c.Score && c.Score <= c.Relevance && c.Relevance <= 1) {
				t.Errorf("%q gives %+v", text, c.Evidence)
			}
		}
	})
}
