package rules

import "jiyi/core/internal/phrase"

const plainTroubleList = `
	error | errors | erroring | fail | fails | failed | failing | failure | broken | breaks | broke | bug | crash* | panic* | hang | hangs | hanging | freez* | flaky | deadlock*
	segfault* | exception | throws | throwing | leak* | timeout | timeouts | times out | timing out | timed out | slow | oom* | regression | garbled | dies | disappear* | endless*
	not working | doesn't work | does not work | isn't working | stopped working | won't start | won't compile | won't build | doesn't compile | doesn't build | can't connect
	not showing | never fires | keeps *ing | keep *ing | keep getting | ^getting | ^i'm getting | ^we're getting | over and over | is red | blocked by | denied | refused | not found
	500 | 500s | 502 | 502s | 503 | 504 | 401 | 403 | 404 | 413 | ^fix | ^debug
	报错 | 出错 | 错误 | 异常 | 失败 | 崩 | 闪退 | 挂了 | 挂掉 | 卡死 | 卡住 | 卡顿 | 死锁 | 超时 | 逾时 | 泄漏 | 泄露 | 溢出 | 乱码 | 白屏 | 当机 | 宕机 | 丢失 | 重复扣 | 重复消费 | 重复发 | 超卖
	很慢 | 太慢 | 特别慢 | 非常慢 | 这么慢 | 变慢 | 好慢 | 飙 | 一直涨 | 不过$ | 不过了 | 过不了 | 不通过 | 不起来 | 起不来 | 连不上 | 打不开 | 启动不了 | 不生效 | 没生效 | 不工作 | 不显示 | 不更新 | 不刷新
	没反应 | 不正常 | 有问题 | 出问题 | 失效 | 差了 | 对不上 | 修一下 | 修复 | 修下 | 排查 | 偶发 | 偶现 | 变成空 | 不见了 | 消失 | 错位
`

