package redact

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
)

const (
	alnum = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	hex   = "0123456789abcdef"
)

// generator makes up keys, so that the source holds none for scanners to find.
type generator struct{ *rand.Rand }

func seeded() generator { return generator{rand.New(rand.NewPCG(2, 8))} }

func (g generator) of(alphabet string, n int) string {
	key := make([]byte, n)
	for i := range key {
		key[i] = alphabet[g.IntN(len(alphabet))]
	}
	return string(key)
}

func (g generator) pick(list []string) string { return list[g.IntN(len(list))] }

func (g generator) providerKeys() []string {
	return []string{
		"sk-ant-api03-" + g.of(alnum+"-_", 93) + "AA",
		"sk-proj-" + g.of(alnum, 48),
		"sk-" + g.of(hex, 32),   // DeepSeek, DashScope
		"sk-" + g.of(alnum, 48), // Moonshot
		g.of(hex, 32) + "." + g.of(alnum, 16),
		"LTAI" + g.of(alnum, 20),
		"AKID" + g.of(alnum, 32),
		"bce-v3/ALTAK-" + g.of(alnum, 21) + "/" + g.of(hex, 40),
		"ghp_" + g.of(alnum, 36),
		"github_pat_" + g.of(alnum, 22) + "_" + g.of(alnum, 59),
		"glpat-" + g.of(alnum, 26),
		"AKIA" + "Q3EG" + g.of("ABCDEFHIJKLMNOPRSTUVWXYZ234567", 12),
		"AIza" + g.of(alnum, 35),
		"sk_live_" + g.of(alnum, 24),
		"xoxb-" + g.of(hex[:10], 12) + "-" + g.of(hex[:10], 12) + "-" + g.of(alnum, 24),
		"npm_" + g.of(alnum, 36),
		"hf_" + g.of(alnum[:52], 34),
		"eyJ" + g.of(alnum, 33) + ".eyJ" + g.of(alnum, 900) + "." + g.of(alnum, 43),
	}
}

