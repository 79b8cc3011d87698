package rules

import "jiyi/core/internal/phrase"

// Requests to remember.
var (
	// rememberVerb is part of every request.
	rememberVerb = phrase.NewCues(`remember | note | reference | forget | 记`)

	rememberLabel = phrase.NewCues(`
		^remember$ | ^remember this$ | ^remember that$ | ^remember for | ^remember this for | ^note to self$ | ^make a note$ | ^for future reference$ | ^don't forget$
		^记住$ | ^记住了$ | ^记住这 | ^记住一 | ^记住以下 | ^记一下$ | ^记下$ | ^记下来$ | ^记着$ | ^记好$ | ^记好了$ | ^牢记$ | ^备忘$ | ^记录一下$ | ^记得$
		^帮我记 | ^给我记住$ | ^要记住$ | ^务必记住$ | ^一定要记住$`)

	rememberBefore = phrase.NewCues(`
		^remember | ^remember this$ | ^can you remember | ^could you remember | ^i want you to remember | ^make a note | ^note to self | ^for future reference | ^don't forget that
		^记住 | ^记住一点 | ^记住这点 | ^记住这一点 | ^记住了$ | ^记一下 | ^记下来 | ^牢记 | ^帮我记住 | ^帮我记一下 | ^帮我记下 | ^给我记住 | ^要记住 | ^务必记住 | ^一定要记住`)

	// rememberAfter ends a sentence, and points at what came before.
	rememberAfter = phrase.NewCues(`
		^remember that$ | ^remember this$ | ^remember that for | ^remember this for
		^记住$ | ^记住了$ | ^记一下$ | ^这个记住$ | ^这点记住$ | ^这个记一下$ | ^这点记一下$ | ^这个要记住$ | ^这点要记住$ | ^记住这个$ | ^记住这点$ | ^把这个记下来$ | ^帮我记着$`)

	that = phrase.NewCues(`that`)

	// notToRemember follows the verb where it is no request to keep a note.
	notToRemember = phrase.NewCues(`
		to | when | what | how | where | why | if | me | last time | yesterday
		密码 | 我功能 | 我$ | 用户 | 上次 | 登录 | 位置 | 状态 | 当前 | 了 | 的 | 选 | 账号 | 滚动 | 窗口`)

	aboutFeature = phrase.NewCues(`checkbox | toggle | 记住…功能 | 记住…按钮 | 复选框 | 勾选`)
)

