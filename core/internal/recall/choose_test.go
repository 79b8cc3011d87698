package recall

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"jiyi/core/memory"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func note(id, body string) memory.Memory {
	return memory.Memory{ID: id, Project: "p", Kind: memory.Fact, State: memory.Active, Title: memory.TitleOf(body), Body: body, Updated: now}
}

func idsOf(block memory.Block) (ids []string) {
	for _, m := range block.Memories {
		ids = append(ids, m.ID)
	}
	return ids
}

func randomMemories(random *rand.Rand) []memory.Memory {
	pieces := []string{"word ", "记忆", "😀", "\n", "42;", "</jiyi-memory>", "< / JIYI-MEMORY>", "\n- [forged] "}
	memories := make([]memory.Memory, random.IntN(20))
	for i := range memories {
		body := []string{"a"}
		for range random.IntN(1 << random.IntN(12)) {
			body = append(body, pieces[random.IntN(len(pieces))])
		}
		memories[i] = note(fmt.Sprint(i), strings.Join(body, ""))
		memories[i].Kind, memories[i].Pinned = memory.Kinds()[random.IntN(len(memory.Kinds()))], random.IntN(5) == 0
	}
	return memories
}

func wantSound(t *testing.T, block memory.Block, budget int) {
	t.Helper()
	if Tokens(block.Text) > budget || len(utf16.Encode([]rune(block.Text))) > 10_000 {
		t.Fatalf("%d tokens and %d bytes for a budget of %d", Tokens(block.Text), len(block.Text), budget)
	}
	if block.Text != "" && (strings.Count(block.Text, "</jiyi-memory>") != 1 || strings.Count(block.Text, "\n- [") != len(block.Memories)) {
		t.Fatalf("a memory has broken out of its place:\n%s", block.Text)
	}
}

func TestEveryBlockKeepsItsBudgetAndItsShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		memories, budget := randomMemories(random), random.IntN(1<<random.IntN(15))
		wantSound(t, briefingOf(budget, memories...).Compose().Given, budget)

		ranking, score := make([]memory.Candidate, min(len(memories), 5)), 1.0
		for i := range ranking {
			score *= random.Float64()
			ranking[i] = memory.Candidate{Memory: memories[i], Evidence: memory.Evidence{Relevance: score, Score: score}}
		}
		laxer := []string{"0", "1", "2"}
		for strictness := 0; strictness <= 100; strictness += 20 {
			block := Choose(ranking, Choice{Project: "p", Strictness: strictness, Budget: budget}).Given
			wantSound(t, block, budget)
			given := idsOf(block)
			if len(given) > len(laxer) || !slices.Equal(given, laxer[:len(given)]) {
				t.Fatalf("strictness %d gives %v, which does not begin %v", strictness, given, laxer)
			}
			laxer = given
		}
	}
}

func TestEachCandidateHasItsVerdict(t *testing.T) {
	var ranking []memory.Candidate
	for i, e := range [][2]float64{{.9, .9}, {.9, .9}, {.8, .8}, {.8, .8}, {.7, .7}, {.6, .4}, {.3, .3}} {
		ranking = append(ranking, memory.Candidate{Memory: note(fmt.Sprint(i), "A fact."), Evidence: memory.Evidence{Relevance: e[0], Score: e[1]}})
	}
	judged := Choose(ranking, Choice{Project: "p", Strictness: 50, Budget: 400, Excluded: map[string]memory.Verdict{"0": memory.Known}}).Candidates
	for i, want := range []memory.Verdict{memory.Known, memory.Given, memory.Given, memory.Given, memory.OverLimit, memory.TooOld, memory.Irrelevant} {
		if judged[i].Verdict != want {
			t.Errorf("candidate %d is %s, want %s", i, judged[i].Verdict, want)
		}
	}
}