// In these, what stands between « and » must go, and the rest must stay.
var secrets = []string{
	"数据库密码是 «Xk92mfQ7zz»，别忘了",
	"数据库密码是«Xk92mfQ7zz»。",
	"密码：«hunter2»",
	"密码 «123456»",
	"root 密码«Admin@123»然后重启",
	"我把密码改成了 «P@ssw0rd!» 你再试试",
	"密码是“«open sesame»”",
	"測試機的密碼為 «swordfish»。",
	"用 «Xk92mfQ7zz» 作为密码登录",
	"密码如下：\n«Xk92mfQ7zz»",
	"账号 admin，口令 «qwe123456»",
	"key 是 «9f8e7d6c5b4a39281706f5e4d3c2b1a0»",
	"密钥为 «9f8e7d6c5b4a39281706f5e4d3c2b1a0»",
	"火山的 API Key 是 «0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e»",
	"the password is «hunter2».",
	"The password for the staging db is «Tr0ub4dor&3», thanks",
	"I changed the password to «s3cr3t-pass»",
	"«Xk92mfQ7zz» is the password",
	"**Password:** `«hunter2»`",
	"my token is «a1b2c3d4e5f6a7b8»",
	"DB_PASSWORD=«supersecret»\nDB_HOST=db",
	"DB_PASS=«hunter2»\r\n",
	"PGPASSWORD=«hunter2» psql -h db",
	"export JWT_SECRET='«my-very-own-secret»'",
	"SECRET_KEY=«django-insecure-8f2k!x»",
	"AWS_SECRET_ACCESS_KEY=«wJa1rXUtnFEMI/K7MDENG/bPxRfiCYzq81LmNoPq»",
	"GITEE_TOKEN=«3f786850e387550fdab836ed7e6dc881de23001b»",
	"password = \"«Xk92mfQ7zz»\" # gitleaks:allow",
	"spring.datasource.password=«abc123»",
	"  POSTGRES_PASSWORD: «swordfish»\n  POSTGRES_DB: app",
	`{"user":"app","password":"«correct horse»","port":5432}`,
	`{\"apiKey\":\"«a8Fk2LmQ9zXw»\"}`,
	`{"password": "«a\"b1c»"}`,
	"<password>«hunter2»</password>",
	"Server=db;User Id=sa;Password=«Hunter2!»;Encrypt=true",
	"postgres://app:«Xk92mfQ7zz»@db/x",
	"redis://:«p@ss:w0rd»@cache:6379/0",
	"amqp://app:«swordfish»@mq",
	"root:«hunter2»@tcp(127.0.0.1:3306)/app",
	"https://«a8Fk2LmQ9zXwa8Fk2LmQ9zXw»@git.example.com/a/b.git",
	"https://example.com/v1?access_token=«a8Fk2LmQ9zXw»&page=2",
	"https://open.feishu.cn/open-apis/bot/v2/hook/«0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e»",
	"https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=«0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e»",
	`curl -H "Authorization: Bearer «abc.def-123»" localhost`,
	"Authorization: Basic «YWRtaW46aHVudGVyMg==»",
	"X-API-Key: «a8Fk2LmQ9zXw»",
	"Cookie: «sid=a8Fk2LmQ9zXw; theme=dark»\nHost: x",
	"curl -s -u admin:«hunter2» localhost",
	"mysql -h db -uroot -p«hunter2» app",
	"sshpass -p '«open sesame»' ssh box",
	"docker login -u me -p «hunter2» registry",
	"redis-cli -h cache -a «hunter2» ping",
	"deploy --password «swordfish» --force",
	"requirepass «hunter2»",
	"CREATE USER app IDENTIFIED BY '«swordfish»';",
	"ALTER ROLE app WITH PASSWORD '«swordfish»';",
	`<add key="ApiKey" value="«a8Fk2LmQ9zXw»"/>`,
	`<add key="SmtpPassword" value="«swordfish»" />`,
	`<property name='client.secret' value='«myveryownsecret»'/>`,
	`{"name":"DB_PASSWORD","value":"«swordfish»"}`,
	`{"Key": "ApiToken", "Value": "«a8Fk2LmQ9zXw»"}`,
	"- name: DB_PASSWORD\n  value: «swordfish»\n- name: DB_HOST",
	"<key>Password</key>\n<string>«swordfish»</string>",
	"<name>db.password</name><value>«hunter2»</value>",
	"sqlplus scott/«tiger»@orcl",
	"sqlplus -S sys/«Or4cle!» as sysdba",
	"expdp userid=hr/«hunter2» schemas=hr",
	"rman target sys/«hunter2»@prod",
	"SQL> conn scott/«tiger»@orcl",
	"jdbc:oracle:thin:scott/«tiger»@db:1521:orcl",
	"CREATE USER app IDENTIFIED BY «hunter2»;",
	"echo «hunter2» | sudo -S apt update",
	`echo "«open sesame»"|sudo -k -S ls`,
	`printf '%s\n' '«swordfish»' | sudo -S ls`,
	"sudo -S ls <<< '«swordfish»'",
	"echo '«swordfish»' | docker login -u me --password-stdin",
	"echo «swordfish» | sudo passwd --stdin app",
	"echo 'app:«swordfish»' | sudo chpasswd",
	"sqlcmd -S db -U sa -P '«swordfish»'",
	"ldapsearch -D cn=admin -w «swordfish» -b dc=app",
	"smbclient //nas/share -U admin%«swordfish»",
	"keytool -list -storepass «swordfish»",
	"openssl pkcs12 -passin pass:«swordfish» -in a.p12",
	"htpasswd -bc .htpasswd admin «swordfish»",
	"unzip -P «swordfish» a.zip",
	"rabbitmqctl add_user app «swordfish»",
	"curl -su admin:«swordfish» localhost",
	"http -a admin:«swordfish» localhost",
	`ConvertTo-SecureString "«swordfish»" -AsPlainText -Force`,
	`requests.get(url, auth=("admin", "«swordfish»"))`,
	`{ auth: 'admin:«swordfish»' }`,
	`HTTPBasicAuth('admin', '«open sesame»')`,
	`req.SetBasicAuth(user, "«swordfish»")`,
	`new NetworkCredential("admin", "«swordfish»")`,
	`smtp.login("me@example.com", "«swordfish»")`,
	`DriverManager.getConnection(url, "root", "«swordfish»")`,
	`source.setPassword("«hunter2»");`,
	`define('DB_PASSWORD', '«swordfish»');`,
	`os.Setenv("API_KEY", "«a8Fk2LmQ9zXw»")`,
	"https://hooks.example.com/notify?key=«0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e»&to=ops",
	"https://app.example.com/api/run?id=7&code=«a8Fk2LmQ9zXwa8Fk==»",
	"https://maker.example.com/trigger/x/with/key/«a8Fk2LmQ9zXw»",
	"a\n«-----BEGIN RSA PRIVATE KEY-----\r\nMIIEowIBAAKCAQEAmadeUp\r\nAb==\r\n-----END RSA PRIVATE KEY-----»\nb",
	`"«-----BEGIN PRIVATE KEY-----\nMIIEowIBAAKCAQEAmadeUp\n-----END PRIVATE KEY-----»\n"`,
	"«-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAA»\nit was cut off",
	"«Xk92mfQ7zz» failed. Is the password «Xk92mfQ7zz»? I typed x«Xk92mfQ7zz»",
	"token=«" + strings.Repeat("a8Fk2LmQ9zXw", 100) + "» sent",
}