// What the user says of a problem.
var (
	trouble = phrase.NewCues(plainTroubleList + `
		wrong | incorrect* | blank | duplicate* | twice | won't | doesn't | isn't | aren't | can't | cannot | unable to | off by | missing | rejected | no longer | infinite | stuck
		不上 | 不了 | 不出来 | 不到 | 不开 | 不动 | 不对 | 不正确 | 不一致 | 少了 | 多了 | 两次 | 没了 | 丢了 | 是空的 | 空白 | 无法`)

	// plainTrouble is the part of trouble that means little else.
	plainTrouble = phrase.NewCues(plainTroubleList)

	ifWe = phrase.NewCues(`if we | if it fails | in case`)

	notABug = phrase.NewCues(`typo* | nits | nit | the comments | review comments | formatting | wording | 错别字 | 拼写 | 格式 | 文案 | 注释 | 样式不对`)

	notTrouble = phrase.NewCues(`
		error handling | error message* | error page | error type* | error code* | error boundary | ^add | ^implement | ^write | ^create | ^rename | ^explain
		^show | ^display | ^return | ^retry | ^log | ^send | ^make | ^handle | ^let's | ^remove | ^delete | ^update | ^set | ^use | ^build a | ^refactor | ^review | ^how do i | ^how can i | ^how to | ^when…should | ^what is | ^what's the difference | ^make sure | ^if
		no errors | doesn't matter | doesn't need | can't remember | can't decide | don't want
		错误处理 | 异常处理 | 错误码 | 错误提示 | 错误页 | 加个 | 加一个 | 加上 | 添加 | 增加 | 新增 | 实现 | 写一个 | 写个 | 什么区别 | 是什么$ | 没有报错 | 不报错了 | 没报错 | ^不对$ | ^如果 | 差不多了 | 用不到 | 用不上 | ^不了$
		时要 | 后要 | 时候要 | 的话就 | 时提示 | 时显示 | 时自动 | 后自动 | 就重试 | ^支持 | ^改成 | ^把 | 改为 | 设为 | 设置成 | 调成`)

	debugging = phrase.NewCues(`^fix | ^debug | ^why | what's wrong | what's going on | figure out | look into | investigate | 查下$ | 查一下$ | 看下$ | 看一下$ | 看看$ | 修一下 | 修复 | 修下 | 排查 | 为什么 | 为啥 | 怎么回事 | 咋回事 | 什么原因`)

	quotingError = phrase.NewCues(`i get | i'm getting | getting | fails with | failing with | it says | throws | 报 | 提示 | 出现 | 抛`)

	persisting = phrase.NewCues(`
		still | same error | same problem | same issue | same thing | same result | didn't work | did not work | didn't help | didn't fix | doesn't help | no luck | no change | no difference | not fixed | ^nope | it's back | happened again
		还是…不 | 还是…没 | 还是…错 | 还是报 | 还是一样 | 还是有 | 还是在 | 还是会 | 还是失败 | 还是这 | 还是那 | 还是老 | 还是很 | 还是挂 | 还是崩 | 还是卡 | 还是超 | 还是错 | 还是出 | 还是同 | 还是慢 | 还是乱 | 还是白 | 还是 4* | 还是 5* | 还是4* | 还是5*
		仍然 | 依然 | 依旧 | 照样 | 还在报 | 还报 | 一样的错 | 同样的 | ^不行 | ^没用$ | 没有用$ | 也没用 | 也不行 | 没效果 | 没有效果 | 没解决 | 没变化 | 没好 | 又出现 | 又复现 | 老样子`)

	// sequel is the next error of the same hunt.
	sequel = phrase.NewCues(`
		now it | now i get | now i'm getting | now there's | now the | now we get | but now | different error | new error | another error | error changed
		现在报 | 现在又 | 现在变成 | 现在是 | 现在提示 | 又报 | 变成了 | 换了个错 | 换了一个错 | 新的错 | 新错误 | 错误变了 | 报错变了 | 这次是 | 这次报 | 过了…但 | ^但是现在 | 但现在 | 不过现在`)

	otherProblem = phrase.NewCues(`
		another bug | another issue | another problem | different issue | separate issue | separately | unrelated | other thing | next bug | next issue | one more bug
		另一个 | 另外一个 | 另外有个 | 还有个 | 还有一个 | 另外$ | 下一个 | 换个问题 | 别的问题`)

	newWork = phrase.NewCues(`^add | ^implement | ^write | ^create | ^let's | ^refactor | ^rename | ^update the | ^build | ^document | ^commit | ^push | ^deploy | leave it | move on
		提交 | 部署一下 | 文档 | 加个 | 加一个 | 添加 | 新增 | 实现 | 写一个 | 写个 | 重构 | 先不管 | 先放`)

	confirming = phrase.NewCues(`
		it works | that works | works now | working now | that worked | it worked | that did it | fixed it | ^fixed | that fixed | solved | compiles now | builds now | passes now | passing now | green now | all green | is gone | went away | that was it | that's it$ | ^perfect$ | all good | ship it
		^好了 | 就好了 | 现在好了 | 可以了 | 搞定 | 解决了 | 正常了 | 通过了 | 编译过了 | ^过了 | 终于 | 这回对了 | 这次对了 | 这下对了 | 跑通了 | 跑起来了 | 成功了 | 没问题了 | 不报错了 | 修好了 | 生效了 | 能用了 | 快多了 | 连上了`)

	foundIt = phrase.NewCues(`found it | turns out | turned out | figured it out | 找到了 | 找到原因 | 原来是 | 查到了 | 发现是`)
)

