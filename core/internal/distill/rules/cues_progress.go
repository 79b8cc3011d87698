package rules

import "jiyi/core/internal/phrase"

// The headings and labels of an answer.
var (
	nextLabel = phrase.NewCues(`
		next | todo | to do | to-do | remaining | remains | left | follow-up* | follow up* | not done | not yet | still open | outstanding | pending | open items | tomorrow | still need*
		下一步 | 接下来 | 待办 | 待做 | 待完成 | 待处理 | 未完成 | 没完成 | 没做 | 还没 | 剩余 | 剩下 | 还剩 | 还差 | 后续 | 遗留 | 明天 | 下次 | 尚未 | 还需要`)

	doneLabel = phrase.NewCues(`
		done | completed | finished | accomplished | summary | changes | what changed | what i did | what we did | i changed | i added | i've added | i updated | so far | today | progress | shipped | status
		完成 | 已做 | 做了 | 总结 | 小结 | 进度 | 进展 | 改动 | 变更 | 修改内容 | 今天 | 今日`)

	asideLabel = phrase.NewCues(`test it | to test | testing | how to | usage | try it | verification | to verify | example* | ready to go | 使用方法 | 用法 | 如何 | 验证 | 示例`)

	// bareLabel is all of a label that stands before the text on its line.
	bareLabel = phrase.NewCues(`
		^next$ | ^next step*$ | ^next up$ | ^up next$ | ^todo$ | ^to do$ | ^still to do$ | ^left to do$ | ^what's left$ | ^left$ | ^remaining | ^follow-up*$ | ^not done | ^still open$ | ^pending$ | ^tomorrow$ | ^next time$ | ^next session$
		^done$ | ^done | ^completed | ^finished$ | ^summary$ | ^changes$ | ^status$ | ^today$ | ^so far$
		cause$ | ^why$ | problem$ | issue$ | bug$ | ^diagnosis$ | fix$ | solution$ | ^resolution$ | ^workaround$ | ^verification$ | ^to test$ | ^usage$
		^下一步 | ^接下来$ | 待办 | ^未完成 | ^还没做 | ^剩余 | ^剩下 | ^还剩$ | ^还差$ | ^后续 | ^遗留 | ^明天 | ^下次 | ^待
		已完成 | ^完成$ | ^今天 | ^总结$ | ^进度$ | ^改动$
		原因$ | ^根因$ | ^问题$ | ^修复 | ^解决 | ^解法$ | ^改法$ | ^修正$ | ^验证$ | ^用法$`)

	courtesy = phrase.NewCues(`
		let me know | feel free | if you want | if you'd like | if you like | would you like | want me to | happy to | hope this | you're welcome | glad | say the word | have a good | see you
		^perfect!$ | ^great!$ | ^excellent!$ | ^good point | ^good catch | ^you're right.$ | ^you're right!$ | ^sure!$ | ^got it | ^understood | ^noted | ^will do
		告诉我 | 随时 | 需要的话 | 如果需要 | 如需 | 不客气 | 辛苦了 | 明天见 | ^好的。$ | ^明白 | ^收到 | ^了解 | ^没问题。$ | 记住了 | 记下了`)

	narration = phrase.NewCues(`
		^let me | ^now let me | ^let's | ^now let's | ^i'll | ^now i'll | ^i will | ^i'm going to | ^i need to | ^now i need | ^first, | ^checking | ^running
		^让我 | ^现在让我 | ^首先让我 | ^我来 | ^我先 | ^先看 | ^我看一下 | ^我看看 | ^现在来 | ^我会 | ^我去`)
)