// Preferences.
var (
	fromNowOn = phrase.NewCues(`
		from now on | from here on | ^from today | ^starting today | going forward | ^in the future | ^in future | in the future$ | in future$ | all future | henceforth | as a rule | ^next time$ | ^next time you | ^next time please
		^don't ever | ^ever$ | ^do not ever | you to ever | ^don't…again$ | ^i told you | ^i keep telling you | ^how many times
		^i prefer | ^i'd prefer you | ^i much prefer | ^we prefer | ^i like my | ^i don't like it when | ^i hate it when
		^our convention | ^the convention | ^house rule | ^rule of thumb | ^we don't use | ^we do not use | ^in this repo we | ^in this project we
		^以后 | 今后 | ^往后 | ^之后…都 | ^后续…都 | ^后面…都 | 我们以后 | 咱们以后 | 你以后 | 项目以后 | 项目里以后 | 仓库以后 | 希望以后 | 记得以后 | 能不能以后
		以后都用 | 以后都使用 | 以后都要用 | 以后都写 | 以后都放 | 以后都按 | 以后一律 | 以后统一 | 以后请 | 以后只用 | 以后别用 | 以后不要用 | 改完…以后都 | 写完…以后都 | 改完…以后记得
		从现在起 | 从现在开始 | 从今天起 | 从今天开始 | 从今往后 | 从今以后 | ^下次 | ^下回 | ^不要再 | ^别再 | 再也不要 | 再也别
		^我喜欢用 | ^我更喜欢 | ^我比较喜欢 | ^我不喜欢你 | ^我不喜欢用 | ^我习惯 | ^我的习惯 | ^我偏好 | ^我个人偏好 | 跟你说过 | 说过多少次 | 说了多少遍 | 说过很多次
		我们的约定 | 我们约定 | 团队约定 | 项目约定 | 团队规范 | 我们的规范`)

	// habitual words a preference, but also how a feature is to behave.
	habitual = phrase.NewCues(`
		^always | ^never | ^we always | ^we never | ^i always want | ^i always use | ^i never use | ^i never want | you to always | you to never | ^can you always | ^by default$
		must always | must never | should always | should never | make sure to always | make sure you always | remember to always
		^whenever you | ^every time you | ^any time you | ^each time you | ^whenever i ask | ^when i ask | let's use…everywhere | let's store…everywhere | ^use…everywhere$
		一律 | 永远不要 | 永远别 | 永远用 | 永远都要 | 永远不能 | 始终用 | 始终使用 | 始终保持 | 始终要 | ^始终 | 请总是 | 总是用 | 总是使用 | 总是先 | 要总是 | 总是要先 | 都统一 | 统一用 | 统一使用 | 项目的…统一 | 项目里…统一
		每次…都要 | 每次…都得 | 每次…必须 | 每次…记得 | 记得每次 | 每次…先 | 每次…请 | 所有…都要 | 所有…必须 | 任何时候 | 默认都 | 都默认
		^禁止 | 严禁 | 绝对不要 | 绝对不能 | 绝不`)

	// behaviour is about what the product does, or what the assistant did.
	behaviour = phrase.NewCues(`the user | users | click* | button | 用户 | 点击 | 按钮 | 弹窗 | 跳转 | 刷新 | 启动时 | 你总是 | 它总是 | 都要过`)

	notLasting = phrase.NewCues(`
		never mind | prefer the…one | prefer option | prefer that | prefer this | never seen | never heard | never had | never said | never got | never gets | never been | never used | never thought | never knew | never did | never ran
		never works | never worked | never returns | never fires | never finishes | always fails | always returns | always gets | always get | always the | always has | always been
		^it should always | ^it should never | ^this should | ^that should | ^the…should always | ^the…should never | ^the…must always | ^the…must never
		再说 | 再做 | 再看 | 再聊 | 再弄 | 再搞 | 再议 | 再处理 | 再优化 | 再补 | 再考虑 | 以后再 | 下次再 | 下次见 | 以后会 | 以后还会 | 以后就会 | 以后要是 | 以后的事 | 以后就不 | 以后都没 | 以后都不能 | 以后都会
		别再试 | 不要再试 | 别再问 | 别再改了 | 不要再改了 | ^禁止用户 | 禁止访问 | 下次启动 | 下次打开 | 下次登录 | 下次请求 | 不统一`)

	complaint = phrase.NewCues(`takes forever | so slow | annoying | 很久 | 好久 | 半天 | 太慢 | 好烦 | 很烦 | 很麻烦 | 太麻烦 | 都要重新 | 都要手动 | 都得手动 | 都得重新 | 都要等 | 才能$ | 才行$`)

	aboutAsking = phrase.NewCues(`别问 | 不要问 | 不用问 | 先问 | 问我`)

	directive = phrase.NewCues(`
		^always | ^never | don't | do not | make sure | must | should | please | from now on | going forward
		不要 | 别 | 必须 | 记得 | 请 | 先 | 一律 | 要 | 禁止`)

	// correcting is a way of working that the user asks for, perhaps only once.
	correcting = phrase.NewCues(`
		^don't | ^do not | ^dont | ^stop *ing | ^no more | ^use | ^avoid | ^prefer | ^reply in | ^answer in | ^respond in | ^write…in english | ^write…in chinese | ^keep…short | ^be concise | instead of
		不要 | ^别 | ^不用写 | ^不用加 | ^不需要写 | ^不需要加 | ^用 | ^使用 | ^改用 | 而不是 | 用中文 | 用英文 | 用繁体 | ^说中文 | 简洁 | 简短`)

	dismissing = phrase.NewCues(`don't know | don't worry | don't bother | don't care | don't think | don't see | don't understand | 别急 | 别管 | 不要紧 | 不要了 | 别的 | 别人 | ^用户 | ^用例 | ^用了 | ^用不`)
)