// What is said of its cause and its fix.
var (
	causeLabel = phrase.NewCues(`
		cause | ^why$ | ^why it | ^why this | ^problem$ | ^the problem$ | ^issue$ | ^the issue$ | ^the bug$ | ^bug$ | what happened$ | what went wrong | what was wrong | diagnosis
		原因 | 根因 | ^问题$ | 问题所在 | 问题分析 | 问题根源`)

	fixLabel = phrase.NewCues(`fix | fixes | solution | resolution | workaround | 修复 | 解决 | 解法 | 改法 | 修正 | 处理方式`)

	namingCause = phrase.NewCues(`
		root cause | the cause | real cause | caused by | the problem is | the problem was | the issue is | the issue was | the bug is | the bug was | the culprit | real problem | real issue | actual problem
		the reason is | the reason was | turns out | turned out | found it | found the problem | found the issue | found the bug | i see the issue | i see the problem | comes from | came from
		根本原因 | 根因 | 根源 | 原因是 | 原因在 | 原因就是 | 原因找到 | 找到原因 | 真正的原因 | 问题出在 | 问题在于 | 问题在 | 问题是 | 找到问题 | 问题找到 | 找到了 | 定位到 | 原来是 | 罪魁祸首 | 发现是`)

	causing = phrase.NewCues(`
		because | due to | which caused | which causes | causing | which meant | which means | which is why | that's why | ^so | , so | , which | resulting in | leads to | led to
		因为 | 由于 | 导致 | 造成 | 引起 | 所以 | 因此 | 于是 | 致使 | 就会`)

	failedBecause = phrase.NewCues(`failed because | was failing because | were failing because | crashed because | broke because | 失败是因为 | 报错是因为 | 失败的原因是 | 报错的原因是`)

	causeBefore = phrase.NewCues(`^that is the…cause | ^that's the…cause | ^that was the…cause | ^this is the…cause | ^that's the problem | ^that's the bug | ^这就是…原因 | ^这就是问题 | ^这就是根因`)

	causeOpening = phrase.NewCues(`
		found it | found it. | found the problem | found the issue | found the bug | found the root cause | found the cause | i found it | i found the problem | i found the issue | i found the root cause | i see the issue | i see the problem
		the root cause is | the root cause was | the cause is | the cause was | the real cause is | the real cause was | the problem is | the problem was | the issue is | the issue was | the real problem is | the real issue is
		the real problem was | the actual problem is | the culprit is | the culprit was | the bug was | this happens because | this is because | that's because | that is because | the failure is because | root cause | it turns out | turns out | that | sorry | you're right | fixed$ | fixed it$
		找到原因了 | 找到问题了 | 找到根因了 | 找到根本原因了 | 找到真正的原因了 | 原因找到了 | 问题找到了 | 找到了 | 这次找到了 | 这就对上了 | 看到了 | 定位到了 | 根本原因是 | 根本原因 | 根因是 | 根因 | 真正的原因是 | 真正的原因 | 原因是 | 问题是 | 问题在于 | 问题出在 | 原来是 | 是因为 | 这是因为
		抱歉 | 你说得对 | 修好了 | 已修复$ | 搞定了 | 解决了`)

	guess = phrase.NewCues(`
		might | may be | could be | maybe | possibly | probably | likely | perhaps | i suspect | my guess | usually | typically | often | common cause*
		可能 | 也许 | 或许 | 大概 | 怀疑 | 猜 | 估计 | 通常 | 一般是 | 常见原因 | 多半`)

	ruledOut = phrase.NewCues(`not the cause | wasn't the cause | isn't the cause | not the problem | ruled out | rules out | unrelated | 不是原因 | 排除了 | 可以排除 | 无关 | 没找到 | 没有找到`)

	namingFix = phrase.NewCues(`
		the fix is | the fix was | fixed by | fixed it by | fixed this by | fixed that by | the solution is | the solution was | resolved by | solved by | to fix it | to fix this | fixed it$ | worked around
		修复方法 | 修复方式 | 修复办法 | 修复方案 | 最终方案 | 解决办法 | 解决方法 | 解决方案 | 解法是 | 改法是 | 就好了 | 就可以了 | 就解决了 | 就正常了 | 后解决`)

	fixOpening = phrase.NewCues(`
		the fix is to | the fix was to | the fix is | the fix was | the solution is to | the solution was to | fixed by | fixed it by | i fixed it by | i fixed this by | to fix it | to fix this | fixed$ | done$
		修复方法是 | 修复方式是 | 修复办法是 | 解决办法是 | 解决方法是 | 解决方案是 | 最终方案是 | 解法是 | 改法是 | 已修复$ | 修好了$ | 好了$ | 可以了$ | 搞定了$`)

	didChange = phrase.NewCues(`
		^added | ^changed | ^replaced | ^removed | ^moved | ^updated | ^switched | ^wrapped | ^renamed | ^pinned | ^bumped | ^upgraded | ^downgraded | ^rewrote | ^reordered | ^fixed | ^made | ^set | ^raised | ^increased
		^restored | ^created | ^implemented | ^extracted | ^refactored | ^converted | ^deleted | ^wrote | ^wired | ^split | ^cleared | ^regenerated | ^reverted | ^disabled | ^enabled | ^dropped | ^swapped | ^migrated
		i *ed | i've *ed | i have *ed | i set | i've set | i made | i've made | i put | i rewrote | i've rewritten | i wrote | i've written | i split | i built | i've built | is now | are now
		now uses | now returns | now takes | now calls | now waits | now shows | now checks | now handles | now reads | now writes | now sends | now accepts | now supports | now skips | now retries | now closes | now loads | now sets
		改成了 | 改为了 | 已改 | 已经改 | 我改 | 改用了 | 换成了 | 加了 | 加上了 | 添加了 | 增加了 | 新增了 | 补上了 | 补了 | 设置了 | 我执行了 | 我重启了 | 我安装了 | 我装了 | 清理了 | 清掉了 | 重新生成了 | 抽出 | 删掉了 | 删除了 | 去掉了 | 移除了 | 移到了 | 挪到了 | 更新了 | 修改了 | 调整了 | 重写了 | 修复了 | 修正了 | ^实现了 | 我实现了 | 调到了 | 改回 | 创建了 | 新建了 | 写了
		已将 | 已把 | 已经把 | 已经将 | 已在 | 已经在 | 已给 | 已为 | 我把 | 我将 | 我在…加 | 我给 | 已添加 | 已加 | 已新增 | 已更新 | 已删除 | 已移除 | 已升级 | 已调整 | 已替换 | 已修 | 已实现 | 已创建 | 我在…用 | 现在改 | ^改成 | ^改为 | ^改用 | ^新增 | 把…改 | 把…换成 | 把…调 | 把…锁 | 把…降 | 把…升`)

	// describing may tell of a change, or only of how things stand.
	describing = phrase.NewCues(`is now | are now`)

	// pastChange tells of looking, or of the change that brought the problem.
	pastChange = phrase.NewCues(`
		i checked | i've checked | i looked | i've looked | i noticed | i traced | i reproduced | i searched | i inspected | i verified | i confirmed | i tested | i missed | i assumed | i need | i reviewed | i've reviewed | i compared | i profiled
		logging to | debug log* | 上次提交 | 上个版本 | 之前的提交 | 我在…看 | 调试日志 | 加了日志 | 加了点日志 | 加了些日志`)

	advising = phrase.NewCues(`
		^try | ^run | ^use | ^set | ^add | ^change | ^replace | ^delete | ^remove | ^upgrade | ^pin | ^install | ^pass | ^move | ^wrap | ^raise | ^increase | ^switch | you need to | you'll need to | you can fix | you should | i recommend | i suggest
		^建议 | ^试试 | ^试一下 | ^可以 | ^需要 | ^只要 | ^只需 | ^执行 | ^运行 | ^应该 | 即可 | 就行 | 就能解决`)

	passing = phrase.NewCues(`
		tests pass | test passes | tests passed | tests are passing | all pass* | passes$ | pass$ | pass now | passes now | now pass* | is green | are green | builds clean* | compiles | build succeeds | try again | try it
		测试通过 | 全部通过 | 都通过 | 编译通过 | 构建成功 | 构建通过 | 通过了 | 通过$ | 再试 | 试试看`)

	tentative = phrase.NewCues(`try | tried | for now | see if | 试 | 看看`)

	tryAgain = phrase.NewCues(`^try again | ^try it | ^give it a | ^let me know | 再试 | 试试 | 再跑 | 再看看 | ^你看看 | ^请重新 | 重新…看看`)

	bareSuccess = phrase.NewCues(`
		^done.$ | ^found it.$ | ^found it!$ | ^找到了。$ | ^找到原因了。$ | ^fixed.$ | ^all done.$ | ^all set.$ | ^fixed it.$ | ^that's fixed.$ | ^it's fixed.$ | ^the fix is complete.$ | ^perfect!$ | ^great!$ | ^excellent!$
		^好了。$ | ^完成。$ | ^完成了。$ | ^已完成。$ | ^已完成！$ | ^已修复。$ | ^修好了。$ | ^改好了。$ | ^搞定。$ | ^问题已修复。$ | ^问题已解决。$ | ^修复完成。$`)

	// recalling marks an answer drawn from memory.
	recalling = phrase.NewCues(`
		last time | earlier session* | previous session* | last session | my notes | the notes | from memory | we fixed this | we hit this | we ran into this | previously fixed | came up before
		上次 | 上一次 | 之前的会话 | 之前的记录 | 之前遇到过 | 之前修过 | 之前解决过 | 以前遇到过 | 根据记忆 | 根据记录 | 历史记忆 | 记忆里 | 记忆中 | 笔记里`)

	// slip is a mistake of the kind that is made and mended in passing.
	slip = phrase.NewCues(`
		not used | unused | never used | undefined: | is not defined | typo | i forgot | my mistake | my test | my new | i just | formatting | reformat* | syntax error | syntaxerror | missing import | lint* | not implemented
		未使用 | 拼写 | 笔误 | 我忘了 | 我漏了 | 我写错 | 我刚 | 忘记导入 | 格式化`)
)
