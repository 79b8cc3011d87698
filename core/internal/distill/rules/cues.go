package rules

import "jiyi/core/internal/phrase"

// What the user says.
var (
	decides = phrase.NewCues(`
		decided | ^decision$ | we settled on | we chose | we'll use | we will use | going with | let's go with | going back to | we're switching | we switched | we're moving to
		we replaced…with | we migrated | we're not using | stick with | stick to | we will…rather than | use…instead of | use…rather than
		我们决定 | 最后决定 | ^决定 | 决定用 | 确定用 | ^定了 | 选择了 | 就用…吧 | 换成了 | 改成了 | 改成…了 | 换成…了 | 改回 | 换回 | 继续用 | 技术选型 | 我们用…而不是`)

	describesProject = phrase.NewCues(`
		^we use | ^we don't use | ^we only support | ^this repo uses | ^this project uses | ^our…is | ^our…runs on | ^our…uses | ^heads up | ^fyi
		我们用 | 我们不用 | 项目用 | 我们的…是 | 我们的…在 | 端口是 | 地址是 | 域名是 | 版本是 | 单位是`)

	// lookalike holds a cue of the two lists above, and means something else.
	lookalike = phrase.NewCues(`haven't decided | not decided | 我们用户`)

	accepts = phrase.NewCues(`go with | sounds good | let's do | agreed | ^yes | ^ok | 就用 | 就按 | 就这么 | 按你说的 | 同意 | ^可以 | ^好`)

	// objects opens a correction.
	objects = phrase.NewCues(`^no$ | ^nope | ^wrong$ | ^that's wrong | ^that's not | ^not like that | ^don't | ^do not | ^stop | ^不对 | ^不是$ | ^不是这样 | ^错了 | ^不行$ | ^不$ | ^不要 | ^别`)

	reportsTrouble = phrase.NewCues(`
		fail* | error* | bug | broke* | crash* | wrong | hang* | timeout* | times out | timing out | not working | doesn't work | too short | slow | flaky | figure out why | ^why is | ^why does
		错误 | 失败 | 报错 | 异常 | 超时 | 逾时 | 不了 | 无法 | 挂了 | 卡死 | 白屏 | 慢 | 有问题 | 原因 | 怎么回事 | 排查`)

	asksForFeature = phrase.NewCues(`^add | ^show | ^write | ^change | ^how do | ^给…加 | ^把…调 | 添加`)

	problemRemains = phrase.NewCues(`^still | still fail* | still broken | same error | didn't work | didn't help | ^还是 | 仍然 | 依然 | 依旧 | ^不行 | 没用$`)

	asksForWork = phrase.NewCues(`^now | ^can you | ^could you | ^help me | ^add | ^write | ^fix | ^现在 | ^接下来 | 帮我 | 来写 | 试试 | 你觉得 | whatever`)

	// describes opens a sentence that tells how things are, and asks for nothing.
	describes = phrase.NewCues(`^i | ^i've | ^i'm | ^it | ^it's | ^this | ^that | ^there | ^there's | ^the | ^we do | ^we have | ^你是 | ^这 | ^当前 | 问题`)

	saysHow = phrase.NewCues(`use | using | in english | in chinese | ^用 | 使用 | 请用 | 都用 | 要用`)

	wrapsUp = phrase.NewCues(`wrap up | where are we | summar* | 总结 | 进度 | 到哪`)

	plansNext = phrase.NewCues(`tomorrow | ^next$ | next time we | next step* | remaining | still to do | todo | 明天 | 下一步 | 接下来$ | 待办 | 还剩`)
)

// What the assistant says.
var (
	agrees = phrase.NewCues(`
		you're…right | you are…right | ^right$ | good point | good call | good catch | ^fair | ^agreed | makes sense | my mistake | my bad | sorry | ^got it | ^understood
		说得对 | 说的对 | 是对的 | 抱歉 | ^明白 | ^确实 | ^没错 | ^收到`)

	acknowledges = phrase.NewCues(`^ok | ^okay | ^sure | ^done | ^yes | ^changed | ^switch* | ^fixed | ^好 | ^对 | ^是的 | ^已`)

	narrates = phrase.NewCues(`let me | i'll | i will | now i | i need to | let's | want me to | would you like | 让我 | 我来 | 我将 | 现在我 | 我需要 | 接下来`)

	recommends = phrase.NewCues(`i recommend | i'd recommend | i'd go with | i would go with | my recommendation | i suggest | 推荐 | 建议用 | 建议使用 | 我建议`)

	// recalls marks what the assistant only repeats from its memory.
	recalls = phrase.NewCues(`earlier session | previous session | last time | from memory | 上次 | 之前的会话 | 根据记忆`)

	reportsChecks = phrase.NewCues(`tests pass* | checks pass* | all…pass | all clean | lint…clean | commit succeeded | 测试…通过`)

	reportsWork = phrase.NewCues(`^i've | ^i have | ^i added | ^i fixed | ^i changed | ^done | ^fixed | 我已 | 已完成 | 已修复 | 已经完成 | 已经修复`)

	isBlocked = phrase.NewCues(`blocked | waiting for | waiting on | can't continue | cannot proceed | still fail* | 卡在 | 受阻 | 等待…才能 | 无法继续 | 仍然失败`)
)

// How a sentence reasons, whoever says it.
var (
	namesCause = phrase.NewCues(`
		root cause | the issue is | the issue was | the problem is | the problem was | the bug is | the bug was | the cause is | the cause was | the reason is | caused by
		real issue | real problem | ^cause$ | ^problem$ | 原因 | 问题是 | 问题在于 | 问题出在 | 根源 | 是因为`)

	givesReason = phrase.NewCues(`because | since | due to | so that | ^so | which means | that's why | otherwise | caus* | 因为 | 由于 | 导致 | 所以 | 否则 | 不然 | 主要是 | 理由`)
	contrasts   = phrase.NewCues(`instead | rather than | no longer | previously | ^not | 而不是 | 而非 | 不再 | 改为 | 改成`)
	namesFix    = phrase.NewCues(`fix | fixed | now | 修复 | 解决`)
	obliges     = phrase.NewCues(`must | need* | require* | should | have to | make sure | ensure | 必须 | 需要 | 应该 | 要求 | 保证 | 确保`)
	orders      = phrase.NewCues(`first | before | after | as well | also | too$ | 先 | 之前 | 然后`)
	suggests    = phrase.NewCues(`may | could | would | if | option* | suggest* | recommend* | 建议 | 可以 | 如果`)
	reportsDone = phrase.NewCues(`pass | passes | passed | passing | committed | pushed | summary | complete* | 成功 | 完成 | 总结`)
	isPolite    = phrase.NewCues(`please | pls | can we | can you | let's | 请`)
	pointsBack  = phrase.NewCues(`it | this | that | these | those | 这个 | 这样 | 上面 | 它`)
)