// Where the work stands.
var (
	didWork = phrase.NewCues(`
		^merged | ^pushed | ^committed | ^deployed | ^released | ^published | ^finished | ^completed | ^implemented | ^migrated | ^tagged | ^rebased
		is merged | is now merged | is deployed | is done | are done | is complete | is finished | is live | is in place | is resolved | is now updated | all set up | are fixed | is fixed | is implemented | are implemented
		i've merged | i've pushed | i've committed | i've deployed | i've implemented | i've finished | i've completed | i've added | i've fixed | i've repaired | i've successfully | i merged | i pushed | i committed | i deployed | i implemented | i finished | we finished | we completed
		已完成 | 已经完成 | 完成了 | 做完了 | 写完了 | 写好了 | 改完了 | 改好了 | 加好了 | 搭好了 | 配好了 | 已实现 | 已经实现 | 已提交 | 已经提交 | 已推送 | 已合并 | 已部署 | 已发布 | 已上线 | 已迁移 | 已修复 | 迁移完 | 已跑通`)

	nextStep = phrase.NewCues(`
		next step is | next steps are | next step would be | ^next, | ^next we | ^next i | ^next up | ^up next | ^what's left | ^what remains | ^remaining | ^still to do | still need* | still has to | still have to | still missing
		is still to | are still to | left to do | not yet *ed | not done yet | haven't…yet | hasn't…yet | isn't…yet | aren't…yet | yet to be | ^tomorrow | ^next session | ^next time | remains to | is next | are next | ^todo
		下一步 | ^接下来 | ^还剩 | ^还差 | ^剩下 | ^剩余 | 还需要 | 尚未 | 暂未
		还没做 | 还没写 | 还没加 | 还没改 | 还没发 | 还没测 | 还没接 | 还没实现 | 还没完成 | 还没开始 | 还没处理 | 还没提交 | 还没合 | 还没部署 | 还没迁 | 还没有做 | 还没有实现 | 待完成 | 待实现 | 待补 | ^后续需要 | ^后续要 | ^之后需要 | ^明天 | ^下次 | 留到`)

	nextOpening = phrase.NewCues(`
		the next step is to | the next step is | next step is to | next step is | the next steps are | next steps are | next up is | next up | up next | next$ | what's left is | what remains is | todo
		下一步是 | 下一步要 | 下一步可以 | 下一步需要 | 下一步 | 接下来要 | 接下来是 | 接下来可以 | 接下来需要 | 接下来`)

	nothingLeft = phrase.NewCues(`^none$ | ^nothing | no remaining | no further | ^无$ | ^暂无 | ^没有了 | 没有遗留`)

	// plan is the user's word on a later session.
	plan = phrase.NewCues(`
		^tomorrow | tomorrow$ | ^next session | next session$ | ^next time we | ^next time let's | ^next time i | ^on monday | ^next step is | ^next steps$ | ^next step$ | ^still to do | ^todo$ | pick up…tomorrow
		^明天 | 明天再 | 明天继续 | 明天接着 | 留到明天 | 下次继续 | 下次接着 | 下次再做 | 下次从 | ^下次做 | ^回头再 | ^下周 | ^周一 | ^下一步是 | ^下一步$ | ^下一步要 | ^还剩 | ^待办`)

	barePlan = phrase.NewCues(`^明天继续$ | ^明天再说$ | ^明天见$ | ^明天再弄$ | ^see you | ^continue tomorrow$ | ^let's continue tomorrow$ | pick this up | pick it up`)

	wrappingUp = phrase.NewCues(`
		wrap up | wrap it up | wrapping up | call it a day | stop here | stopping here | that's it for today | that's all for today | done for today | done for the day | summari*…progress | summari*…we | summari*…today | where we are | where things stand | hand off | handoff | recap | what's left | gotta go | have to go
		先到这 | 就到这 | 到此为止 | 先这样 | 收工 | 下班 | 总结一下 | 总结下 | 小结 | 交接 | 当前进度 | 目前进度 | 还剩什么 | 还差什么 | 收尾`)

	askingHow = phrase.NewCues(`^how do* | ^how is | ^what is | ^what does | ^what are | explain | review | tell me about | 怎么工作 | 怎么实现 | 如何 | 是什么 | 干什么 | 干嘛 | 做什么 | 解释 | 介绍 | 讲讲 | 讲一下 | 什么区别`)

	lookingBack = phrase.NewCues(`
		where did we | where were we | left off | leave off | last time | last session | what did we | what were we | yesterday
		上次 | 上回 | 做到哪 | 进行到哪 | 之前做了 | 昨天`)
)
