package tidy

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func TestDuplicatesBecomeOneWithAllSourcesUntilThatIsUndone(t *testing.T) {
	r := newRig(t)
	for i := range 5 {
		r.add(memory.Memory{Body: []string{"We use Redis for caching.", "we use Redis for caching"}[i%2], Sources: []string{fmt.Sprint("e", i)}})
	}
	before := r.memories(memory.Active)
	run := r.tidy()
	if kept := r.memories(memory.Active); len(kept) != 1 || len(kept[0].Sources) != 5 || !kept[0].Updated.Equal(before[0].Updated) {
		t.Fatalf("got %+v", kept)
	}
	if log, err := Log(r.store, r.project.ID, 0); err != nil || len(log) != 1 || len(log[0].Changes) != 4 {
		t.Errorf("the log is %+v, %v", log, err)
	}

	_, err := Undo(r.store, run.ID[:8])
	r.check(err)
	again, after := r.tidy(), r.memories(memory.Active)
	for i := range min(len(before), len(after)) {
		after[i].Version = before[i].Version
	}
	if !reflect.DeepEqual(before, after) || again.Proposed > 0 {
		t.Errorf("before %+v\nafter  %+v\nthen   %+v", before, after, again)
	}
	if _, err := Undo(r.store, run.ID); memory.CodeOf(err) != memory.Conflict {
		t.Errorf("a second undo gave %v", err)
	}
}

func TestUndoLeavesWhatWasChangedSince(t *testing.T) {
	r := newRig(t)
	r.say("We use Redis.", "We replaced Redis with Valkey.")
	run := r.tidy()
	retired := r.memories(memory.Superseded)[0]
	retired.State = memory.Forgotten
	r.add(retired)
	if undone, err := Undo(r.store, run.ID); err != nil || len(undone.Changes) > 0 {
		t.Errorf("got %+v, %v", undone, err)
	}
	r.wantActive("We replaced Redis with Valkey.")
}

func TestLookAlikesAreNeverMergedWhateverAModelSays(t *testing.T) {
	for _, pair := range [][]string{
		{"The request timeout is 30 seconds.", "The request timeout is 60 seconds."},
		{"连接池大小是 20", "连接池大小是 50"},
		{"Billing stores invoices in MySQL.", "Billing stores invoices in SQLite."},
		{"部署由张三负责", "部署由李四负责"},
		{"Migrations run at startup.", "Migrations never run at startup."},
		{"测试环境可以访问外网", "测试环境不可以访问外网"},
	} {
		t.Run(pair[0], func(t *testing.T) {
			t.Parallel()
			for _, aided := range []bool{false, true} {
				r := newRig(t)
				if aided {
					r.withModel("same")
				}
				r.say(pair...)
				r.tidy()
				r.wantActive(pair...)
			}
		})
	}
}

func TestAChainOfReplacementsLeavesOnlyItsEnd(t *testing.T) {
	r := newRig(t)
	r.say("We use Redis.", "We replaced Redis with Valkey.", "We replaced Valkey with Dragonfly.")
	r.tidy()
	r.wantActive("We replaced Valkey with Dragonfly.")
}

func TestHistoryThatArrivesLateIsRetiredAtOnce(t *testing.T) {
	r := newRig(t)
	r.say("We replaced Redis with Valkey.")
	_, err := SupersedeOlder(r.store, Saved{Memory: r.add(memory.Memory{Body: "We use Redis.", Updated: r.now.Add(-day)})})
	r.check(err)
	r.wantActive("We replaced Redis with Valkey.")
}

func TestARunFollowsTheTranscriptWhereItsClockGoesBack(t *testing.T) {
	r := newRig(t)
	for i, body := range []string{"We use zod instead of yup.", "We use yup instead of zod."} {
		e := memory.Exchange{ID: memory.NewID(), Project: r.project.ID, Session: "one", Created: r.now.Add(-time.Duration(i) * time.Hour)}
		r.check(r.store.SaveExchange(e))
		r.add(memory.Memory{Body: body, Sources: []string{e.ID}, Updated: e.Created})
	}
	r.tidy()
	r.wantActive("We use yup instead of zod.")
}

func TestARunHoldsBackOnlyWhatIsKnownToBeEarlier(t *testing.T) {
	for gap, want := range map[time.Duration]bool{0: false, day: true} {
		r := newRig(t)
		date := r.now
		r.add(memory.Memory{Body: "The timeout is 30 seconds.", Origin: memory.ByImport, Updated: date.Add(-gap)})
		r.add(memory.Memory{Body: "The timeout is 60 seconds.", Origin: memory.ByImport, Updated: date})
		r.tidy()
		if open := r.proposals(); len(open) != 1 || open[0].HeldBack != want {
			t.Errorf("%v apart: %+v", gap, open)
		}
	}
}

