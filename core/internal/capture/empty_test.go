package capture

import (
	"os"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// prompted logs a prompt as its hook does.
func (c *chat) prompted() *chat {
	c.rig.now = c.rig.now.Add(time.Second)
	c.rig.check(c.rig.store.SaveInjection(memory.Injection{Session: c.id, Trigger: memory.OnPrompt}))
	return c
}

func TestWhichSessionsCountAsEmpty(t *testing.T) {
	const renamed = `{"kind":"human_turn","id":"1","text":"add the export"}` + "\n"
	for name, test := range map[string]struct {
		play func(r *rig)
		want string
	}{
		"records of an unknown shape": {func(r *rig) {
			r.chat("a").prompted().user("hello").stop()
			r.chat("b").prompted().write(renamed).stop()
			r.chat("c").prompted().prompted().write(renamed).stop()
		}, "c b"},
		"a file that has no lines": {func(r *rig) { r.chat("a").prompted().write("\x1f\x8b packed").stop() }, "a"},
		"a later session that can be read": {func(r *rig) {
			r.chat("a").prompted().write(renamed).stop()
			r.chat("b").prompted().user("hello").stop()
		}, ""},
		"no prompt":     {func(r *rig) { r.chat("a").user("<bash-input>ls</bash-input>").stop() }, ""},
		"no transcript": {func(r *rig) { r.chat("a").prompted().stop() }, ""},
		"a turn that is under way": {func(r *rig) {
			c := r.chat("a").hook(agent.SessionStart).prompted().write(`{"type":"mode"}` + "\n")
			c.rig.now = c.rig.now.Add(time.Second)
			r.drain()
		}, ""},
		"a prompt that reached the disk late": {func(r *rig) {
			c := r.chat("a").prompted().write(`{"type":"mode"}` + "\n")
			c.stop()
			c.user("hello")
			r.drain()
		}, ""},
		"capture that is off": {func(r *rig) {
			p, err := r.projects.Ensure(r.folder)
			r.check(err)
			p.CaptureOff = true
			_, err = r.store.SaveProject(p)
			r.check(err)
			r.chat("a").prompted().write(renamed).stop()
		}, ""},
		"an erased exchange": {func(r *rig) {
			c := r.chat("a").prompted().user("hello")
			c.stop()
			r.check(r.store.Erase(store.Selection{Exchanges: []string{"a-1"}}))
			c.assistant("Hello.").stop()
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			test.play(r)
			empty, err := EmptySessions(r.store)
			r.check(err)
			var got []string
			for _, session := range empty {
				got = append(got, session.ID)
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnEmptyTranscriptIsReadFromItsStartByHand(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").prompted().user("hello")
	readable := c.text()
	padding := strings.Repeat(`{"type":"mode"}`+"\n", 500) // so that the file does not count as replaced
	r.check(os.WriteFile(c.path, []byte(strings.Replace(readable, `"user"`, `"resu"`, 1)+padding), 0o600))
	c.stop()
	r.check(os.WriteFile(c.path, []byte(readable+padding), 0o600))
	_, err := r.Project(t.Context(), r.folder)
	r.check(err)
	c.wantPrompts("hello")
}
