package claudecode

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"jiyi/internal/agent"
)

// linkedRecords writes a transcript from words such as "user:b<a", which is a
// prompt with the uuid b and the parent a.
func linkedRecords(words string) string {
	fields := map[string]string{
		"user":     `"type":"user","message":{"content":"go on"}`,
		"typed":    `"type":"user","origin":{"kind":"human"},"message":{"content":"go on"}`,
		"script":   `"type":"user","entrypoint":"sdk-cli","message":{"content":"go on"}`,
		"subagent": `"type":"user","isSidechain":true,"message":{"content":"go on"}`,
		"reminder": `"type":"user","isMeta":true,"message":{"content":"a skill's text"}`,
		"caveat":   `"type":"user","isMeta":true,"message":{"content":"<local-command-caveat>"}`,
		"summary":  `"type":"user","isCompactSummary":true,"message":{"content":"so far"}`,
		"result":   `"type":"user","message":{"content":[{"type":"tool_result"}]}`,
		"queued":   `"type":"attachment","attachment":{"type":"queued_command","prompt":"use tabs"}`,
		"hook":     `"type":"attachment","attachment":{"type":"hook_success"}`,
		"reply":    `"type":"assistant","message":{"content":"OK."}`,
		"command":  `"type":"system","subtype":"local_command"`,
		"boundary": `"type":"system","subtype":"compact_boundary"`,
	}
	var lines strings.Builder
	for word := range strings.FieldsSeq(words) {
		kind, ids, _ := strings.Cut(word, ":")
		id, parent, _ := strings.Cut(ids, "<")
		fmt.Fprintf(&lines, `{"uuid":%q,"parentUuid":%q,%s}`+"\n", id, parent, fields[kind])
	}
	return strings.ReplaceAll(lines.String(), `"parentUuid":""`, `"parentUuid":null`)
}

func TestWhichPromptsOutliveRewinds(t *testing.T) {
	const start = "user:a reply:1<a user:b<1 reply:2<b "
	for name, test := range map[string]struct{ records, want string }{
		"a rewind":                          {start + "user:c<2 reply:3<c user:d<1", "a d"},
		"two rewinds to one place":          {start + "user:c<1 reply:3<c user:d<1", "a d"},
		"a rewind, then a command":          {start + "command:x<1 user:c<x", "a c"},
		"a rewind, then a command's caveat": {start + "caveat:x<1 user:c<x", "a c"},
		"a rewind over words in mid-turn":   {start + "queued:c<2 reply:3<c user:d<1", "a d"},
		"a rewind over a compaction":        {start + "boundary:x summary:y<x user:c<y user:d<1", "a d"},
		"a rewind to the start":             {start + "typed:c", "c"},
		"a rewind whose parent is missing":  {"user:a reply:1<a user:b<x reply:2<b user:c<x", "a c"},

		"parallel calls":          {start + "reply:3<2 queued:c<3 result:x<2 result:y<3 reminder:z<2 user:d<y", "a b c d"},
		"a compaction":            {start + "boundary:x summary:y<x user:c<y", "a b c"},
		"a lost boundary":         {start + "summary:y user:c<y", "a b c"},
		"missing parents":         {start + "user:c<x reply:3<c user:d<y", "a b c d"},
		"no links":                {"typed:a reply:1 typed:b reply:2 typed:c", "a b c"},
		"links only within turns": {"user:a reply:1<a user:b reply:2<b", "a b"},
		"a repeated history":      {start + start + "user:c<2", "a b c"},
		"a subagent":              {start + "subagent:x<1 user:c<2", "a b c"},
		"a resume with a hook":    {start + "hook:x<1 user:c<x", "a b c"},
		"a script's resume":       {start + "script:c<2 reply:3<c user:d<2", "a b c d"},
		"two terminals":           {start + "user:c<1 reply:3<c user:d<2 reply:4<d user:e<3", "a b c d e"},
	} {
		path := transcriptFile(t, linkedRecords(test.records))
		for _, limit := range []int64{1, math.MaxInt64} {
			var live []string
			for p, err := (agent.Chunk{More: true}), error(nil); p.More; {
				if p, err = (Adapter{}).ReadTranscript(path, p.Next, limit); err != nil {
					t.Fatal(err)
				}
				for _, e := range p.Entries {
					switch e.Kind {
					case agent.UserSaid:
						live = append(live, e.ID)
					case agent.Rewound:
						live = slices.DeleteFunc(live, func(id string) bool { return id == e.ID })
					}
				}
			}
			slices.Sort(live)
			if got := strings.Join(slices.Compact(live), " "); got != test.want {
				t.Errorf("%s, %d bytes at a time: got %q, want %q", name, limit, got, test.want)
			}
		}
	}
}