func TestWhatTheUserHadAHandInIsNeverChanged(t *testing.T) {
	for name, own := range map[string]memory.Memory{"written": {Origin: memory.ByUser}, "pinned": {Pinned: true}, "edited": {Reviewed: true}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			var before []memory.Memory
			for _, m := range []memory.Memory{
				{Body: "We use Redis."}, {Body: "Builds are signed."}, {Body: "Builds are signed."},
				{Body: "Parsing is in one file.", Files: []string{"gone.go"}}, {Body: "Done: a start.", Kind: memory.Progress},
			} {
				m.Origin, m.Pinned, m.Reviewed = own.Origin, own.Pinned, own.Reviewed
				if m = r.add(m); own.Reviewed {
					m.Keywords = []string{"mine"}
					var err error
					m, err = r.store.SaveMemory(m, memory.ByUser)
					r.check(err)
				}
				before = append(before, m)
			}
			r.add(memory.Memory{Body: "Builds are signed.", Sources: []string{"e"}})
			r.now = r.now.Add(365 * day)
			r.say("We replaced Redis with Valkey.")
			r.withModel("replaces")
			r.tidy()
			for _, m := range before {
				if after, err := r.store.Memory(m.ID); err != nil || !reflect.DeepEqual(after, m) {
					t.Errorf("%+v\nbecame %+v, %v", m, after, err)
				}
			}
			if !slices.ContainsFunc(r.proposals(), func(p memory.Proposal) bool { return p.Reason == memory.Replaced && p.Memory.ID == before[0].ID }) {
				t.Errorf("the proposals are %+v", r.proposals())
			}
		})
	}
}

func TestWhatWasOnlyKeptGivesWayToAPlainReplacementAlone(t *testing.T) {
	r := newRig(t)
	for _, m := range []memory.Memory{
		{Body: "We use Redis."}, {Body: "Builds are signed."}, {Body: "Builds are signed."}, {Body: "Mail is sent hourly."},
	} {
		m.Reviewed = true
		r.add(m)
	}
	r.now = r.now.Add(day)
	r.say("We replaced Redis with Valkey.")
	r.say("Mail is sent at once.")
	r.withModel("replaces")
	r.tidy()
	r.wantActive("Builds are signed.", "Builds are signed.", "Mail is sent at once.", "Mail is sent hourly.", "We replaced Redis with Valkey.")
}

func TestImportedLinesAreNotMergedWithEachOther(t *testing.T) {
	r := newRig(t)
	for range 2 {
		r.add(memory.Memory{Body: "Builds are signed.", Origin: memory.ByImport})
	}
	if run := r.tidy(); len(run.Changes) > 0 || run.Proposed != 1 {
		t.Errorf("got %+v", run)
	}
}

func TestOldProgressIsRetiredExceptWhereWorkStopped(t *testing.T) {
	r := newRig(t)
	for _, work := range [][2]string{{"first", "main"}, {"aside", "spike"}, {"last", "main"}} {
		r.check(r.store.SaveSession(memory.Session{ID: work[0], Project: r.project.ID, Branch: work[1], Attended: true}))
		r.add(memory.Memory{Kind: memory.Progress, Session: work[0], Body: work[0]})
	}
	for _, step := range []struct {
		days   time.Duration
		active []string
	}{{13, []string{"first", "aside", "last"}}, {2, []string{"aside", "last"}}, {900, []string{"last"}}} {
		r.now = r.now.Add(step.days * day)
		r.tidy()
		r.wantActive(step.active...)
	}
}

func TestWhatIsDoubtfulIsProposedOnceAndDecidedByTheUser(t *testing.T) {
	r := newRig(t)
	r.check(os.WriteFile(filepath.Join(r.project.Folders[0], "here.go"), nil, 0o600))
	r.say("Nobody asks about fax.")
	used := r.add(memory.Memory{Body: "Everybody asks about mail."})
	r.check(r.store.SaveInjection(memory.Injection{Project: r.project.ID, Items: []memory.Injected{{Memory: used.ID}}}))
	r.now = r.now.Add(maxUnusedAge)
	r.add(memory.Memory{Body: "Parsing has a file.", Files: []string{"gone.go"}})
	r.add(memory.Memory{Body: "Logging is spread out.", Files: []string{"gone.go", "here.go"}})
	r.say("The timeout is 30 seconds.", "The timeout is 60 seconds.")
	r.now = r.now.Add(maxAgeWithoutFiles + day)

	if first, second := r.tidy(), r.tidy(); len(first.Changes) > 0 || first.Proposed != 3 || second.Proposed > 0 {
		t.Fatalf("first %+v\nsecond %+v\n%+v", first, second, r.proposals())
	}
	answers := map[memory.Reason]memory.Choice{memory.Unused: memory.Dismiss, memory.FilesGone: memory.Accept, memory.Contradiction: memory.Reverse}
	for _, p := range r.proposals() {
		_, err := AnswerProposal(r.store, p.ID, answers[p.Reason])
		r.check(err)
	}
	r.tidy()
	r.wantActive("Nobody asks about fax.", used.Body, "Logging is spread out.", "The timeout is 30 seconds.")
	if open := r.proposals(); len(open) > 0 {
		t.Errorf("got %+v", open)
	}
}