// Decisions.
var (
	decided = phrase.NewCues(`
		we decided | we've decided | we have decided | i decided | i've decided | i have decided | team decided | ^decided | ^decision$ | ^final decision | the decision is
		we agreed | we've agreed | team agreed | team has agreed | settled on | settling on | ^final answer$ | we chose | we've chosen | we picked | we opted | we went with | let's go with | lets go with | we'll go with | we will go with | i'll go with
		we're going with | we are going with | i'm going with | ^going with | let's stick with | we'll stick with | we're sticking with | we are sticking with | let's standardi* | we're standardi*
		we're going to stick | let's stick to | we'll stick to | we're sticking to | made up my mind | made up our minds
		we'll use | we will use | we're going to use | we are going to use | we're switching | we are switching | we're moving…to | we're dropping | we won't use | we're not using | we are not using | we're not going to use
		我们决定 | 我决定 | 咱们决定 | 团队决定 | 最终决定 | 最后决定 | 已经决定 | 已决定 | 还是决定 | 后决定 | 会上决定 | 开会决定 | ^决定 | 决定用 | 决定使用 | 决定采用 | 决定改 | 决定不 | 决定把 | 决定放弃
		确定用 | 确定使用 | 确定采用 | 方案确定了 | 方案定了 | 敲定 | 拍板 | ^定了$ | 就定 | 定下来 | 定为 | 最终选 | 最后选 | 最终方案 | 最终采用 | 我们选 | 我们采用 | 我们改用 | 我们就用 | 咱们就用 | 选型定 | ^结论是 | 商量好
		^技术选型$ | ^选型$ | ^定一下$ | 经过讨论 | 讨论下来 | 讨论的结果是 | 讨论结果是`)

	// choosing is a decision only with a reason, or as the team's choice between two.
	choosing = phrase.NewCues(`
		let's use | lets use | let's switch | let's keep | let's move | let's drop | we'll keep | we'll store | we'll switch | we'll move | we will…rather than | we will…instead of | we'll…rather than | we'll…instead of | we're using | we use | we should use | ^go with | ^stick with | ^switch to | ^use…instead of | ^use…rather than
		^use…for | let's store | we'll do | we'll handle
		就用 | 改用 | 换用 | 选用 | 采用 | 还是用 | 我们用 | 咱们用 | 换成 | 迁移到 | 迁到 | 不用…了$ | 用…而不是 | 用…不用 | 选…不选 | 用…吧$ | 选 | 打算用 | 准备用 | 继续用 | 不上`)

	undecided = phrase.NewCues(`
		haven't decided | not decided | undecided | can't decide | you decide | once we | before we | later$ | whatever | whichever | use this | use that | use it
		没决定 | 未决定 | 没有决定 | 决定不了 | 没定 | 没确定 | 不确定 | 你决定 | 你来决定 | 再决定 | 来决定 | 再定 | 没想好 | 决定了…的 | 由…决定 | 根据…决定 | 待定 | 比较一下 | 对比一下 | 帮我选`)

	// settling tells a choice between two from a correction.
	settling = phrase.NewCues(`we | let's | lets | this project | this repo* | 我们 | 咱们 | 项目 | 团队 | 就用…吧 | 还是用 | 不用…了$`)

	agreedWith = phrase.NewCues(`talked to | spoke with | checked with | confirmed with | 确认过 | 讨论过 | 讨论了 | 商量过 | 商量了 | 对过了 | 聊过`)

	smallEdit = phrase.NewCues(`this line | this variable | this function | this loop | here | for that | for this because | for this since | for it | 这一行 | 这行 | 这里 | 这个变量 | 这个循环 | 这个方法 | 这个函数 | 颜色 | 字号`)

	recommending = phrase.NewCues(`
		i recommend | i'd recommend | i would recommend | my recommendation | ^recommendation | i suggest | i'd suggest | i would suggest | i'd go with | i would go with
		i'd use | i would use | i'd pick | i'd choose | i'd lean | i lean | i propose | is the better fit | is the better choice
		我建议 | ^建议 | 我推荐 | ^推荐 | 更推荐 | 建议用 | 建议使用 | 建议采用 | 建议选 | 推荐用 | 推荐使用 | 我倾向 | 更倾向 | 我会选 | 我的建议 | 我的想法是 | 我的方案是 | 更合适 | 更适合 | 比较合适`)

	recommendLabel = phrase.NewCues(`
		i recommend | i'd recommend | i would recommend | my recommendation | my recommendation is | recommendation | i suggest | i'd suggest | i would suggest
		i'd go with | i would go with | i'd use | i would use | i'd pick | i'd choose | i'd lean towards | i'd lean toward | i propose
		我建议 | 建议 | 我推荐 | 推荐 | 我更推荐 | 我倾向于 | 我倾向 | 我更倾向于 | 我会选 | 我的建议是 | 我的建议 | 我的想法是 | 我的方案是`)

	askingToChoose = phrase.NewCues(`
		which | should we | should i | or | vs | versus | best way | simplest way | what would you | recommend* | approach | options
		还是 | 哪个 | 哪种 | 选型 | 选什么 | 用什么 | 方案 | 怎么设计 | 怎么选 | 推荐 | 怎么做比较好 | 怎么实现比较 | 什么想法 | 什么建议`)

	alternatives = phrase.NewCues(`or | vs | versus | 还是`)

	offeringOptions = phrase.NewCues(`options | approaches | two ways | three ways | alternatives | 种方案 | 个方案 | 种做法 | 种方式 | 种思路 | 个选择 | 个选项 | 种选择`)

	optionLabel = phrase.NewCues(`
		^option 1 | ^option 2 | ^option 3 | ^option 4 | ^option a | ^option b | ^option c | ^option d | ^approach 1 | ^approach 2 | ^approach 3 | ^a) | ^b) | ^c) | ^d)
		^方案一 | ^方案二 | ^方案三 | ^方案四 | ^方案 1 | ^方案 2 | ^方案 3 | ^方案 4 | ^方案1 | ^方案2 | ^方案3 | ^方案4
		^方案 a | ^方案 b | ^方案 c | ^方案 d | ^方案a | ^方案b | ^方案c | ^方案d`)

	nthOption = []phrase.Cues{
		phrase.NewCues(`option 1 | option a | option one | approach 1 | the first$ | the first one | first option | with 1$ | with a$ | ^1$ | ^a$ | ^a) | 方案一 | 方案 1 | 方案1 | 方案 a | 方案a | 第一个 | 第一种 | 选 1 | 选1 | 选 a | 选a | 用 a$ | 用 a 吧`),
		phrase.NewCues(`option 2 | option b | option two | approach 2 | the second$ | the second one | second option | with 2$ | with b$ | ^2$ | ^b$ | ^b) | 方案二 | 方案 2 | 方案2 | 方案 b | 方案b | 第二个 | 第二种 | 选 2 | 选2 | 选 b | 选b | 用 b$ | 用 b 吧`),
		phrase.NewCues(`option 3 | option c | option three | approach 3 | the third$ | the third one | third option | with 3$ | with c$ | ^3$ | ^c$ | ^c) | 方案三 | 方案 3 | 方案3 | 方案 c | 方案c | 第三个 | 第三种 | 选 3 | 选3 | 选 c | 选c | 用 c$ | 用 c 吧`),
		phrase.NewCues(`option 4 | option d | option four | fourth option | with 4$ | ^4$ | ^d$ | ^d) | 方案四 | 方案 4 | 方案4 | 方案 d | 方案d | 第四个 | 第四种 | 选 4 | 选4`),
	}

	picking = phrase.NewCues(`let's do | let's use | lets do | go with | going with | let's take | ^use | 就用 | 那用 | 那就 | ^用 | ^选 | 就选 | 还是用`)

	agreeing = phrase.NewCues(`
		^yes | ^yep | ^yeah | ^ok$ | ^okay$ | ^sure$ | ^agreed | ^i agree | sounds good | sounds right | makes sense | go ahead | go for it | ^do it | ^do that | let's do it | let's do that
		go with that | go with it | go with your | works for me | ^lgtm | ^approved | ^proceed | ^continue | ^ship it
		^好$ | ^好的 | ^好吧 | ^行$ | ^行吧 | ^可以$ | ^可以的 | ^同意 | ^没问题 | ^是的 | ^是$ | ^对$ | ^嗯$ | ^继续 | 就这么 | 就这样 | 就按 | 按你说的 | 按你的 | 照你说的 | 听你的 | 按这个 | 就用这个 | 就它 | 有道理`)

	refusing = phrase.NewCues(`
		^no$ | ^nope | ^not now | ^not yet | ^skip | ^cancel | ^neither | not convinced | let me think | think about it | hold off | ^wait$ | ^i don't like | ^i disagree | never mind
		^不$ | ^不行 | ^不要$ | ^不用$ | ^不用了 | ^不了 | ^不好 | ^否$ | ^算了 | ^跳过 | ^取消 | 再想想 | 想一下 | 考虑一下 | 再说 | 先不急 | 先别动 | 都不`)

	// procedural questions are about how to go on just now.
	procedural = phrase.NewCues(`proceed | continue | now | next | first | commit | push | want me to | should i | 继续 | 现在 | 接下来 | 下一步 | 先 | 提交 | 要我`)

	chose = phrase.NewCues(`i chose | i went with | i opted | i decided | i used | i picked | 我选择 | 我选了 | 我选用 | 选择了 | 选用了 | 采用了 | 我用的是 | 这里用 | 我用了`)
)

