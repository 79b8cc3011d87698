package stores

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

var (
	seeds     = flag.Uint64("seeds", 20, "how many random runs to make, with JIYI_TEST_FULL")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first")
)

// TestRandomRuns has three people use their machines at random, and then compares the stores with a model.
func TestRandomRuns(t *testing.T) {
	const steps, quickSeeds = 80, 2
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if seed >= *firstSeed+quickSeeds {
				testkit.FullOnly(t)
			}
			r := newRun(t, seed)
			for range steps {
				r.step()
			}
			for range 3 {
				for _, p := range r.people {
					r.sync(p)
				}
			}
			r.wantConverged()
			r.wantNothingLost()
			for _, p := range r.people {
				r.wantErasedFrom(p)
			}
		})
	}
}

// person has a machine with a checkout of each of two shared projects.
type person struct {
	*machine
	name     string
	folders  []string
	backup   string
	inBackup []memory.Memory
}

// all returns the memories in every state, in an order that does not depend on their random ids.
func (p *person) all() (all []memory.Memory) {
	for _, state := range memory.States() {
		found, err := p.Memories(memory.Filter{State: state})
		check(p.tb, err)
		all = append(all, found...)
	}
	slices.SortFunc(all, func(a, b memory.Memory) int {
		return cmp.Or(cmp.Compare(a.Body, b.Body), cmp.Compare(a.ProjectName, b.ProjectName), cmp.Compare(a.State, b.State))
	})
	return all
}

func (p *person) active() []memory.Memory {
	return slices.DeleteFunc(p.all(), func(m memory.Memory) bool { return m.State != memory.Active })
}

type run struct {
	*testing.T
	random  *rand.Rand
	model   *model
	people  []*person
	exports []string
}

func newRun(t *testing.T, seed uint64) *run {
	t.Helper()
	r, remote := &run{T: t, random: rand.New(rand.NewPCG(seed, 0)), model: newModel()}, newRemote(t)
	for _, name := range []string{"A", "B", "C"} {
		p := &person{machine: newMachine(t), name: name}
		p.folders = []string{p.repository("shop"), p.repository("blog")}
		for _, folder := range p.folders {
			check(t, p.Share(folder, remote))
		}
		p.sync()
		r.people = append(r.people, p)
	}
	return r
}

func pick[T any](r *run, choices []T) T { return choices[r.random.IntN(len(choices))] }

func (r *run) step() {
	p := pick(r, r.people)
	active := p.active()
	if len(active) == 0 || r.random.IntN(5) < 3 {
		pick(r, []func(*person){
			r.add, r.add, r.sync, r.sync, r.sync, r.sync, r.sync, r.sync, r.export, r.importOne, r.backUp, r.restore,
		})(p)
		return
	}
	pick(r, []func(*person, memory.Memory){
		r.edit, r.edit, r.edit, r.merge, r.forget, r.erase, r.move, r.resolveConflict,
	})(p, pick(r, active))
}

// newText returns a word that is unlike every other, so that tidying leaves it alone.
func (r *run) newText() string {
	return fmt.Sprintf("text%03d%c%c", len(r.model.texts), 'a'+r.random.IntN(26), 'a'+r.random.IntN(26))
}

func (r *run) add(p *person) {
	body, folder := r.newText(), pick(r, p.folders)
	r.Log(p.name, "adds", body, "to", filepath.Base(folder))
	r.model.wrote(p.name, p.add(folder, body), body)
}

func (r *run) edit(p *person, m memory.Memory) {
	body := r.newText()
	r.Log(p.name, "edits", m.ID, m.Body, "to", body)
	p.update(m.ID, memory.Update{Title: &body, Body: &body})
	r.model.edited(p.name, m)
	r.model.wrote(p.name, m.ID, body)
}

func (r *run) merge(p *person, m memory.Memory) {
	others := slices.DeleteFunc(p.active(), func(o memory.Memory) bool { return o.ID == m.ID || o.Project != m.Project })
	if len(others) == 0 {
		return
	}
	other, body := pick(r, others), r.newText()
	r.Log(p.name, "merges", m.ID, m.Body, "and", other.ID, other.Body, "into", body)
	merged, _, err := p.Merge([]string{m.ID, other.ID}, memory.Memory{Kind: memory.Note, Body: body})
	check(r, err)
	r.model.retired(p.name, m)
	r.model.retired(p.name, other)
	r.model.wrote(p.name, merged.ID, body)
}

func (r *run) forget(p *person, m memory.Memory) {
	r.Log(p.name, "forgets", m.ID, m.Body)
	p.update(m.ID, memory.Update{State: new(memory.Forgotten)})
	r.model.retired(p.name, m)
}

