package inject

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
)

var shop = []memory.Memory{
	of("pnpm", memory.Preference, "这个项目用 pnpm，不用 npm"),
	of("commits", memory.Preference, "Write commit messages in English, and push only to a feature branch."),
	of("production", memory.Fact, "生产环境的数据库端口是 5432。"),
	of("staging", memory.Fact, "staging 的数据库端口是 6543。"),
	of("orders", memory.Decision, "Order webhooks are retried with an idempotency key."),
	of("refunds", memory.Fact, "Refund webhooks must never be retried: the bank pays out twice."),
	of("cents", memory.Fact, "Invoice totals are int64 cents. Rounding through a float loses money.", "billing/invoice.go"),
	of("thumbnails", memory.Fix, "Thumbnails came out rotated until the EXIF orientation was applied before resizing."),
	of("protoc", memory.Fix, "`make proto` fails: protoc-gen-go: command not found\nWhat worked: `go tool buf generate`"),
	of("progress", memory.Progress, "Done: moved the coupon export to a queue.\nNext: commit and push the coupon export."),
}

const unrelatedTask = "rename the sidebar component to Drawer"

func TestWhatEachEventIsGiven(t *testing.T) {
	type step struct {
		request memory.InjectRequest
		given   []string
	}
	gets := func(req memory.InjectRequest, refs ...string) step { return step{req, refs} }
	protoc := failed("make proto", "Exit code 2\nprotoc-gen-go: command not found\nmake: *** [proto] Error 1")
	r := newRig(t)
	for name, steps := range map[string][]step{
		"a question, once":                 {gets(prompt("why are thumbnails rotated?"), "thumbnails"), gets(prompt("why are thumbnails rotated?"))},
		"a question in the middle of work": {gets(prompt(unrelatedTask)), gets(prompt("how are invoice totals stored?"), "cents")},
		"a task and its convention":        {gets(prompt(unrelatedTask)), gets(prompt("装一下 react-virtuoso"), "pnpm")},
		"three topics": {gets(prompt(unrelatedTask)), gets(
			prompt("The thumbnails are rotated again. Also check the rounding of invoice totals. Then see why refund webhooks are retried."),
			"thumbnails", "cents", "refunds")},
		"progress only for past work": {gets(prompt("speed up the coupon export queue")), gets(prompt("where did we leave off with the coupon export?"), "progress")},
		"a routine": {
			gets(in("1", prompt("commit and push"))), gets(in("2", prompt("Commit and push."))), gets(in("3", prompt("commit and push")), "commits"),
		},
		"a failure, once":           {gets(protoc, "protoc"), gets(protoc)},
		"another failure":           {gets(failed("ls vendor", "ls: cannot access 'vendor': No such file or directory"))},
		"a file on the subject":     {gets(prompt("apply a 10% discount to the price")), gets(read("/src/shop/billing/invoice.go"), "cents")},
		"a file beside the subject": {gets(prompt("translate the welcome banner into French")), gets(read("/src/shop/billing/invoice.go"))},
		"a file on Windows":         {gets(read(`C:\src\shop\billing\invoice.go`), "cents")},
		"a file of the same name":   {gets(read("/src/shop/pdf/invoice.go"))},
		"a file that has no notes":  {gets(read("/src/shop/main.go"))},
	} {
		t.Run(name, func(t *testing.T) {
			r := r.withProject(t, shop...)
			for _, s := range steps {
				r.want(s.request, s.given...)
			}
		})
	}

	t.Run("switched off", func(t *testing.T) {
		r := r.withProject(t, shop...)
		r.configure("[inject]\non_failure = false\non_read = false\nsubagent_tokens = 0\n")
		r.want(protoc)
		r.want(read("/src/shop/billing/invoice.go"))
		r.want(memory.InjectRequest{Trigger: memory.OnSubagent, SubagentID: "a"})
		logged, err := r.store.Injections(memory.InjectionFilter{Project: r.project.ID})
		if r.check(err); len(logged) > 0 {
			t.Errorf("events that were given nothing are logged: %v", logged)
		}
	})
}

func TestAFollowUpIsReadWithTheTurnBefore(t *testing.T) {
	r := newRig(t).withProject(t, append(slices.Clone(shop),
		of("domain", memory.Fact, "staging 用 Caddy。"), of("window", memory.Fact, "Refunds close after 30 days."))...)
	r.configure("[inject]\nstart_tokens = 0\n")
	for ref, turns := range map[string][2]string{
		"staging": {"生产环境的数据库端口是多少？", "那 staging 呢"},
		"refunds": {"retry the order webhooks", "do the same for refunds"},
	} {
		r.inject(in(ref, prompt(turns[0])))
		r.inject(in(ref, memory.InjectRequest{Trigger: memory.OnCompact})) // so that it holds nothing from the first turn
		if given := refsOf(r.inject(in(ref, prompt(turns[1])))); !slices.Contains(given, ref) {
			t.Errorf("%q is given %v", turns[1], given)
		}
		r.inject(in("other"+ref, prompt(unrelatedTask)))
		if given := refsOf(r.inject(in("other"+ref, prompt(turns[1])))); slices.Contains(given, ref) {
			t.Errorf("after another subject, %q is given %v", turns[1], given)
		}
	}
}

