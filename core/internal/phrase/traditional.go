package phrase

import "sync"

// The characters that occur in cues, in both scripts and the same order. A
// test checks them against OpenCC, which takes too long to load for a briefing.
const (
	traditionalCharacters = "" +
		"萬專丟兩嚴個箇臨為爲麼習亂瞭於產從倉們優會體餘脩傾關內寫決況準齣擊則剛創刪別彆辦務動區韆昇單賣曆歷發" +
		"髮變祇隻號閤衕後嚮曏嗎聽啓啟賙週迴團糰塊處備復複覆頭牠實對導將佈帶幫幹並併庫應廢開異棄彈噹當彔錄憶誌" +
		"懷態總慣戶纔託釦執拋護報擇掛換據數無舊時顯暫機來闆構樣檔歡畢氣沒洩註潔測潤漲滾點煩狀環現著碼確禍種筆" +
		"簡係繫緊約級線終紹經結給絕統繼續維編網揹緻範薦慮術補錶裝見規計認討讓議記講許論設訪証證訴譯試話該誤說請" +
		"讀調謝敗賬費資賴轉較遷過運還這進遠連適選遺郵寀採釋裏裡鈕鎖錯閃問隊隨麪麵頁項順須鬚頓預題顏額飆驗覺"
	simplifiedCharacters = "" +
		"万专丢两严个个临为为么习乱了于产从仓们优会体余修倾关内写决况准出击则刚创删别别办务动区千升单卖历历发" +
		"发变只只号合同后向向吗听启启周周回团团块处备复复复头它实对导将布带帮干并并库应废开异弃弹当当录录忆志" +
		"怀态总惯户才托扣执抛护报择挂换据数无旧时显暂机来板构样档欢毕气没泄注洁测润涨滚点烦状环现着码确祸种笔" +
		"简系系紧约级线终绍经结给绝统继续维编网背致范荐虑术补表装见规计认讨让议记讲许论设访证证诉译试话该误说请" +
		"读调谢败账费资赖转较迁过运还这进远连适选遗邮采采释里里钮锁错闪问队随面面页项顺须须顿预题颜额飙验觉"
)

var simplifiedForms = sync.OnceValue(func() map[rune]rune {
	forms, simplified := map[rune]rune{}, []rune(simplifiedCharacters)
	for i, r := range []rune(traditionalCharacters) {
		forms[r] = simplified[i]
	}
	return forms
})
