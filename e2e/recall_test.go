package e2e

import (
	"strings"
	"testing"

	"jiyi/core/memory"
)

// withChatter gives the project memories that no test asks about, and no briefing.
func (m *machine) withChatter() *machine {
	m.tb.Helper()
	m.run("config", "set", "inject.start_tokens", "0")
	for _, note := range []string{"Icons are drawn on a 24 px grid.", "发票抬头必须和合同主体一致。", "The changelog is written in the past tense.", "周五下午不发版。"} {
		m.run("add", note)
	}
	return m
}

func TestAMemoryIsFoundInOtherWordsAndInTheOtherLanguage(t *testing.T) {
	t.Parallel()
	const slow = "为什么这个服务的响应特别慢"
	m := newMachine(t).withModel().withChatter()
	m.run("add", slow)
	for _, question := range []string{"怎么优化这个接口的耗时", "Why does this service take so long to respond?"} {
		if found := ask[[]memory.Candidate](m, "search", question); found[0].Body != slow {
			t.Errorf("%q finds %+v", question, found)
		}
	}
}

func TestClientIsGivenAFixWhenAskedInTheOtherLanguage(t *testing.T) {
	c := newMachine(t).withModel().withChatter().withClaudeCode()
	c.say("订单列表接口要好几秒才返回，帮我查一下", answer("原因是循环里逐条查询商品，造成了 N+1 查询。已改成一次 JOIN 预加载，耗时从 3 秒降到 120 毫秒。"))
	wantIn(t, c.say("Why was the endpoint that lists orders so slow?", nil).given(), "N+1", "JOIN")
	if given := c.say("commit and push", nil).given(); given != "" {
		t.Error("a routine prompt was given ", given)
	}
}

func TestAPromptIsGivenAMemoryOnceAndOnlyIfItFits(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withChatter()
	m.run("add", "支付回调必须先验签，再按订单号做幂等。")
	s := m.newSession()
	s.start()
	for _, prompt := range []string{"继续", "ok", "commit and push", "给登录页换个背景色"} {
		if given := s.prompt(prompt); given != "" {
			t.Errorf("%q is given %s", prompt, given)
		}
	}
	long := "支付回调的幂等是怎么做的？\n" + strings.Repeat("2026-03-01 10:00:00 INFO tick\n", 35_000)
	wantIn(t, s.prompt(long), "验签")
	wantNotIn(t, s.prompt("支付回调的幂等是怎么做的？"), "验签")
}

func TestAnotherProjectIsSearchedOnlyOnRequestAndIfNotSealed(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withChatter()
	shop := m.in(m.folder("code/商城 shop"))
	shop.run("add", "支付回调必须先验签，再按订单号做幂等。")
	given := func(prompt string) string { return m.run("context", "--prompt", prompt) }

	wantNotIn(t, given("支付回调的幂等怎么做？"), "验签")
	wantNotIn(t, given("支付回调的幂等报错了\n    at "+shop.dir+"/pay.js:12"), "验签")
	request := "请参考项目 B 的历史记忆，路径是 " + shop.dir
	wantIn(t, given(request), "验签", "from project 商城 shop")
	wantIn(t, given(request+"，支付回调的幂等怎么做？"), "验签")

	shop.run("projects", "set", "--sealed")
	wantNotIn(t, given(request), "验签")
}