func TestAModelSettlesWhatWordingCannot(t *testing.T) {
	english, chinese, changed := "We use Redis for caching", "缓存用 Redis", "Everything is cached in the process."
	for verdict, c := range map[string]struct {
		newer     string
		active    []string
		proposals int
	}{
		"same":      {chinese, []string{english}, 0},
		"replaces":  {changed, []string{changed}, 0},
		"conflicts": {changed, []string{english, changed}, 1},
		"distinct":  {changed, []string{english, changed}, 0},
	} {
		t.Run(verdict, func(t *testing.T) {
			r := newRig(t)
			r.say(english, c.newer)
			api := r.withModel(verdict)
			r.tidy()
			r.tidy()
			r.wantActive(c.active...)
			if len(r.proposals()) != c.proposals || len(api.Requests()) != 1 {
				t.Errorf("after %d calls: %+v", len(api.Requests()), r.proposals())
			}
		})
	}
}

func TestProgressDoesNotHideTheNearestMemory(t *testing.T) {
	r := newRig(t)
	r.say("We use Redis for caching", "Everything is cached in the process.")
	for range 2 {
		r.add(memory.Memory{Kind: memory.Progress, Body: "Done: caching."})
	}
	r.withModel("conflicts")
	if run := r.tidy(); run.Proposed != 1 {
		t.Errorf("got %+v", run)
	}
}

func TestAFailingModelLeavesTheRestOfARun(t *testing.T) {
	r := newRig(t)
	r.say("Builds are signed.", "Builds are signed.", "The timeout is 30 seconds.", "The timeout is 60 seconds.")
	r.withModel("").Always(testkit.Turn{Status: 500})
	if run := r.tidy(); len(run.Changes) != 1 || run.Proposed != 1 || run.Problem == "" {
		t.Errorf("got %+v", run)
	}
}

func TestItRunsOnceWhenIdleAndDoesNothingOtherwise(t *testing.T) {
	r := newRig(t)
	r.say("Builds are signed.", "Builds are signed.", "The timeout is 30 seconds.", "The timeout is 60 seconds.")
	api := r.withModel("same")
	synctest.Test(t, func(t *testing.T) {
		var looks atomic.Int32 // at the clock, with which all of its work begins
		r.store.Now = func() time.Time { looks.Add(1); return time.Now().AddDate(26, 2, 2) }
		idler := New(r.store, r.meter, r.nearest, r.log)
		go idler.Run(t.Context())
		works := func(wait time.Duration) bool {
			synctest.Wait()
			before := looks.Load()
			time.Sleep(wait)
			synctest.Wait()
			return looks.Load() > before
		}
		for range 5 {
			if idler.Postpone(); works(idleAfter - time.Second) {
				t.Error("it ran while the server was busy")
			}
		}
		if !works(time.Second) || works(30*day) {
			t.Error("it did not run exactly once")
		}
	})
	if log, err := Log(r.store, "", 0); err != nil || len(log) != 1 || log[0].Occasion != memory.OnIdle || len(log[0].Changes) != 1 || len(api.Requests()) > 0 {
		t.Errorf("after %d calls the log is %+v, %v", len(api.Requests()), log, err)
	}
}

// The memories share a small vocabulary, so that every one resembles many. A
// tenth are duplicates, and a tenth tell of a change.
func BenchmarkTidy(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				r, random := newRig(b), rand.New(rand.NewPCG(6, 6))
				r.check(r.store.Transact(func(tx *store.Store) (err error) {
					body := ""
					for i := 0; i < n && err == nil; i++ {
						switch one, other := random.IntN(100), random.IntN(100); i % 10 {
						case 8: // the same again
						case 9:
							body = fmt.Sprintf("We replaced Tool%d with Tool%d.", one, other)
						default:
							body = fmt.Sprintf("The Service%d job uses Tool%d with a timeout of %d seconds.", one, other, random.IntN(100))
						}
						_, err = tx.SaveMemory(memory.Memory{Project: r.project.ID, Body: body, Updated: r.now.Add(time.Duration(i) * time.Second)}, memory.ByRules)
					}
					return err
				}))
				b.StartTimer()
				run, err := r.Tidy(b.Context(), r.project, memory.OnRequest)
				r.check(err)
				b.ReportMetric(float64(len(run.Changes)), "retired")
			}
		})
	}
}
