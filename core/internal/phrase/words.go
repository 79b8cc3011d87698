package phrase

// interjectionList holds words that open a sentence and add nothing to it.
const interjectionList = `
	ok | okay | alright | all right$ | right$ | well$ | so | and | but | also | oh | hey | hmm | btw | by the way | actually
	yes | yeah | yep | no$ | nope | great$ | cool$ | good$ | nice$ | perfect$ | thanks | thank you | fine$ | sure$ | wait$ | fyi
	one more thing | going back$ | anyway | please | pls | just so you know | for the record | heads up | heads-up | for context
	note that | note$ | keep in mind that | keep in mind | be aware that
	hi$ | hello$ | 你好 | 好的 | 好吧 | 好$ | 行吧 | 行$ | 嗯 | 哦 | 噢 | 对了 | 对$ | 是的$ | 不对$ | 不是$ | 不$ | 不错$ | 很好$ | 可以$ | 谢谢 | 算了$ | 等等$
	那么 | 那$ | 另外 | 还有$ | 还有一点$ | 还有就是 | 而且 | 不过 | 但是 | 所以 | 然后 | 顺便说一下 | 顺便说一句 | 顺便提一下 | 顺带一提 | 顺便$
	补充一下 | 提醒一下 | 提醒你一下 | 说明一下 | 跟你说一下 | 跟你说下 | 注意一下 | 注意$ | 背景$
`

var interjections = NewCues(interjectionList).parsed

// leadIns may stand before a cue that has to start its clause.
var leadIns = NewCues(interjectionList + `
	just | then | no | well | right | great | fine | sure
	那 | 好 | 请 | 你 | 麻烦 | 就 | 也 | 但 | 还有 | 顺便 | 记得 | 注意 | 千万
`).parsed

// adverbs may stand between a cue's word and the one whose ending it gives.
var adverbs = NewCues(`also | just | now | then | already | successfully`).parsed

// fillers say how a thing is meant, not what it is, and are not terms.
var fillers = NewCues(`
	from now on | going forward | in the future | in future | next time | every time | make sure | go with | going with | went with
	a | an | the | this | that | these | those | it | it's | its | i | i'm | i've | i'll | i'd | we | we're | we've | we'll | you | me | my | our | us
	let's | lets | is | are | was | were | be | been | am | do | does | did | have | has | had | will | would | should | must | can | could
	to | of | in | on | at | for | with | by | as | and | or | but | so | than | then | also | just | please | ok | okay | yes | now | here | there
	always | use | uses | using | used | want | prefer | like | decided | decide | decision | chose | remember | because | since | again | ever | all | any
	从现在开始 | 从现在起 | 从今天起 | 从今以后 | 以后 | 今后 | 往后 | 下次 | 每次 | 总是 | 始终 | 永远 | 一律 | 一定 | 统一 | 必须 | 记得 | 记住 | 千万 | 决定 | 确定
	我们 | 咱们 | 这个 | 那个 | 这样 | 那样 | 这么 | 因为 | 所以 | 使用 | 采用 | 一下 | 已经 | 现在 | 好的 | 可以
	我 | 你 | 的 | 了 | 是 | 都 | 要 | 用 | 请 | 就 | 也 | 还 | 再 | 在 | 把 | 给 | 和 | 而 | 吧 | 啊 | 呀 | 哦 | 呢 | 吗 | 嗯 | 这 | 那 | 止
`).parsed

// reversers turn the next term into its opposite, or mark it as the one that was
// left behind, so that "A, not B" and "B, not A" do not have the same terms.
var reversers = NewCues(`
	not | no | never | don't | dont | doesn't | didn't | isn't | aren't | won't | can't | cannot | shouldn't | without | avoid | stop
	instead | rather | over | from | before | drop | dropping
	不 | 别 | 勿 | 禁 | 严禁 | 没 | 无 | 非 | 从 | 避免 | 代替 | 替代 | 取代 | 放弃
`).parsed
