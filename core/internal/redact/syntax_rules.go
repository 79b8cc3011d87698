package redact

import "strings"

// Parts of patterns. A pattern's first group that is not empty is the credential.
const (
	bareWord = `[!#-&(-,.-_a-~][!#-&(-_a-~]*`
	argument = `(?:'([^'\n]+)'|"([^"\n]+)"|(` + bareWord + `))`
	flags    = `(?:[ \t](?:[^\n|;&]|\\\r?\n)*?)?[ \t]`
	header   = `\\?["']?[ \t]*[:=,][ \t]*\\?["']?`

	literal     = `b?(?:'([^'\n]+)'|\\"([^"\n]+)\\"|"([^"\n]+)")`
	anyArgument = `\s*[^,()\n]{1,100},\s*(?:password\s*[=:]\s*)?`

	// readsPassword matches a command that reads a password from standard input.
	readsPassword = `(?:sudo(?: -\w+)* (?:-[a-z]*S[a-z]*|--stdin)\b|su\b|kinit\b|cryptsetup\b|` +
		`[^\n|;&]*(?:passwd --stdin|--pass(?:word|phrase)-(?:stdin|fd[ =]0)|--with-token))`
)

// urlRules find credentials in URLs, connection strings and headers.
var urlRules = []syntaxRule{
	{keywords: "://", required: "@", pattern: lazyRegexp(`^://[\w.%+@~-]*:(\d+|\d*[!#-&(-.:-~][!#-&(-.0-~]*|[A-Za-z][\w+=]*/[\w+/=]*)@[\w\[$]`)},
	{keywords: "://", required: "@", pattern: lazyRegexp(`^://([A-Za-z0-9_-]{20,})(?::x-oauth-basic)?@\w`)},
	{keywords: "@tcp( @unix(", lookBack: 100, pattern: lazyRegexp(`\w:([!#-&(-~]+)@(?:tcp|unix)\($`)},
	{keywords: "jdbc:oracle:", pattern: lazyRegexp(`^(?i)jdbc:oracle:\w+:\w+/([!#-&(-?A-~]+)@`)},
	{keywords: "/hook/ /webhook", pattern: lazyRegexp(`^/(?:hook/([a-f0-9-]{36})|webhook/send\?key=([\w-]{20,})|webhooks/\d+/([\w-]{30,}))`)},
	{keywords: "/with/key/ /hooks/catch/ /webhookb2/", pattern: lazyRegexp(`^/(?:with/key|hooks/catch|webhookb2)/([\w@/-]{12,})`)},
	{keywords: "telegram.org/bot", pattern: lazyRegexp(`^telegram\.org/bot(\d+:[\w-]{30,})`)},
	{keywords: "ftqq.com/", pattern: lazyRegexp(`^ftqq\.com/(\w{16,})\.send`)},
	{
		keywords: "?key= &key= ;key= ?ak= &ak= sendkey= ?code= &code= ?sign= &sign= ?sig= &sig= signature= ?auth= &auth= ticket=",
		pattern:  lazyRegexp(`^[^=]+=([\w%+/.~-]{12,}[\w%]=*)`), accept: isQueryCredential,
	},
	{keywords: "authorization", pattern: lazyRegexp(`^(?i)authorization` + header + `(?:bearer|basic|token|apikey|bot)[ \t]+([\w.~+/=|:-]*[\d=][\w.~+/=|:-]*|[\w.~+/-]{12,})`)},
	{keywords: "cookie", pattern: lazyRegexp(`^(?i)cookie\\?["']?:[ \t]*\\?["']?([\w.-]+=[\w%.+/=:|~-]{6,}(?:; ?[\w.-]+=[\w%.+/=:|~-]*)*)`)},
}

