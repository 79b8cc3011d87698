package distill

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// rig saves candidates into one project of a real store. Its clock moves by step
// before each exchange.
type rig struct {
	t       *testing.T
	store   *store.Store
	session memory.Session
	now     time.Time
	step    time.Duration
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{t: t, store: storetest.Open(t), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC), step: time.Minute}
	r.store.Now = func() time.Time { return r.now }
	r.reset()
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// reset starts a new project.
func (r *rig) reset() {
	r.session.Project = storetest.Project(r.t, r.store, memory.NewID(), r.t.TempDir()).ID
	r.newSession()
}

func (r *rig) newSession() { r.session.ID, r.session.Attended = memory.NewID(), true }

// stated stores an exchange, and returns the decision that the user states in it.
func (r *rig) stated(text string) Candidate {
	r.now = r.now.Add(r.step)
	e := memory.Exchange{ID: memory.NewID(), Project: r.session.Project, Session: r.session.ID, Prompt: text, Created: r.now}
	r.check(r.store.SaveExchange(e))
	m := memory.Memory{ID: ID(e.ID), Kind: memory.Decision, Body: text, Origin: memory.ByRules, Sources: []string{e.ID}, Updated: r.now}
	return Candidate{Memory: m, Stated: true}
}

// liveNote returns an explicit note, as a prompt's hook saves it.
func (r *rig) liveNote(text string) Candidate {
	r.now = r.now.Add(r.step)
	m := memory.Memory{ID: ID(r.session.ID, text), Kind: memory.Note, Body: text, Origin: memory.ByUser, Reviewed: true}
	return Candidate{Memory: m, Stated: true}
}

// readNote returns an explicit note, as it is read from a transcript.
func (r *rig) readNote(text string) Candidate {
	c := r.stated(text)
	c.ID, c.Kind, c.Origin, c.Reviewed = ID(r.session.ID, text), memory.Note, memory.ByUser, true
	return c
}

func (r *rig) save(candidates ...Candidate) Result {
	r.t.Helper()
	results, err := Save(r.store, r.session, candidates)
	r.check(err)
	return results[len(results)-1]
}

// say saves each text as a decision in a session of its own.
func (r *rig) say(texts ...string) (last memory.Memory) {
	for _, text := range texts {
		r.newSession()
		last = r.save(r.stated(text)).Memory
	}
	return last
}

func (r *rig) active() []memory.Memory {
	active, err := r.store.Memories(memory.Filter{Project: r.session.Project, State: memory.Active})
	r.check(err)
	return active
}

