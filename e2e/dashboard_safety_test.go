package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/playwright-community/playwright-go"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

// answers reports whether a server is there.
func answers(origin string) bool {
	response, err := http.Get(origin)
	return err == nil && response.Body.Close() == nil
}

func (m *machine) stateOf(id string) memory.State { return ask[memory.Memory](m, "show", id).State }

func TestNothingIsReadOrChangedWithoutSigningIn(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	id := ask[memory.Memory](m, "add", "Deploys go through staging").ID
	link := ask[api.Link](m, "ui", "--no-open").URL
	tab := newTab(t, playwright.BrowserNewContextOptions{})
	tab.origin, _, _ = strings.Cut(link, "/signin")

	for _, path := range []string{"/", "/memories", "/memories/" + id, "/health", "/signin?ticket=9999999999.0"} {
		tab.visit(path)
		tab.see(".command", "jiyi ui")
		wantNotIn(t, tab.script("document.documentElement.outerHTML"), "staging", m.home)
	}
	tab.audit()
	deleting := fmt.Sprintf(`fetch("/memories/mark?mark=delete&id=%s", {method: "POST"}).then(r => String(r.status))`, id)
	if status := tab.script(deleting); status != "401" || m.stateOf(id) != memory.Active {
		t.Errorf("deleting was answered with %s, and left the memory %s", status, m.stateOf(id))
	}

	tab.signIn(link)
	wantNotIn(t, tab.page.URL(), "ticket")
	if status := tab.script(deleting); status != "200" || m.stateOf(id) != memory.Forgotten {
		t.Errorf("signed in, deleting was answered with %s, and left the memory %s", status, m.stateOf(id))
	}
}

func TestAForeignHostIsRefusedEvenWhenSignedIn(t *testing.T) {
	t.Parallel()
	tab := newMachine(t).dashboard("/")
	cookies, err := tab.page.Context().Cookies()
	check(t, err)
	port := tab.origin[strings.LastIndex(tab.origin, ":"):]
	for host, want := range map[string]int{"localhost": http.StatusOK, "rebound.example": http.StatusForbidden, "localhost.example": http.StatusForbidden} {
		request, err := http.NewRequest(http.MethodGet, tab.origin+"/memories", nil)
		check(t, err)
		request.Host = host + port
		request.AddCookie(&http.Cookie{Name: cookies[0].Name, Value: cookies[0].Value})
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("Host %s was answered with %d, want %d", host, response.StatusCode, want)
		}
	}
}

// A page on another port is the hardest case: the browser sends it the cookie.
func TestAnotherSiteCannotUseASignedInBrowser(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	id := ask[memory.Memory](m, "add", "Deploys go through staging").ID
	tab := m.dashboard("/")
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!DOCTYPE html><form method="post" action="%s/memories/mark?mark=delete&id=%s"><button>Send</button></form>`, tab.origin, id)
	}))
	defer other.Close()
	_, err := tab.page.Goto(other.URL)
	check(t, err)

	read := tab.script(fmt.Sprintf(`fetch("%s/memories", {credentials: "include"}).then(r => r.text(), () => "refused")`, tab.origin))
	wantIn(t, read, "refused")
	tab.click("Send")
	tab.see("body", "answers only its own pages")
	if state := m.stateOf(id); state != memory.Active {
		t.Errorf("the memory is %s", state)
	}
}

func TestMemoryTextStaysTextAndLoadsNothing(t *testing.T) {
	t.Parallel()
	var fetched atomic.Int32
	images := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetched.Add(1) }))
	defer images.Close()
	markup := `<img class="planted" src="` + images.URL + `/a.png"> <script>document.title = "ran"</script>`
	text := markup + " `<b class=\"planted\">`\n\n![chart](" + images.URL + "/b.png) [run](javascript:void(0)) **List<String>**"

	m := newMachine(t)
	s := m.newSession()
	s.start()
	s.prompt(markup)
	s.turn(markup, text)
	s.importMemories(memory.Memory{Body: text, Keywords: []string{markup}, Files: []string{markup}})
	id := ask[[]memory.Memory](m, "search", "planted")[0].ID
	tab := m.dashboard("/")
	for _, path := range []string{"/memories?q=planted", "/review", "/sessions/" + s.id, "/tuning", "/memories/" + id} {
		tab.visit(path)
		tab.see("main", `<img class="planted"`)
		tab.miss(".skeleton", "")
		if made := tab.script(`document.querySelector("main :is(.planted, img, script, [href^=javascript])")?.outerHTML ?? ""`); made != "" {
			t.Errorf("%s made %s of a memory's text", path, made)
		}
	}
	tab.see(".markdown strong", "List<String>")
	tab.see(`.markdown a[href$="b.png"]`, "chart")
	if n := fetched.Load(); n > 0 {
		t.Errorf("%d images were fetched", n)
	}

	response, err := tab.page.Reload()
	check(t, err)
	policy := response.Headers()["content-security-policy"]
	wantIn(t, policy, "default-src 'self'")
	wantNotIn(t, policy, "unsafe", "script-src", "img-src")
}