// commandRules find passwords that are given to a program as an argument or on standard input.
var commandRules = []syntaxRule{
	{keywords: "curl", required: "-", pattern: lazyRegexp(`^curl` + flags + `(?:-[a-zA-Z]*[uU]|--(?:proxy-)?user)[ =]?["']?[\w.@+-]*:([!#-&(-_a-~]+)`)},
	{keywords: "http xh", required: " -a", pattern: lazyRegexp(`^(?:https?|xh)` + flags + `(?:-a|--auth)[ =]["']?[\w.@+-]+:([!#-&(-_a-~]+)`)},
	{keywords: "mysql mariadb", required: "-p", pattern: lazyRegexp(`^(?:mysql|mariadb)[a-z-]*` + flags + `-p` + argument)},
	{keywords: "sshpass mongo login", required: "-p", lookBack: 7, pattern: lazyRegexp(`^.{0,7}?(?:sshpass|mongo(?:sh|dump|restore|export|import)|(?:docker|podman|az|oc) login)` + flags + `-p ?` + argument)},
	{keywords: "cqlsh cypher-shell beeline", required: "-p", pattern: lazyRegexp(`^[a-z-]+` + flags + `-p ` + argument)},
	{keywords: "sqlcmd osql isql bcp mosquitto_ ipmitool zip", required: " -P", pattern: lazyRegexp(`^\w+` + flags + `-P ?` + argument)}, //nolint:misspell // the MQTT broker is spelled so
	{keywords: "7z unrar", required: " -p", pattern: lazyRegexp(`^(?:7z[az]?|unrar)` + flags + `-p` + argument)},
	{keywords: "plink pscp putty", required: "-pw", pattern: lazyRegexp(`^[\w.]+` + flags + `-pw ` + argument)},
	{keywords: "ldap", required: "-w", pattern: lazyRegexp(`^ldap[a-z]+` + flags + `-w ?` + argument)},
	{keywords: "redis-cli", required: "-a", pattern: lazyRegexp(`^redis-cli` + flags + `-a ` + argument)},
	{keywords: "smbclient rpcclient lftp", pattern: lazyRegexp(`^\w+` + flags + `-[uU] ?["']?[\w.@/\\-]+[%,]([!#-&(-_a-~]+)`)},
	{keywords: "storepass keypass", pattern: lazyRegexp(`^(?:store|key)pass ` + argument)},
	{keywords: "-pass", required: "pass:", pattern: lazyRegexp(`^-pass(?:in|out|word)? ["']?pass:([!#-&(-_a-~]+)`)},
	{keywords: "htpasswd", pattern: lazyRegexp(`^htpasswd (?:-\w+ )*?(?:-\w*(?:n\w*b|b\w*n)\w* (?:-\w+ )*|-\w*b\w* (?:-\w+ )*\S+ )\S+ ` + argument)},
	{keywords: "rabbitmqctl", pattern: lazyRegexp(`^rabbitmqctl (?:add_user|change_password|authenticate_user) \S+ ` + argument)},
	{keywords: "-securestring", required: "-AsPlainText", pattern: lazyRegexp(`^(?i)-securestring (?:-String |-AsPlainText |-Force )*` + literal)},
	{
		keywords: "sqlplus sqlldr expdp impdp rman disql",
		pattern:  lazyRegexp(`^(?i)\w+(?:[ \t]+(?:-\w+|target))*[ \t]+(?:userid=)?["']?[\w$#]+/(?:\\?"([^"\\\n]+)\\?"|([!#-&(-?A-_a-~]+))(?:@|["']?[ \t]+(?:as sys|\w+=|@)|["']?[ \t]*(?:$|[\r\n\x60]))`),
	},
	{keywords: "conn", required: "@", pattern: lazyRegexp(`^(?i)(?:conn|connect) [\w$#]+/([!#-&(-.0-?A-_a-~]+)@[A-Za-z_/]`)},
	{keywords: "echo printf", required: "|", pattern: lazyRegexp(`^(?:echo(?: -[ne]+)?|printf(?: ["']?%s(?:\\n)?["']?)?) ` + argument + ` ?\| ?(?:sudo )??` + readsPassword)},
	{keywords: "echo printf", required: "chpasswd", pattern: lazyRegexp(`^(?:echo(?: -[ne]+)?|printf) ["']?[\w.-]+:([^'"\n|]*[^'"\s|])["']? ?\| ?(?:sudo )?chpasswd`)},
	{keywords: "sudo stdin", required: "<<<", pattern: lazyRegexp(`^(?:stdin|` + readsPassword + `)[^\n|;&]*<<< ?` + argument)},
	{keywords: "identified", pattern: lazyRegexp(`^(?i)identified (?:with \w+ )?by (?:'([^'\n]+)'|"([^"\n]+)"|(\w*\d\w*)\b)`)},
}

// codeRules find passwords that are literal arguments of a call.
var codeRules = []syntaxRule{
	{keywords: "auth", pattern: lazyRegexp(`^auth["']?\s*[=:]\s*[(\[]` + anyArgument + literal + `\s*[)\]]`), accept: isLiteralPassword},
	{keywords: "auth", pattern: lazyRegexp(`^auth["']?\s*[=:]\s*["'][\w.@+-]+:([^"'\s/]+)["']`), accept: isLiteralPassword},
	{
		keywords: "auth( credential( credentials( login( authenticate( authentication(",
		pattern:  lazyRegexp(`^\w+\(` + anyArgument + literal + `\s*\)`), accept: isLiteralPassword,
	},
	{keywords: "plainauth( getconnection(", pattern: lazyRegexp(`^\w+\(` + anyArgument + anyArgument + literal), accept: isLiteralPassword},
	{keywords: "password( secret( apikey(", pattern: lazyRegexp(`^\w+\(\s*` + literal + `\s*\)`), accept: func(value string) bool { return isPassword(value, false) }},
	{
		keywords: "define( setenv( setproperty( put(",
		pattern:  lazyRegexp(`^\w+\(\s*["'][\w.-]*(?i:password|passwd|pwd|secret|token|api_?key|secret_?key)["'],\s*` + literal), accept: isLiteralPassword,
	},
}

// isQueryCredential tells a key in a URL's query from the name of a file or a record.
func isQueryCredential(value string) bool {
	return isToken(value, false) && !isMadeOfWords(value) && !isReference(value, true)
}

// isLiteralPassword rules out the words that stand for a password in examples.
func isLiteralPassword(value string) bool {
	return len(value) >= minValueBytes && !strings.EqualFold(value, "pass") && isPassword(value, true) && !isReference(value, true)
}
