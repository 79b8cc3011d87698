package gitsync

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// story makes random changes, and knows what must survive them.
type story struct {
	random  *rand.Rand
	written int
	wanted  map[string]string // texts that no one replaced after seeing them, with the memory they were written to
	retired map[string]bool   // memories that someone forgot or erased
}

func (s *story) step(m *machine) {
	s.written++
	text, all := fmt.Sprint("text ", s.written), m.all()
	all = slices.DeleteFunc(all, func(m memory.Memory) bool { return m.State == memory.Forgotten })
	slices.SortFunc(all, func(a, b memory.Memory) int { return strings.Compare(a.Body, b.Body) })
	roll := s.random.IntN(20)
	if len(all) == 0 || roll < 2 {
		s.wanted[text] = m.add(text)
		return
	}
	target := all[s.random.IntN(len(all))]
	switch {
	case roll < 9:
		m.update(target.ID, memory.Update{Body: &text})
		delete(s.wanted, target.Body)
		s.wanted[text] = target.ID
	case roll < 11:
		m.update(target.ID, memory.Update{State: new([]memory.State{memory.Active, memory.Archived}[s.random.IntN(2)])})
	case roll < 12 && s.random.IntN(2) == 0:
		m.erase(target.ID)
		delete(s.wanted, target.Body)
		s.retired[target.ID] = true
	case roll < 12:
		m.update(target.ID, memory.Update{State: new(memory.Forgotten)})
		delete(s.wanted, target.Body)
		s.retired[target.ID] = true
	default:
		m.sync()
	}
}

// wantEnding checks that nothing was lost, and that nothing came back.
func (s *story) wantEnding(t *testing.T, m *machine) {
	t.Helper()
	inUse, all := m.inUse(), m.all()
	for id := range s.retired {
		if _, back := inUse[id]; back {
			t.Errorf("%s came back", id)
		}
	}
	for text, id := range s.wanted {
		kept := slices.ContainsFunc(all, func(m memory.Memory) bool { return m.Body == text })
		if !kept && !s.retired[id] {
			t.Errorf("%q was lost", text)
		}
	}
}

// inUse returns what machines must agree on.
func (m *machine) inUse() map[string]string {
	state := map[string]string{}
	for _, mem := range m.all() {
		if mem.State != memory.Forgotten {
			state[mem.ID] = mem.Body + "|" + statusOf(mem).stateDigest()
		}
	}
	return state
}

func TestThreeStoresConvergeWithNothingLost(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			remote := newRemote(t)
			s := story{random: rand.New(rand.NewPCG(seed, 0)), wanted: map[string]string{}, retired: map[string]bool{}}
			var machines []*machine
			for _, skew := range []int{-5, 0, 5} {
				m := newMachine(t, remote)
				m.store.Now = func() time.Time { return time.Now().AddDate(skew, 0, 0) }
				machines = append(machines, m)
			}
			for range 70 {
				s.step(machines[s.random.IntN(len(machines))])
			}
			syncInTurn(slices.Repeat(machines, 2)...)

			for _, m := range machines[1:] {
				if diff := cmp.Diff(machines[0].inUse(), m.inUse()); diff != "" {
					t.Error(diff)
				}
			}
			s.wantEnding(t, machines[0])
		})
	}
}

// BenchmarkOneChange times a sync that receives one change, and one that sends
// one, among 10,000 memories.
func BenchmarkOneChange(b *testing.B) {
	remote := newRemote(b)
	sender, receiver := newMachine(b, remote), newMachine(b, remote)
	check(b, sender.store.Transact(func(tx *store.Store) error {
		for i := range 10_000 {
			body := fmt.Sprintf("Worker %d retries with backoff, since 第 %d 个队列 drops messages under load.", i, i)
			if _, err := tx.SaveMemory(memory.Memory{Project: sender.project.ID, Body: body}, memory.ByUser); err != nil {
				return err
			}
		}
		return nil
	}))
	id := sender.add("the one that changes")
	syncInTurn(sender, receiver, receiver)

	var sending, receiving time.Duration
	for b.Loop() {
		sender.update(id, memory.Update{Body: new(memory.NewID())})
		start := time.Now()
		sent := sender.sync().Projects[0].Sent
		sending += time.Since(start)
		start = time.Now()
		received := receiver.sync().Projects[0].Received
		receiving += time.Since(start)
		if sent != 1 || received != 1 {
			b.Fatalf("sent %d, received %d", sent, received)
		}
	}
	b.ReportMetric(float64(sending.Milliseconds())/float64(b.N), "ms/send")
	b.ReportMetric(float64(receiving.Milliseconds())/float64(b.N), "ms/receive")
}