// wantInjectable checks the memories that are active and not held back.
func (r *rig) wantInjectable(want ...string) {
	r.t.Helper()
	heldBack, err := r.store.HeldBack()
	r.check(err)
	var got []string
	for _, m := range r.active() {
		if heldBack[m.ID] == "" {
			got = append(got, m.Body)
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		r.t.Errorf("injectable: %q\nwant        %q", got, want)
	}
}

// answer answers the project's one proposal.
func (r *rig) answer(choice memory.Choice) {
	r.t.Helper()
	open, err := tidy.Proposals(r.store, r.session.Project)
	r.check(err)
	if len(open) != 1 || !open[0].HeldBack {
		r.t.Fatalf("the proposals are %+v", open)
	}
	_, err = tidy.AnswerProposal(r.store, open[0].ID, choice)
	r.check(err)
}

func (r *rig) edit(m memory.Memory, change func(*memory.Memory)) {
	m, err := r.store.Memory(m.ID)
	r.check(err)
	change(&m)
	_, err = r.store.SaveMemory(m, memory.ByUser)
	r.check(err)
}

func TestANoteIsDroppedOnlyForTheSameText(t *testing.T) {
	r := newRig(t)
	for _, texts := range [][2]string{
		{"先备份再删除", "先删除再备份"},
		{"retry when status == 503", "retry when status != 503"},
		{"状态码 == 503 时重试", "状态码 != 503 时重试"},
		{"you must rebase", "you can rebase"},
		{"deploy to staging and prod on Fridays", "deploy to staging on Fridays"},
		{"the worker uses the scheduler", "the scheduler uses the worker"},
		{"stage with git add .", "stage with git add"},
	} {
		for _, note := range []func(string) Candidate{r.liveNote, r.readNote} {
			r.reset()
			r.save(note(texts[0]))
			if second := r.save(note(texts[1])); second.Outcome != Added || len(r.active()) != 2 {
				t.Errorf("%q: %s, leaving %d", texts, second.Outcome, len(r.active()))
			}
			r.newSession()
			if again := r.save(note(" " + texts[1])); again.Outcome != Confirmed || again.Memory.Body != texts[1] {
				t.Errorf("%q again: %+v", texts[1], again)
			}
		}
	}
}

func TestANoteThatWasEditedOrArchivedCanBeGivenAgain(t *testing.T) {
	r := newRig(t)
	const note = "staging resets on Sundays"
	first := r.save(r.liveNote(note)).Memory
	r.edit(first, func(m *memory.Memory) { m.State = memory.Archived })
	r.save(r.readNote(note))
	r.wantInjectable()
	r.save(r.liveNote(note))
	r.wantInjectable(note)

	r.edit(first, func(m *memory.Memory) { m.Title, m.Body = "", "logs are kept" })
	r.save(r.liveNote(note))
	r.wantInjectable(note, "logs are kept")
}

func TestOnlyTheEndOfAReversalIsInjected(t *testing.T) {
	r := newRig(t)
	for _, texts := range [][]string{
		{"we'll use zod instead of yup", "we'll use yup instead of zod"},
		{"we'll use zod instead of yup", "we're going back to yup"},
		{"we'll use zod instead of yup", "we're going back to yup", "we're going back to zod"},
		{"we'll use zod instead of yup", "we'll use yup instead of zod", "we'll use zod instead of yup"},
		{"we use Memcached as the cache", "replaced Memcached with Redis", "replaced Redis with Valkey"},
		{"缓存我们用 Memcached", "把 Memcached 换成了 Redis", "缓存改用 Valkey"},
		{"we'll use zod instead of yup", "let's go with yup after all"},
		{"数据库端口是 5432", "端口改成 6543 了"},
		{"数据库端口是 5432", "端口改成 6543 了", "端口改成 7000 了"},
		{"数据库端口是 5432", "端口改成 6543 了", "数据库端口改成 7000 了"},
		{"Retries are capped. The timeout is 30 seconds", "Retries are capped. The timeout is 60 seconds"},
		{"先备份再删除", "先删除再备份", "先备份再删除"},
		{"squash commits", "never squash commits", "squash commits"},
	} {
		last := texts[len(texts)-1]
		r.step = time.Minute
		r.reset()
		r.say(texts...)
		r.wantInjectable(last)

		// Within one transcript the clock may stand still or go back.
		for _, r.step = range []time.Duration{0, -time.Hour} {
			for _, candidate := range []func(string) Candidate{r.stated, r.readNote, r.liveNote} {
				r.reset()
				for _, text := range texts {
					r.save(candidate(text))
				}
				r.wantInjectable(last)
			}
		}
	}
}

func TestTheTranscriptDecidesAndNotTheOrderOfSaving(t *testing.T) {
	r := newRig(t)
	r.step = -time.Minute
	first, second := r.stated("we'll use zod instead of yup"), r.stated("we'll use yup instead of zod")
	r.save(second, first)
	r.wantInjectable(second.Body)
}

func TestANewValueHoldsBackOnlyTheMemoriesOfOneOldValue(t *testing.T) {
	r := newRig(t)
	r.say("网关端口是 8443", "数据库端口是 5432", "迁移脚本连 5432 端口", "端口改成 6543 了")
	r.wantInjectable("网关端口是 8443", "端口改成 6543 了")

	r.reset()
	r.say("The port is 3000", "The database listens on port 5432", "The port is now 4000")
	r.wantInjectable("The database listens on port 5432", "The port is now 4000")
}

func TestTheUserDecidesOnWhatIsHeldBack(t *testing.T) {
	r := newRig(t)
	const older, newer = "数据库端口是 5432", "端口改成 6543 了"
	for choice, want := range map[memory.Choice][]string{memory.Accept: {newer}, memory.Reverse: {older}, memory.Dismiss: {older, newer}} {
		r.reset()
		later := r.say(older, newer)
		r.edit(later, func(m *memory.Memory) { m.Pinned = true })
		r.wantInjectable(newer)
		r.answer(choice)
		r.wantInjectable(want...)
		if later, _ = r.store.Memory(later.ID); choice == memory.Dismiss && len(later.Keywords) > 0 {
			t.Errorf("it still has %q", later.Keywords)
		}
	}

	r.reset()
	r.edit(r.say(older, newer), func(m *memory.Memory) { m.State = memory.Forgotten })
	r.wantInjectable(older)
}

func TestAMemoryIsHeldBackHoweverManyProposalsWait(t *testing.T) {
	r := newRig(t)
	var want []string
	for i := range 35 {
		want = append(want, fmt.Sprintf("The limit of job%d is 20", i))
		r.say(fmt.Sprintf("The limit of job%d is 10", i), want[i])
	}
	r.wantInjectable(want...)
}

func TestOnlyTheUserHoldsBackAPreferenceOrAPinnedMemory(t *testing.T) {
	r := newRig(t)
	const older, newer = "use zod instead of yup", "we're going back to yup"
	for _, guarded := range []memory.Memory{{Kind: memory.Preference}, {Pinned: true}} {
		for stated, want := range map[bool][]string{true: {newer}, false: {older, newer}} {
			r.reset()
			first, second := r.stated(older), r.stated(newer)
			first.Kind, first.Pinned, second.Stated = cmp.Or(guarded.Kind, first.Kind), guarded.Pinned, stated
			r.save(first, second)
			r.wantInjectable(want...)
		}
	}
}

func TestACandidateSupersedesSeveralMemories(t *testing.T) {
	r := newRig(t)
	ids := []string{r.say("Sessions are kept in a table.").ID, r.save(r.liveNote("A job clears expired sessions.")).Memory.ID}
	c := r.stated("Logins live in signed cookies.")
	c.Supersedes = ids
	r.save(c)
	r.wantInjectable(c.Body)
	if len(r.active()) != 2 {
		t.Errorf("the note is only to be held back: %+v", r.active())
	}
}

func TestTheSuccessorKeepsTheSubject(t *testing.T) {
	r := newRig(t)
	for older, subject := range map[string]string{"缓存我们用 Memcached": "缓存", "we use Memcached as the cache": "cache"} {
		r.reset()
		r.say(older)
		c := r.stated("replaced Memcached with Redis")
		r.save(c)
		c.Files = []string{"go.mod"} // it is extracted again
		for _, m := range []memory.Memory{r.save(c).Memory, r.say("replaced Redis with Valkey")} {
			if !slices.Contains(m.Keywords, subject) {
				t.Errorf("after %q, %q has %q", older, m.Body, m.Keywords)
			}
		}
	}
}

func TestUndoTakesTheSubjectBack(t *testing.T) {
	r := newRig(t)
	r.say("we use Memcached as the page cache")
	c := r.stated("replaced Memcached with Redis")
	c.Keywords = []string{"cache"}
	r.save(c)
	runs, err := tidy.Log(r.store, r.session.Project, 0)
	r.check(err)
	_, err = tidy.Undo(r.store, runs[0].ID)
	r.check(err)
	if m, _ := r.store.Memory(c.ID); !slices.Equal(m.Keywords, c.Keywords) {
		t.Errorf("got %q", m.Keywords)
	}
}