func TestWhatAContextHolds(t *testing.T) {
	r := newRig(t)
	t.Run("a subagent has its own", func(t *testing.T) {
		r := r.withProject(t, shop...)
		r.inject(start())
		r.want(memory.InjectRequest{Trigger: memory.OnSubagent, SubagentID: "a"}, "pnpm", "commits")
		inSubagent := failed("make proto", "protoc-gen-go: command not found")
		inSubagent.SubagentID = "a"
		r.want(inSubagent, "protoc")
		r.want(inSubagent)
	})
	t.Run("compaction empties it", func(t *testing.T) {
		r := r.withProject(t, shop[0])
		r.want(start(), "pnpm")
		r.want(memory.InjectRequest{Trigger: memory.OnResume})
		r.want(memory.InjectRequest{Trigger: memory.OnCompact}, "pnpm")
	})
	t.Run("a line that was cut comes whole later", func(t *testing.T) {
		long := of("long", memory.Fix, "Thumbnails came out rotated. "+strings.Repeat("Several phones were tried, with the same result. ", 12)+"Fix: apply the EXIF orientation.")
		r := r.withProject(t, long)
		if line := r.inject(start()).Memories[0]; !line.Cut {
			t.Fatal(line.Line)
		}
		if given := r.inject(prompt("why are thumbnails rotated?")); !strings.Contains(given.Text, long.Body) {
			t.Errorf("the prompt is given %q", given.Text)
		}
		r.want(prompt("why are thumbnails rotated?"))
	})
	t.Run("what sessions call for rises in the briefing", func(t *testing.T) {
		r := r.withProject(t, shop...)
		for _, session := range []string{"1", "2"} {
			r.inject(in(session, start()))
			r.want(in(session, failed("make proto", "protoc-gen-go: command not found")))
		}
		block := r.inject(start())
		refs := refsOf(block)
		if at := slices.Index(refs, "protoc"); at > slices.Index(refs, "progress") || block.Memories[at].Sessions != 3 {
			t.Errorf("got:\n%s", block.Text)
		}
	})
}

func TestQuestionsAboutAPeriod(t *testing.T) {
	said := func(daysAgo int, m memory.Memory) memory.Memory {
		m.Created, m.Updated = time.Now().AddDate(0, 0, -daysAgo), time.Now() // each was confirmed since
		return m
	}
	archived := said(3, of("work", memory.Progress, "Done: split the checkout page."))
	archived.State = memory.Archived
	r := newRig(t).withProject(t,
		said(1, of("kafka", memory.Decision, "订单事件走 Kafka。")), said(1, of("tabs", memory.Preference, "Indent with tabs.")),
		said(3, of("sqlite", memory.Decision, "Tests use SQLite.")), archived, said(40, of("old", memory.Decision, "Deploys go out on Fridays.")),
	)
	for text, refs := range map[string][]string{
		"昨天我们定了什么":                                  {"kafka", "tabs"},
		"what did we decide three days ago?":        {"sqlite", "work"},
		"what did we decide about Kafka yesterday?": {"kafka"},
		"前天改了什么":                                    nil,
		"finish the sidebar today":                  nil,
	} {
		r.want(in(text, prompt(text)), refs...)
	}
}

func TestRatings(t *testing.T) {
	r := newRig(t)
	const asked, otherwise = "why are thumbnails rotated?", "do we read the EXIF orientation before resizing?"
	rate := func(r rig, rating memory.Rating) {
		r.want(in("first", prompt(asked)), "thumbnails")
		logged, err := r.store.Injections(memory.InjectionFilter{Project: r.project.ID})
		r.check(err)
		r.check(r.store.SaveFeedback(memory.Feedback{Memory: logged[0].Items[0].Memory, Injection: logged[0].ID, Rating: rating}))
	}
	t.Run("not useful", func(t *testing.T) {
		r := r.withProject(t, shop...)
		rate(r, memory.NotUseful)
		r.want(prompt("why are the thumbnails rotated"))
		r.want(in("2", prompt(otherwise)), "thumbnails")
	})
	t.Run("wrong", func(t *testing.T) {
		r := r.withProject(t, shop...)
		rate(r, memory.Wrong)
		r.want(prompt(otherwise))
		if slices.Contains(refsOf(r.inject(in("2", start()))), "thumbnails") {
			t.Error("it is still in the briefing")
		}
		fixes, err := r.store.ActiveMemoriesWith(r.project.ID, []string{"EXIF"}, 1)
		r.check(err)
		fixes[0].Body += " That holds for JPEG only."
		_, err = r.store.SaveMemory(fixes[0], memory.ByUser)
		r.check(err)
		r.want(in("3", prompt(asked)), "thumbnails")
	})
}
