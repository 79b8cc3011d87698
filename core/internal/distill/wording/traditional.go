package wording

import "sync"

// The characters that occur in cues, in both scripts and the same order. A
// test checks them against OpenCC, which takes too long to load for a briefing.
const (
	traditionalCharacters = "" +
		"萬專丟兩嚴個箇臨為爲麼習亂於產從倉們優會體餘脩傾關內寫決況準齣則剛創刪別彆辦務動區韆昇單賣曆歷發髮變" +
		"祇隻號閤衕後嚮曏嗎聽啓啟賙週迴團糰處備復複覆頭牠實對導將佈帶幫幹並併庫應開異棄噹當彔錄憶誌懷態總慣戶" +
		"纔託釦執報擇掛換據數無舊時顯暫機來闆構樣檔歡畢氣沒註潔測潤漲滾點煩狀環現著碼確禍種筆簡係繫緊約級線終" +
		"經結給絕統繼續編網揹緻範薦慮補裝見規計認讓議記許論設訪証證訴譯試話該誤說請讀調謝敗賬費資賴較遷過運還" +
		"這進遠連選遺郵寀採裏裡鈕鎖錯閃問隊隨麪麵頁項順須鬚頓預題顏額飆驗"
	simplifiedCharacters = "" +
		"万专丢两严个个临为为么习乱于产从仓们优会体余修倾关内写决况准出则刚创删别别办务动区千升单卖历历发发变" +
		"只只号合同后向向吗听启启周周回团团处备复复复头它实对导将布带帮干并并库应开异弃当当录录忆志怀态总惯户" +
		"才托扣执报择挂换据数无旧时显暂机来板构样档欢毕气没注洁测润涨滚点烦状环现着码确祸种笔简系系紧约级线终" +
		"经结给绝统继续编网背致范荐虑补装见规计认让议记许论设访证证诉译试话该误说请读调谢败账费资赖较迁过运还" +
		"这进远连选遗邮采采里里钮锁错闪问队随面面页项顺须须顿预题颜额飙验"
)

var simplifiedForms = sync.OnceValue(func() map[rune]rune {
	forms, simplified := map[rune]rune{}, []rune(simplifiedCharacters)
	for i, r := range []rune(traditionalCharacters) {
		forms[r] = simplified[i]
	}
	return forms
})