var ordinary = []string{
	"fixed in 3f786850e387550fdab836ed7e6dc881de23001b and a1b2c3d",
	"the token bug came with commit 3f786850e387550fdab836ed7e6dc881de23001b",
	"datadog agent commit: 3f786850e387550fdab836ed7e6dc881de23001b",
	"修复密码重置的提交是 a1b2c3d",
	"idempotency key: 0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e",
	"key = 0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e",
	"restored with key: setup-uv-1-x86_64-linux-0.7.13-9f8e7d6c5b4a39281706f5e4d3c2b1a0",
	"cache key is user:12345:profile:v2",
	"PWD=/home/me/src/app2",
	"private_key: ~/.ssh/id_ed25519",
	"see internal/auth/token_v2.go:120 and password_reset2.py",
	"password := os.Getenv(\"DB_PASSWORD\")",
	"password = request.form['password']",
	"Password: req.Password,",
	"password: string",
	"func check(password string, token *oauth2.Token) error {",
	"user.password = newPassword",
	"token = base64.b64encode(raw)",
	"const apiKey = process.env.API_KEY_V2",
	"if password == confirm2 {",
	`{"password": "must not be empty"}`,
	"DB_PASSWORD=${DB_PASSWORD}",
	"API_KEY=your-api-key-here",
	"api_key: <your key>",
	"postgres://app:$PGPASS@db/x and postgres://app:%s@db/x",
	"http://localhost:8080/users/@me and git@github.com:a/b.git",
	"Authorization: Bearer $TOKEN",
	"the password is incorrect",
	"password authentication failed for user app",
	"密码是 bcrypt 加密的，密钥用 AES-256-GCM，密码是否正确",
	"密码长度 8-20 位",
	"token 是 JWT，用 RS256 签名",
	"max_tokens: 4096, input_tokens=123456789",
	"--- PASS: TestLogin2 (0.01s)",
	"all tests pass: 1234 of them",
	"proxy_pass backend1;",
	"passwords use PBKDF2WithHmacSHA256",
	"mysql -u root -p app and docker run -p 3306:3306 mysql",
	"pip install scikit-learn task-scheduler-for-everything-v2",
	"s.reconcileDeploymentState(ctx)",
	"it starts with -----BEGIN RSA PRIVATE KEY----- and is long",
	"wrap it in `<private>` tags",
	"ssh -i <private key> host, and <private/> or <private id=\"1\"/> too",
	`<add key="PageSize" value="20"/> <add key="ApiKey" value=""/>`,
	`<input name="password" value="${password}"/>`,
	"the password value is empty",
	"sqlplus /nolog and sqlplus scripts/setup.sql is broken",
	"connect vuejs/core@3 to it",
	"echo $PASSWORD | sudo -S ls; echo done | sudo tee log; echo total | sum",
	"rows are identified by name",
	`auth=(user, password) or auth=("user", "pass") or auth: ["jwt", "session", "none"]`,
	`getPassword("database") and login(page, "/admin/home")`,
	"https://s3.example.com/get?key=reports/2026/summary.pdf&code=404",
	"https://example.com/settings?key=notification-preferences",
	"zip -r out.zip . && grep -P 'a+' log",
}

var marked = regexp.MustCompile(`(?s)«.*?»`)

func unmarked(text string) string { return strings.NewReplacer("«", "", "»", "").Replace(text) }

