package phrase

var (
	// lasting says that something holds from now on.
	lasting = NewCues(`
		from now on | going forward | ^in future | ^in the future | all future | ^next time you | ^whenever you | ^every time you | ^always | ^never | don't ever | you to ever | ^ever$
		you always | to always | to never | we always | we never | i always use | must always | should never | ^i prefer | ^i'd rather | ^i don't like | everywhere$
		^以后 | ^今后 | ^往后 | ^下次 | 项目以后 | 以后都用 | 以后都加 | 以后都要跑 | 从现在开始 | 从现在起 | 一律 | 始终 | 永远 | 每次…前都 | 每次改…都 | 别再 | ^不要再 | 不要每次
		说过多少次 | 我更喜欢 | 我不喜欢 | 希望你以后 | 所有…都必须 | 所有…都用 | 规范是 | 总是先`)

	// notLasting has a word of lasting, and puts something off, reports it or tells of the past.
	notLasting = NewCues(`^以后再 | ^下次再 | 说以后 | ^always the | ^never mind | ^never seen | ^never got | the first one | the second one`)

	// doubtful keeps a sentence from being taken at its word.
	doubtful = NewCues(`maybe | might | perhaps | probably | possibly | likely | seems | not sure | i guess | 可能 | 也许 | 或许 | 大概 | 不确定 | 怀疑 | 好像 | 似乎 | 估计`)

	temporary = NewCues(`for now | this time | just this once | today | temporarily | 先别 | 先不 | 暂时 | 这次 | 本次 | 今天 | 临时`)
)

// IsLasting reports whether a sentence says how things are to be done from now on.
func (p Phrase) IsLasting() bool {
	return p.Has(lasting) && !p.Has(notLasting) && !p.IsQuestion() && !p.IsDoubtful() && !p.IsTemporary()
}

// IsDoubtful reports whether a sentence is a guess.
func (p Phrase) IsDoubtful() bool { return p.Has(doubtful) }

// IsTemporary reports whether a sentence is meant for the moment only.
func (p Phrase) IsTemporary() bool { return p.Has(temporary) }