func (r *run) erase(p *person, m memory.Memory) {
	erasure, err := p.Purge(r.Context(), memory.Purge{Memories: []string{m.ID}})
	check(r, err)
	for _, erased := range erasure.Memories {
		r.Log(p.name, "erases", erased.ID, erased.Body)
		r.model.erased(p.name, erased)
	}
}

func (r *run) move(p *person, m memory.Memory) {
	to := p.folders[slices.IndexFunc(p.folders, func(folder string) bool { return filepath.Base(folder) != m.ProjectName })]
	r.Log(p.name, "moves", m.ID, m.Body, "to", filepath.Base(to))
	p.update(m.ID, memory.Update{Project: &to})
}

// resolveConflict keeps one version in the project's first conflict. The other may be in use again
// later, if another person has kept that one.
func (r *run) resolveConflict(p *person, m memory.Memory) {
	conflicts, err := p.SyncConflicts(m.Project)
	if check(r, err); len(conflicts) == 0 {
		return
	}
	c := slices.MinFunc(conflicts, func(a, b memory.SyncConflict) int { return cmp.Compare(a.SetAside.Body, b.SetAside.Body) })
	sides, i := []memory.Memory{c.Kept, c.SetAside}, r.random.IntN(2)
	r.Log(p.name, "keeps", sides[i].ID, sides[i].Body, "over", sides[1-i].ID, sides[1-i].Body)
	check(r, p.ResolveConflict(c.SetAside.ID, sides[i].ID))
	r.model.retired(p.name, sides[1-i])
}

func (r *run) sync(p *person) {
	result := p.sync()
	r.Log(p.name, "syncs", result.Skipped)
	r.model.synced(p.name)
	r.model.saw(p.all())
}

func (r *run) export(p *person) {
	r.Log(p.name, "makes export", len(r.exports))
	var lines strings.Builder
	check(r, p.Export(r.Context(), memory.Export{}, &lines))
	r.exports = append(r.exports, strings.ReplaceAll(lines.String(), p.code, "/on-"+p.name)) // no other machine has its folders
}

// importOne imports any export made so far, however old.
func (r *run) importOne(p *person) {
	if len(r.exports) == 0 {
		return
	}
	i := r.random.IntN(len(r.exports))
	r.Log(p.name, "imports export", i)
	p.importLines("", r.exports[i])
}

func (r *run) backUp(p *person) {
	r.Log(p.name, "backs up")
	p.backup, p.inBackup = p.backUp(), p.all()
}

func (r *run) restore(p *person) {
	if p.backup == "" {
		return
	}
	r.Log(p.name, "restores")
	r.model.restored(p.name, p.all(), p.inBackup)
	p.restore(p.backup)
}

func (r *run) wantConverged() {
	inUse := func(p *person) (lines []string) {
		for _, m := range p.active() {
			lines = append(lines, m.ID+" "+m.Body+" in "+m.ProjectName)
		}
		return slices.Sorted(slices.Values(lines))
	}
	want := inUse(r.people[0])
	for _, p := range r.people[1:] {
		if got := inUse(p); !slices.Equal(got, want) {
			r.Errorf("%s and %s differ:\n%q\n%q", r.people[0].name, p.name, want, got)
		}
	}
}

func (r *run) wantNothingLost() {
	kept, inUse := map[string]bool{}, map[string]int{}
	for _, p := range r.people {
		for _, m := range p.all() {
			kept[m.Body] = true
		}
		for _, m := range slices.CompactFunc(p.active(), func(a, b memory.Memory) bool { return a.Body == b.Body }) {
			inUse[m.Body]++
		}
	}
	for _, body := range r.model.bodies() {
		if t := r.model.texts[body]; r.model.mustBeKept(t) && !kept[body] {
			r.Errorf("%s is lost", body)
		} else if r.model.mustBeInUse(t) && inUse[body] < len(r.people) {
			r.Errorf("%s is in use on %d machines, although no one took it out of use", body, inUse[body])
		}
	}
}

// wantErasedFrom searches a data folder's files. Backups and git's history keep what was erased.
func (r *run) wantErasedFrom(p *person) {
	check(r, filepath.WalkDir(p.data, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "backups" || entry.Name() == "sync") {
			return filepath.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		for _, body := range r.model.bodies() {
			if r.model.texts[body].erased && bytes.Contains(content, []byte(body)) {
				r.Errorf("%s was erased, and is in %s's %s", body, p.name, entry.Name())
			}
		}
		return err
	}))
}
