package capture

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

func (r *rig) setCaptureOff(off bool) {
	r.tb.Helper()
	p, err := r.projects.Ensure(r.folder)
	r.check(err)
	p.CaptureOff = off
	r.now = r.now.Add(time.Second)
	_, err = r.store.SaveProject(p)
	r.check(err)
}

func (c *chat) guessedTitle(title string) *chat {
	return c.write(fmt.Sprintf(`{"type":"ai-title","aiTitle":%s,"sessionId":%q}`+"\n", quote(title), c.id))
}

func (r *rig) wantStored(text string, want bool) {
	r.tb.Helper()
	found, err := r.store.Holding(text)
	r.check(err)
	if got := fmt.Sprint(found) != fmt.Sprint(store.Selection{}); got != want {
		r.tb.Errorf("%q is in %+v", text, found)
	}
}

func TestWhatWasSaidWhileCaptureWasOffStaysOutOfLaterReads(t *testing.T) {
	// A copy's records may be dated anew, so that only their ids tell.
	redated := strings.NewReplacer("2026-03-02T", "2026-03-01T")
	for name, c := range map[string]struct {
		noHooks bool
		reread  func(*rig, *chat) *chat
	}{
		"a fork": {reread: func(r *rig, c *chat) *chat {
			fork := r.chat("fork").write(redated.Replace(c.text()))
			return fork.after(c.parent)
		}},
		"a rewritten transcript": {reread: func(r *rig, c *chat) *chat {
			r.check(os.WriteFile(c.path, []byte("{}\n"+redated.Replace(c.text())), 0o600))
			return c
		}},
		"a session whose hooks did not run": {noHooks: true, reread: func(_ *rig, c *chat) *chat { return c }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			parent := r.chat("a").user("a public question").assistant("The answer begins.")
			parent.stop()
			r.setCaptureOff(true)
			parent.assistant("It ends with a secret.").user("my secret plan").assistant("A secret reply.").guessedTitle("The secret")
			if !c.noHooks {
				parent.stop()
			}
			r.now = r.now.Add(time.Second)
			r.setCaptureOff(false)

			c.reread(r, parent).user("a later question").assistant("A later answer.").guessedTitle("The secret").stop()
			r.wantStored("secret", false)
			r.wantStored("The answer begins.", true)
			r.wantStored("A later answer.", true)
		})
	}
}

func TestAnErasedTitleIsNotReadAgain(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("hello").guessedTitle("Banking with Marmalade")
	c.stop()
	r.wantStored("Marmalade", true)
	r.check(r.store.Erase(store.Selection{Sessions: []string{"a"}, Exchanges: []string{"a-1"}}))
	c.user("go on").guessedTitle("Banking with Marmalade").stop()
	if report := r.chat("fork").write(c.text()).stop(); report.Skipped[memory.SkipForgotten] != 1 {
		t.Errorf("got %+v", report)
	}
	r.wantStored("Marmalade", false)
}
