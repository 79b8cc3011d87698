package testkit

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Notes makes up developer notes and prompts in Chinese and English, the same ones
// for the same seed. A few words are in most notes, and most names in a few.
type Notes struct {
	random *rand.Rand
	names  *rand.Zipf
}

// NewNotes returns a source of notes.
func NewNotes(seed uint64) *Notes {
	random := rand.New(rand.NewPCG(seed, 0))
	return &Notes{random, rand.NewZipf(random, 1.1, 20, 50_000)}
}

// In a template, N is a name, T and 物 a thing, F and 障 a fault, R and 解 a remedy, and # a number.
var (
	noteTemplates = []string{
		"The T in N F under load. The cause was the T of N, so we R; p95 went from # ms to # ms.",
		"Decided to R for the T in N, because the T F whenever N handles more than # items.",
		"N.go:# F after the T upgrade. Fixed it when we R.",
		"Always R before touching N: its T F otherwise.",
		"N 的物出现障，原因是 N 的物没有配好。解之后，耗时从 # ms 降到 # ms。",
		"决定给 N 的物解，因为物在超过 # 条时会障。",
		"升级物后 N.ts:# 报障，最后靠解修好。",
		"改 N 之前先解，否则它的 T 会障。",
	}
	promptTemplates = []string{
		"why is it that the T in N F?", "can you check whether the T of N still F and then R",
		"N 的物为什么会障？", "帮我看看物障的问题，是不是要给 N 解", "add a test for N and update the docs",
	}
	fillers = map[rune][]string{
		'T': strings.Split("cache,scheduler,webhook,invoice export,rate limiter,session store,image resizer,audit log,search index,payment retry,"+
			"mail queue,feature flag,thumbnail worker,tax report,geocoder,websocket hub,CSV parser,token refresh,shard router,refund flow", ","),
		'F': strings.Split("timed out,deadlocked,leaked file handles,dropped events,returned stale rows,ran twice,overflowed,lost precision,"+
			"garbled emoji,hung at shutdown,skipped the last page,used the wrong time zone", ","),
		'R': strings.Split("add a covering index,batch the writes,pin the dependency,back off with jitter,stream the response,take an advisory lock,"+
			"raise the pool size,store cents as integers,drain the channel,normalise the input", ","),
		'物': strings.Fields("缓存 定时任务 回调 发票导出 限流器 会话存储 图片压缩 审计日志 搜索索引 支付重试 邮件队列 灰度开关 对账报表 库存扣减 消息推送 优惠券"),
		'障': strings.Fields("超时 死锁 句柄泄漏 丢消息 读到旧数据 重复执行 溢出 精度丢失 乱码 卡死 漏掉末页 时区错乱"),
		'解': strings.Fields("加联合索引 改成批量写入 锁定依赖版本 加指数退避 改成流式响应 加分布式锁 调大连接池 金额改用整数 做幂等校验 统一编码"),
	}
	nameParts = strings.Fields("get set load sync parse build send merge user order cart ledger quota tenant device route batch token " +
		"price stock coupon region vendor ticket shift parcel badge folio tariff")
)

// Note returns a memory of one to three sentences.
func (n *Notes) Note() string {
	sentences := make([]string, 1+n.random.IntN(3))
	for i := range sentences {
		sentences[i] = n.fill(noteTemplates)
	}
	return strings.Join(sentences, " ")
}

// Prompt returns a one-line prompt on the notes' subjects.
func (n *Notes) Prompt() string { return n.fill(promptTemplates) }

func (n *Notes) fill(templates []string) string {
	var text strings.Builder
	template := []rune(templates[n.random.IntN(len(templates))])
	for i, r := range template {
		inWord := r < 'Z' && i+1 < len(template) && template[i+1] >= 'a' && template[i+1] <= 'z'
		switch words := fillers[r]; {
		case r == 'N':
			text.WriteString(n.name())
		case r == '#':
			fmt.Fprint(&text, 1+n.random.IntN(900))
		case words != nil && !inWord:
			text.WriteString(words[n.random.IntN(len(words))])
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (n *Notes) name() string {
	var parts []string
	for number := int(n.names.Uint64()) + len(nameParts); number > 0; number /= len(nameParts) {
		parts = append(parts, nameParts[number%len(nameParts)])
	}
	return strings.Join(parts, "_")
}
