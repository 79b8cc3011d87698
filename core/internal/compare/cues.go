package compare

import (
	"strings"
	"sync"

	"jiyi/core/internal/phrase"
)

// forms are tried in order, so one with more parts comes first.
var forms = []form{
	{opening: cues(`replaced | replace | replacing | swapped out | swapped`), link: cues(`with`)},
	{opening: cues(`swapped out | swapped | dropped | ditched`), link: cues(`for | in favor of | in favour of`)},
	{opening: cues(`from`), link: cues(`to`), given: cues(`switched | switch | switching | moved | migrated | upgraded | downgraded | changed | bumped | raised | lowered | increased | reduced`)},
	{link: cues(`was replaced by | was replaced with | replaced by | replaced with | superseded by`)},
	{link: cues(`instead of | in place of | replaces | has replaced | replaced`), newFirst: true},
	{opening: cues(`从 | 由`), link: cues(`换成 | 换到 | 换为 | 切换到 | 切换成 | 切换为 | 切到 | 迁移到 | 迁移至 | 迁到 | 改成 | 改为 | 改用 | 改到 | 升级到 | 升级为 | 升到 | 降到 | 调到 | 调整为 | 调整到`)},
	{link: cues(`替换成 | 替换为 | 更换为 | 换成 | 换为`)},
	{link: cues(`被`), given: cues(`替换 | 代替 | 取代 | 替代`)},
	{link: cues(`替换掉 | 替换了 | 替换 | 代替 | 取代 | 替代`), newFirst: true},
	{opening: cues(`no longer use | no longer uses | no longer using | stopped using | stop using | moved off | moved away from | got rid of | dropped | ditched | 不再使用 | 不再用 | 弃用了 | 放弃了`)},
	{opening: cues(`don't use | do not use | doesn't use`), link: cues(`anymore$ | any more$`)},
	{opening: cues(`不用`), link: cues(`了$`)},
	{link: cues(`is no longer used$ | are no longer used$ | 已弃用$ | 已经弃用$ | 已经弃用了$ | 不再使用$ | 不用了$`)},
}

func cues(list string) *phrase.Cues { return new(phrase.NewCues(list)) }

var (
	// hedges make a claim less than the whole and present truth.
	hedges = phrase.NewCues(`
		? | might | may | maybe | could | should | would | if | unless | when | once | until | plan* | consider* | thinking | want to | going to | will | we'll | tried | try | trying
		todo | need to | needs to | propos* | suggest* | evaluat* | experiment* | temporar* | for now | revert* | rolled back | failed
		only | except | but | still | some | part* | most* | also | too | as well | alongside | support* | can
		？ | 吗 | 可能 | 也许 | 或许 | 考虑 | 打算 | 计划 | 准备 | 想 | 如果 | 要是 | 建议 | 试 | 暂时 | 临时 | 回滚 | 失败 | 下周 | 下个 | 明年 | 将来 | 以后再 | 需要 | 应该 | 可以
		只 | 仅 | 但 | 除了 | 仍 | 还在 | 还是 | 部分 | 也 | 同时 | 支持`)

	reasons = phrase.NewCues(`because | ^since | so that | due to | ^reason$ | ^why$ | 因为 | 由于 | ^原因 | ^理由`)

	purpose = phrase.NewCues(`for | as | 做 | 作为 | 来`)
)

// role is what a token does in its sentence.
type role int

const (
	content role = iota
	numeral
	negator
	link
	usage
	novelty
	preposition
	filler
	pause
	fullStop
	blank
)

// expressions lists the tokens that are not plain content, and the Chinese words
// that would be mistaken for one.
var expressions = sync.OnceValue(func() map[string]role {
	roles := map[string]role{}
	for r, list := range map[role]string{
		content: `用户 用例 应用 作用 调用 费用 引用 启用 禁用 停用 可用 重要 主要 需要 必要 级别 区别 分别 特别 识别 类别 别名 非常 未来 不同 无论 是否 存在 行为 认为 目的 在线`,
		numeral: `zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand once twice first second third
			零 二 两 三 四 五 六 七 八 九 十 百 千 万 半 ? ？`,
		negator: `not no never don't dont doesn't didn't isn't aren't won't can't cannot shouldn't mustn't without avoid no_longer
			不 不再 不能 别 勿 禁止 严禁 没 没有 无 非 未 避免`,
		link:  `is are be 是 为`,
		usage: `use uses using chose picked go_with going_with went_with runs_on run_on 用 用的是 使用 采用 选用 选择`,
		novelty: `now switched switch switching changed moved migrated upgraded bumped raised lowered increased reduced replaced
			现在 改成 改为 改用 改到 换成 换用 切换到 迁移到 升级到 调整为 调到 替换 代替 取代 替代`,
		preposition: `to of in on at for with as and 在 和 做 作为 来`,
		filler: `a an the this that it its it's i we we're we've our us you let's lets do does has have been must always please just
			decided remember from_now_on going_forward make_sure prefer project repo codebase everywhere completely entirely already recently today yesterday last_week last_month
			我们 咱们 我 你 的 了 都 要 请 就 把 将 吧 啊 这个 项目 已经 已 决定 记住 记得 以后 今后 从现在开始 从现在起 一律 统一 总是 始终 永远 必须 一定 全部 全面 彻底 今天 昨天 上周 上个月 最近 目前`,
	} {
		for expression := range strings.FieldsSeq(list) {
			roles[strings.ReplaceAll(expression, "_", " ")] = r
		}
	}
	return roles
})

// expressionAt returns the longest expression that a text starts with, of at
// least a number of bytes. One in capitals, such as IT or US, is a name.
func expressionAt(text string, shortest int) (string, role, bool) {
	const longest = 15
	roles := expressions()
	for end := min(len(text), longest); end >= shortest; end-- {
		token := text[:end]
		if r, found := roles[strings.ToLower(token)]; found && (end == shortest || phrase.IsChinese(token) || wordEnd(text[end:]) == 0) {
			return token, r, r == negator || token == "I" || strings.ToUpper(token) != token || strings.ToLower(token) == token
		}
	}
	return "", content, false
}