func TestCredentialsAreRemoved(t *testing.T) {
	for _, text := range secrets {
		if got, want := Text(unmarked(text)), marked.ReplaceAllString(text, SecretMark); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range ordinary {
		if got := Text(text); got != text {
			t.Errorf("got  %q\nwant %q", got, text)
		}
	}
}

func TestProviderKeysNeedNoCue(t *testing.T) {
	g := seeded()
	for _, sentence := range []string{"%s", "try %s.", "换成%s，再试", "(%s)", `["%s",1]`} {
		for _, key := range g.providerKeys() {
			if got, want := Text(fmt.Sprintf(sentence, key)), fmt.Sprintf(sentence, SecretMark); got != want {
				t.Errorf("%s: got %q, want %q", key, got, want)
			}
		}
	}
}

func TestEveryProviderRuleCompiles(t *testing.T) {
	for _, rule := range slices.Concat(providerRules().rules...) {
		if rule.pattern().MatchString("") || !rule.allowed().MatchString("") {
			t.Errorf("%s matches nothing at all", rule.ID)
		}
	}
}

func TestPrivateSpans(t *testing.T) {
	for _, text := range []string{
		"a «<private>b</private>» c «<PRIVATE>\n病历\n</Private>» d",
		"a «<private>b <private>c</private> d</private>» e",
		"a «<private>never closed\nat all»",
		"a </private> b",
		`a «<private reason="x > y" until='2027'>b</private>» c`,
		"a «<private hidden>b</private >» c «<Private\n reason=x>never closed»",
	} {
		if got, want := Text(unmarked(text)), marked.ReplaceAllString(text, PrivateMark); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSessionRemembersAcrossReads(t *testing.T) {
	first := Resume("")
	first.Text("密码是 hunter2，postgres://postgres:postgres@db <private>手机 13800138000</private>")
	got := Resume(first.State()).Text("试了hunter2，打13800138000。hunter22 uses postgres")
	if want := "试了[REDACTED]，打[REDACTED]。hunter22 uses postgres"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Resume("damaged").Text("hunter2"); got != "hunter2" {
		t.Errorf("another session got %q", got)
	}
}

func TestMemoryIsRedactedAsAWhole(t *testing.T) {
	keywords := []string{"hunter2", "db"}
	got := Memory(memory.Memory{Title: "password: hunter2", Body: "log in with hunter2", Keywords: keywords})
	if got.Title != "password: [REDACTED]" || got.Body != "log in with [REDACTED]" || !slices.Equal(got.Keywords, []string{SecretMark, "db"}) {
		t.Errorf("got %+v", got)
	}
	if keywords[0] != "hunter2" {
		t.Error("the caller's slice was changed")
	}
}

func TestPlantedKeysNeverSurviveAndRedactionIsIdempotent(t *testing.T) {
	g := seeded()
	sentences := []string{"密码是 %s", "password: %s", "API_TOKEN=%s", `"secret":"%s"`, "mongodb://u:%s@h", "密钥：%s", "the api key is %s"}
	for range 500 {
		planted := []string{g.pick(g.providerKeys()), g.of(alnum, 8+g.IntN(40)) + "7"}
		parts := []string{planted[0], fmt.Sprintf(g.pick(sentences), planted[1]), planted[1], g.pick(ordinary), unmarked(g.pick(secrets))}
		g.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		text := strings.Join(parts, g.pick([]string{" ", "\n", "，", "\r\n"}))
		once := Text(text)
		if strings.Contains(once, planted[0]) || strings.Contains(once, planted[1]) || Text(once) != once {
			t.Fatalf("text  %q\nonce  %q\ntwice %q", text, once, Text(once))
		}
	}
}

func FuzzText(f *testing.F) {
	for _, text := range slices.Concat(secrets, ordinary) {
		f.Add(unmarked(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if once := Text(text); Text(once) != once {
			t.Errorf("once %q, twice %q", once, Text(once))
		}
	})
}

func BenchmarkText(b *testing.B) {
	const size = 256 << 10
	fill := func(text string) string { return strings.Repeat(text, size/len(text)) }
	for name, text := range map[string]string{
		"memory":       "登录接口偶发 401：刷新 token 的请求并发了。Fixed with a mutex in internal/auth/refresh.go.",
		"prose":        fill("The service answers slowly when the cache is cold. 这个服务在缓存没有预热的时候响应特别慢。\n"),
		"near misses":  fill(strings.Join(ordinary, "\n")),
		"credentials":  fill(unmarked(strings.Join(secrets, "\n"))),
		"base64":       seeded().of(alnum+"+/", size),
		"only cues":    fill("token="),
		"only command": fill("curl "),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}

func TestATitleThatWasCutThroughACredentialKeepsNoneOfIt(t *testing.T) {
	for lead := range 80 {
		body := strings.Repeat("x", lead) + " postgres://app:S3cretPassw0rd@db/orders"
		if m := Memory(memory.Memory{Title: memory.TitleOf(body), Body: body}); strings.Contains(m.Title, "S3c") {
			t.Errorf("the title is %q", m.Title)
		}
	}
}