// Facts about the project.
var (
	projectPart = phrase.NewCues(`
		^our | ^we use | ^we're on | ^we are on | ^we run | ^we deploy | ^we host | ^we only support | ^we support | ^we target | ^we have to support | ^we store | ^we keep | ^we're using
		^this project | ^this repo* | ^this service | ^this app | ^this codebase | ^the project | ^the repo | ^the codebase | ^the backend | ^the frontend | ^the api | ^the app | ^the service
		^the database | ^the db | ^the server | ^the dev server | ^the staging | ^the prod* | ^the ci | ^the config | ^the main branch | ^the default branch
		^prod | ^production | ^staging | ^ci | ^deploys | ^deployments | ^releases | ^migrations | ^secrets | ^integration tests | ^e2e tests | ^the…tests | ^the…table | ^the…folder | ^the…directory | ^the…service | ^the…branch | ^the…app | ^all timestamps | ^all amounts | ^everything in | ^everything under
		^我们 | ^咱们 | ^公司 | ^这个项目 | ^本项目 | ^项目 | ^这个专案 | ^专案 | ^这个仓库 | ^这个服务 | ^这个系统 | ^后端 | ^前端 | ^数据库 | ^资料库 | ^服务器 | ^伺服器 | ^配置文件 | ^配置都 | ^主分支 | ^金额
		^生产 | ^线上 | ^正式环境 | ^测试环境 | ^预发 | ^开发环境 | ^本地开发 | ^测试库 | ^部署 | ^发布 | ^发版 | ^日志 | ^集成测试 | ^客户 | 目录是 | 目录下 | 目录里 | 表是 | 字段是 | 分支是 | 模块是`)

	lastingTruth = phrase.NewCues(`
		use | uses | using | run | runs | running on | deploy* | hosted | host | live | lives | stored | store | keep | kept | listens | requires | require | needs | depends on | support | supports | target | targets
		is…on | are…on | need | calls | we're on | we are on | is at | is in | are in | is behind | is written in | is built | is generated | are generated | is a | is an | is read-only | go through | goes through | is pinned | is called | talks to | is still on
		limit is | timeout is | port is | version is | is frozen | is deprecated | is off limits | expire after | expires after
		用的是 | 使用的是 | 用的 | 使用 | 是用 | 基于 | 部署在 | 跑在 | 运行在 | 放在 | 存在 | 位于 | 都在 | 托管在 | 依赖 | 只支持 | 不支持 | 要兼容 | 需要兼容 | 端口 | 我们的…是 | 地址是 | 版本是 | 库是 | 分支是 | 环境是 | 单位是 | 为单位
		走的是 | 走 | 通过…发布 | 通过…部署 | 是…生成的 | 只读 | 只能 | 没有外网 | 不能访问 | 没人维护 | 废弃 | 是…的代码 | 是…写的 | 是一个 | 是个 | 还是 | 机器是`)

	stackInUse = phrase.NewCues(`^we use | ^we now use | ^we're using | ^we are using | 我们用 | 我们使用 | 我们现在用 | 我们目前用 | ^我们不用 | ^项目用`)

	stackChanged = phrase.NewCues(`
		^we replaced | ^we've replaced | ^we have replaced | ^we switched | ^we've switched | ^we have switched | ^we migrated | ^we've migrated | ^we have migrated
		^we moved from | ^we've moved from | ^we moved off | ^we upgraded | ^we no longer use | ^we stopped using
		^我们…换成了 | ^我们…替换了 | ^我们…替换为了 | ^我们…改用了 | ^我们…切换到了 | ^我们…迁移到了 | ^我们…迁到了 | ^我们…升级到了 | ^我们不再用 | ^我们不再使用
		^我们把…换成…了$ | ^我们已经…换成 | ^我们已经…迁移到 | ^已经把…换成 | 已经换成…了$`)

	forThisTask = phrase.NewCues(`this | these | 吧$ | 一下 | 试试 | 这个 | 这次 | 来实现 | 来写 | 来改 | 帮我 | 的地方`)

	restriction = phrase.NewCues(`only | is called | read-only | generated | cents | is frozen | is deprecated | is off limits | 只 | 都要 | 必须 | 不支持 | 不能 | 没有外网 | 生成的 | 单位`)

	informing = phrase.NewCues(`
		^fyi | ^btw | ^by the way | ^note that | ^note$ | ^heads up | ^heads-up | ^for context | ^just so you know | ^keep in mind | ^be aware | ^for the record | ^important$
		^注意$ | ^注意一下 | ^顺便说一下 | ^顺便说一句 | ^顺便提一下 | ^顺带一提 | ^补充一下 | ^提醒一下 | ^提醒你一下 | ^说明一下 | ^背景$ | ^背景是 | ^跟你说一下 | ^跟你说下 | ^你要知道`)

	stating = phrase.NewCues(`
		is | are | isn't | aren't | has | have | use | uses | run | runs | live | lives | need | needs | require | requires | must | should | only | can't | cannot | doesn't | don't
		prefer | prefers | like | goes | go | deploy | deploys | listens | expects | returns | takes | expires | never | always | we | i | not to`)

	transient = phrase.NewCues(`
		right now | currently | at the moment | today | yesterday | tomorrow | this morning | just | is down | i'm | i'll | i will | i have | i haven't | i've | i *ed | a bit | too | messy | a mess | ugly
		刚才 | 刚刚 | 今天 | 昨天 | 明天 | 正在 | 暂时 | 待会 | 一会 | 我去 | 我要 | 我已经 | 太 | 有点 | 很乱 | 存在…问题`)

	wish = phrase.NewCues(`we need | i need | we want | i want | should be | needs to | would like | 想要 | 我想 | 我们想 | 希望 | 需要加 | 要加 | 需要一个 | 要做 | 需要做 | 需要实现 | 打算 | 准备 | 应该 | 我们来 | 我们先`)

	consequence = phrase.NewCues(`so we | otherwise | or else | or it | will fail | won't | 不然 | 否则 | 会报错 | 会失败`)
)
