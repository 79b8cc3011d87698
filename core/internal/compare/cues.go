package compare

import (
	"strings"
	"sync"

	"jiyi/core/internal/phrase"
)

// patterns are tried in order, so one with more parts comes first.
var patterns = []pattern{
	{opening: cues(`replac* | swapped out | swapped`), separator: cues(`with`)},
	{opening: cues(`swapped out | swapped | dropped | ditched`), separator: cues(`for | in favor of | in favour of`)},
	{opening: cues(`from`), separator: cues(`to | back to`), needsChangeVerb: true},
	{opening: cues(`to`), separator: cues(`from`), needsChangeVerb: true, newFirst: true},
	{opening: cues(`chose | picked | prefer`), separator: cues(`over`), newFirst: true},
	{separator: cues(`was replaced by | was replaced with | replaced by | replaced with | superseded by`)},
	{separator: cues(`instead of | in place of | rather than | replaces | replaced | 而不是`), newFirst: true},
	{opening: cues(`从 | 由`), separator: cues(strings.Join(chineseChangeVerbs(), "|"))},
	{separator: cues(`替换成 | 替换为 | 更换为 | 换成 | 换为`)},
	{opening: cues(`把 | 将`), separator: cues(`改成 | 改为`), ambiguous: true},
	{separator: cues(`被`), needsChangeVerb: true},
	{separator: cues(`替换掉 | 替换 | 代替 | 取代 | 替代`), newFirst: true},
	{opening: cues(`no longer us* | stop* using | moved off | moved away from | got rid of | dropped | ditched | 不再使用 | 不再用 | 弃用了 | 放弃了`)},
	{opening: cues(`don't use | do not use | doesn't use | 不用`), separator: cues(`anymore$ | any more$ | 了$`)},
	{separator: cues(`is no longer used$ | are no longer used$ | 弃用$ | 弃用了$ | 不再使用$ | 不用了$`)},
}

func cues(list string) *phrase.Cues { return new(phrase.NewCues(list)) }

// chineseChangeVerbs returns each verb of change with each complement, such as 改成 and 换回.
func chineseChangeVerbs() []string {
	verbs := []string{"用回", "回滚到"}
	for verb := range strings.FieldsSeq(`改 换 切 切换 迁 迁移 升 升级 降 调 调整 退`) {
		for complement := range strings.FieldsSeq(`成 为 到 至 回`) {
			verbs = append(verbs, verb+complement)
		}
	}
	return append(verbs, "改用", "换用")
}

var (
	// conditions make their own clause and the later ones tentative.
	conditions = phrase.NewCues(`if | unless | when | once | until | 如果 | 要是`)

	// hedges make a clause less than the whole and present truth.
	hedges = phrase.NewCues(`
		? | might | may | maybe | could | should | would | can | plan* | consider* | thinking | want to | tried | try | trying
		todo | need to | needs to | propos* | suggest* | evaluat* | experiment* | temporar* | for now | revert* | rolled back | failed
		only | except | but | still | some | part* | most* | also | too | as well | alongside | support*
		？ | 吗 | 可能 | 也许 | 或许 | 考虑 | 打算 | 计划 | 准备 | 想 | 建议 | 试试 | 尝试 | 试用 | 暂时 | 临时 | 回滚 | 失败 | 下周 | 下个 | 明年 | 将来 | 以后再
		需要 | 应该 | 可以 | 只 | 仅 | 但 | 除了 | 仍 | 还在 | 部分 | 也 | 同时 | 支持`)

	reasons      = phrase.NewCues(`because | ^since | so that | due to | 因为 | 由于 | ^reason$ | ^why$ | ^原因 | ^理由`)
	reasonLabels = phrase.NewCues(`^reason$ | ^why$ | ^原因 | ^理由`)

	// rankings say which of two things comes first.
	rankings = phrase.NewCues(`before | after | then | over | 再 | 前 | 后`)

	purposes = phrase.NewCues(`for | as | 做 | 作为 | 来`)
)

// role is what a token does in its sentence.
type role int

const (
	content role = iota
	numeral
	negator
	copula
	useVerb
	changeVerb
	now
	target // "to"
	preposition
	filler
	pause
	fullStop
	blank
)

// expressions lists the tokens that are not plain content, and the Chinese words
// that would be mistaken for one. An underscore stands for a space.
var expressions = sync.OnceValue(func() map[string]role {
	roles := map[string]role{}
	for r, list := range map[role]string{
		content: `用户 用例 应用 作用 调用 费用 引用 启用 禁用 停用 可用 重要 主要 需要 必要 级别 区别 分别 特别 识别 类别 别名 非常 未来 不同 无论 是否 存在 行为 认为 目的 在线`,
		numeral: `zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand once twice first second third
			零 二 两 三 四 五 六 七 八 九 十 百 千 万 半 ? ？`,
		negator: `not no never don't dont doesn't didn't isn't aren't won't can't cannot shouldn't mustn't without avoid no_longer
			不 不再 不能 别 勿 禁止 严禁 没 没有 无 非 未 避免`,
		copula:  `is are be 是 为`,
		useVerb: `use uses using chose picked go_with going_with went_with runs_on run_on 用 用的是 使用 采用 选用 选择`,
		now:     `now 现在`,
		changeVerb: `switched switch switching changed moved moving migrated upgraded downgraded bumped raised lowered increased reduced replaced
			go_back going_back went_back reverted_to rolled_back_to 替换 代替 取代 替代 ` + strings.Join(chineseChangeVerbs(), " "),
		target:      `to back_to`,
		preposition: `of in on at for with as and 在 和 做 作为 来`,
		filler: `a an the this that it its it's i we we're we've we'll will our us you let's lets do does has have been must always please just
			decided remember from_now_on going_forward make_sure prefer project repo codebase everywhere completely entirely already recently today yesterday last_week last_month
			我们 咱们 我 你 的 了 都 要 请 就 把 将 吧 啊 还是 这个 项目 已经 已 决定 记住 记得 以后 今后 从现在开始 从现在起 一律 统一 总是 始终 永远 必须 一定 全部 全面 彻底 今天 昨天 上周 上个月 最近 目前`,
	} {
		for expression := range strings.FieldsSeq(list) {
			roles[strings.ReplaceAll(expression, "_", " ")] = r
		}
	}
	return roles
})
