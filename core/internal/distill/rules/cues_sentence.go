package rules

import "jiyi/core/internal/phrase"

// What kind of sentence it is.
var (
	asking = phrase.NewCues(`
		^what | ^why | ^how | ^which…should | ^which one | ^which…better | ^which do* | ^who | ^where is | ^where are | ^where do* | ^when do* | ^when did | ^should we | ^should i | ^shall
		^can we | ^can i | ^could we | ^do we | ^do you | ^did you | ^did we | ^does | ^is it | ^is there | ^are we | ^are there | ^would it
		any idea* | wondering
		吗$ | 呢$ | 么$ | 为什么 | 为啥 | 为何 | 怎么办 | 怎么样 | 怎么回事 | 怎么做 | 怎么弄 | ^怎么 | 如何 | 是不是 | 要不要 | 是否 | 有没有 | 该不该 | 会不会
		能不能 | 可不可以 | 好不好 | 哪个 | 哪种 | 哪里 | 哪些 | 是什么 | 什么原因 | 什么意思 | 什么区别 | 什么情况 | 多少$`)

	politeRequest = phrase.NewCues(`
		^can you | ^could you | ^would you | ^will you | ok$ | okay$
		好吗 | 行吗 | 可以吗 | 好么 | 好不好 | 能不能 | 可不可以 | 知道吗 | 懂吗 | 明白吗`)

	order = phrase.NewCues(`
		^now | ^would you | ^can you | ^could you | ^go ahead | ^help me | ^take a look | ^have a look | ^let me know | ^for now | ^start with | ^start by | ^let's start
		帮我 | 帮忙 | 给我看 | ^现在 | ^接下来 | ^接着 | ^继续$ | ^继续做 | ^继续写 | ^看看 | ^看一下 | ^看下 | ^查一下 | ^查下 | ^排查 | ^开始 | ^去 | ^你先 | ^你来 | ^麻烦 | ^顺便把 | ^动手`)

	firstStep = phrase.NewCues(`^先 | 建议先 | 建议你先 | 可以先 | ^first | first$ | restart* | 重启`)

	taskVerb = phrase.NewCues(`
		^add | ^fix | ^write | ^create | ^implement | ^update | ^set up | ^set it up | ^make the | ^make it | ^change | ^remove | ^delete | ^run | ^check
		^refactor | ^rename | ^install | ^migrate | ^wire | ^build | ^commit | ^push | ^show | ^explain | ^find | ^look | ^swap | ^rip | ^scaffold | ^sketch | ^draft | ^port | ^upgrade | ^replace | ^convert | ^extract | ^continue with
		^把 | ^写一 | ^写个 | ^写测试 | ^写单测 | ^写下 | ^加一 | ^加个 | ^改一下 | ^改下 | ^实现 | ^跑一下 | ^提交一下 | ^给…加 | ^删 | ^装 | ^修一下 | ^给 | ^做一 | ^做个 | ^优化 | ^重构 | ^迁移 | ^接入 | ^新增 | ^添加 | ^升级…到 | 一下$ | 一下吧$`)

	chatter = phrase.NewCues(`
		^looks good | ^that works | ^works now | ^thanks | ^good job | ^nice work | ^makes sense | ^got it
		^可以了 | ^好了 | ^没问题 | ^搞定 | ^谢 | ^有道理 | ^辛苦 | ^明白了 | ^知道了 | ^看起来不错 | ^想了想 | ^想了一下 | 点说明$ | 件事$`)

	hedge = phrase.NewCues(`
		maybe | might | perhaps | probably | possibly | not sure | consider* | thinking about | thinking of | someday | eventually | we could | i guess
		可能 | 也许 | 或许 | 大概 | 说不定 | 不确定 | 考虑一下 | 再考虑 | 在考虑 | 可以考虑 | 好像 | 似乎 | 估计 | 要不$ | ^要不 | 有空 | 有机会`)

	supposing = phrase.NewCues(`^if | ^suppose | ^imagine | ^pretend | ^what if | ^assuming | 如果 | 假如 | 假设 | 要是 | 万一`)

	condition = phrase.NewCues(`
		^when | ^whenever | ^before | ^after | ^if | ^every time | ^next time | ^from now on$
		之前$ | 前$ | 之后$ | 时$ | 时候$ | 的话$`)

	oneOff = phrase.NewCues(`
		for now | this time | for this one | just this once | right now | for the moment | today | temporarily | for this pr | for this task | yet$
		先别 | 先不 | 暂时 | 这次 | 这一次 | 本次 | 这回 | 今天先 | 临时 | 目前先 | 先用着`)

	hearsay = phrase.NewCues(`
		says | docs say | said$ | he said | she said | they said | someone said | told me | according to | claims | suggested that
		他说 | 她说 | 他们说 | 同事说 | 有人说 | 网上说 | 听说 | 文档说 | 文档里说 | 上面写 | 里面写 | 写着 | 文章说 | 提示说`)

	pointingBack = phrase.NewCues(`
		do that | do this | doing that | doing this | that way | this way | like that | like this | that again | with that$ | with it$ | with this$ | ^that one | ^that$ | ^it$ | ^this$
		your suggestion | your recommendation | your plan | that approach | this approach | that plan
		这样 | 这么做 | 这么写 | 这么干 | 这么办 | 那样 | 这种写法 | 这种方式 | 这个方案 | ^这个$ | ^这个吧 | ^它 | 用它 | 你说的 | 你的建议 | 你的方案`)

	reason = phrase.NewCues(`
		because | since | so that | as it | as we | as they | the reason | reason is | given that | due to | otherwise | to avoid | to keep
		因为 | 由于 | 原因 | 理由 | 毕竟 | 主要是 | 考虑到 | 为了 | 免得 | 省得 | 不然 | 否则 | 以免 | 这样可以 | 这样就`)

	contrast = phrase.NewCues(`
		instead of | rather than | over | not | from…to | drop* | in favor of | in favour of
		而不是 | 而非 | 不用 | 不选 | 没用 | 没有用 | 没选 | 没有选 | 代替 | 替代 | 取代 | 放弃 | 从…换 | 从…迁 | 从…改 | 不再`)

	elaborating = phrase.NewCues(`
		^because | ^since | ^the reason | ^reason | ^mainly | ^mostly | ^otherwise | ^that way | ^it | ^it's | ^they | ^they're | ^that's | ^this keeps | ^this avoids | ^we need | ^we don't
		^因为 | ^原因 | ^理由 | ^主要是 | ^主要原因 | ^毕竟 | ^不然 | ^否则 | ^它 | ^这样 | ^一是 | ^一来 | ^考虑到`)

	// handingOver introduces text that is to be worked on, not obeyed.
	handingOver = phrase.NewCues(`
		translate | summari* | proofread | rewrite | rephrase | review this | the following | here is | here's | below | says | said | wrote | reads
		this email | this message | this text | this doc* | this comment | this issue | this ticket | this paragraph | this sentence | this prompt | example
		翻译 | 润色 | 改写 | 总结一下这 | 总结这 | 概括 | 如下 | 以下 | 下面 | 这段 | 这句 | 这篇 | 这封 | 原文 | 内容是 | 文案 | 邮件 | 写着 | 发来 | 发的 | 例句 | 同事说 | 他说 | 她说`)

	ownLabel = phrase.NewCues(`bug | problem | issue | question | decision | note | fyi | btw | also | remember | important`)

	ownList = phrase.NewCues(`from now on | going forward | we decided | my preferences | our conventions | 以后 | 今后 | 决定 | 约定 | 记住`)

	requestOpener = phrase.NewCues(`
		hey claude | claude$ | hi | hello | can you | could you | would you | would you mind | please | help me | i want you to | i'd like you to | i need you to | let's | now | also | figure out
		请你 | 请 | 麻烦你 | 麻烦 | 你 | 帮我 | 帮忙 | 现在 | 先 | 再 | 接下来 | 看看 | 看一下 | 看下 | 查一下 | 排查一下`)

	// notARequest makes no sense without the turn before it.
	notARequest = phrase.NewCues(`
		^make it | ^do it | ^do that | ^do the | ^fix it | ^fix that | ^go with | ^go ahead | ^sounds good | ^commit | ^push | option 1 | option 2 | option 3 | the nits
		按你说的 | 就这么 | 就按 | 方案一 | 方案二 | 方案三 | ^提交一下 | ^提交吧 | ^继续$`)

	// sentenceOpener holds the common words that may be given a capital, as a name may not.
	sentenceOpener = phrase.NewCues(`
		a | an | the | this | that | it | i | we | you | our | my | let's | use | don't | do | never | always | from | going | in | on | for | when | whenever
		every | all | no | stop | add | fix | why | what | which | how | should | after | before | next | keep | run | set | make | write | there | your`)

	// plainWord is no keyword, even among Chinese words.
	plainWord = phrase.NewCues(`done | next | cause | fix | fixed | error | problem | question | chosen | unsolved | bug | ok | redacted | private`)

	fileExtension = phrase.NewCues(`
		go | mod | rs | py | js | jsx | mjs | ts | tsx | vue | java | kt | swift | c | h | cc | cpp | hpp | cs | rb | php | sh | sql | proto
		css | scss | html | md | json | yaml | yml | toml | xml | ini | conf | lock | tf | gradle`)

	productName = phrase.NewCues(`^node.js$ | ^next.js$ | ^vue.js$ | ^nuxt.js$ | ^three.js$ | ^d3.js$ | ^chart.js$ | ^express.js$ | ^nest.js$`)
)
