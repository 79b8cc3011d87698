package llm

import (
	"slices"

	"jiyi/internal/i18n"
)

// Fault is why a call gave no answer. It holds nothing that the other side said,
// since that may quote the key or the conversation, and so it may be stored.
type Fault string

// The faults of a call. Their values are stored, and appear in JSON.
const (
	Offline         Fault = "offline"
	BadCertificate  Fault = "bad_certificate"
	TimedOut        Fault = "timed_out"
	RateLimited     Fault = "rate_limited"
	NoBalance       Fault = "no_balance"
	ServerError     Fault = "broken"
	Malformed       Fault = "malformed"
	TooLong         Fault = "too_long" // the question: it was refused, or silently truncated
	OutputLimit     Fault = "output_limit"
	Rejected        Fault = "rejected"
	ThinkingOn      Fault = "thinking_on"
	NoLogin         Fault = "no_login"
	BadKey          Fault = "bad_key"
	ExposedKey      Fault = "exposed_key"
	BadEnvFile      Fault = "bad_env_file"
	NoClient        Fault = "no_client"
	OldClient       Fault = "old_client"
	NoCodex         Fault = "no_codex"
	NoCodexLogin    Fault = "no_codex_login"
	CodexFailed     Fault = "codex_failed"
	OtherProvider   Fault = "other_provider"
	NotConfigured   Fault = "not_set_up"
	OtherEndpoint   Fault = "other_endpoint"
	DailyCapReached Fault = "capped"
	StoreFailed     Fault = "unstored"
	CaptureOff      Fault = "capture_off"
)

func (f Fault) Error() string { return f.Cause(i18n.English) }

// Temporary reports whether the same call may succeed later, with nothing fixed.
func (f Fault) Temporary() bool {
	return slices.Contains([]Fault{Offline, TimedOut, RateLimited, NoBalance, ServerError, Malformed, DailyCapReached, StoreFailed}, f)
}

// AffectsAllCalls reports whether any other question would meet the fault too.
func (f Fault) AffectsAllCalls() bool {
	return slices.Contains([]Fault{
		Offline, BadCertificate, RateLimited, NoBalance, ThinkingOn, NoLogin, BadKey, ExposedKey,
		BadEnvFile, NoClient, OldClient, NoCodex, NoCodexLogin, CodexFailed, NotConfigured, DailyCapReached,
	}, f)
}

// Problem says what happened, and what the user can do.
func (f Fault) Problem(lang i18n.Lang) string { return f.Cause(lang) + " " + f.Remedy(lang) }

// Cause says what happened.
func (f Fault) Cause(lang i18n.Lang) string {
	cause, _ := f.explain(lang)
	return cause
}

// Remedy says what the user can do.
func (f Fault) Remedy(lang i18n.Lang) string {
	_, remedy := f.explain(lang)
	return remedy
}

func (f Fault) explain(lang i18n.Lang) (cause, remedy string) {
	switch f {
	case Offline:
		return lang.T("The model's endpoint cannot be reached."), lang.T("Check the address and the network, or start the model's server.")
	case BadCertificate:
		return lang.T("The endpoint's TLS certificate is not trusted."),
			lang.T("Add its CA to the system's store. For claude, you can instead set NODE_EXTRA_CA_CERTS and run `jiyi init`.")
	case TimedOut:
		return lang.T("The model did not answer in time."), lang.T("If this persists, set distill.model to a faster one.")
	case RateLimited:
		return lang.T("The account has reached its rate or usage limit."), lang.T("jiyi resumes by itself when the limit is reset.")
	case NoBalance:
		return lang.T("The account's balance or quota is used up."), lang.T("Add credit to the account, or choose another model.")
	case Malformed:
		return lang.T("The model did not answer in the form that was asked for."), lang.T("If this persists, set distill.model to a more capable one.")
	case TooLong:
		return lang.T("Even one exchange is too long for the model."),
			lang.T("Give the model a context of 16,384 tokens or more. For Ollama, start it with OLLAMA_CONTEXT_LENGTH=16384.")
	case OutputLimit:
		return lang.T("The model's answer was cut off at its output limit."),
			lang.T("Raise max_tokens or turn reasoning off in distill.extra_body, or choose another model. A local model may need a longer context.")
	case Rejected:
		return lang.T("The endpoint refused the request."),
			lang.T("Check distill.model and distill.base_url. `jiyi distill --test` shows the endpoint's own message.")
	case ThinkingOn:
		return lang.T("This model answers only with thinking turned off."), lang.T("Run `jiyi config set distill.extra_body '{\"enable_thinking\":false}'`.")
	case NoLogin:
		return lang.T("Claude Code is not logged in, or its key was refused."), lang.T("Run `claude` and log in. If the key is set in your shell, run `jiyi init` there.")
	case BadKey:
		return lang.T("The API key is missing or was refused."), lang.T("Put it in the file api-key in the data folder, or in JIYI_API_KEY.")
	case ExposedKey:
		return lang.T("The file api-key in the data folder is not private, or cannot be read."), lang.T("Run `chmod 600` on it.")
	case BadEnvFile:
		return lang.T("The file claude-env.json in the data folder cannot be read."), lang.T("Run `jiyi init --copy-env` to write it again.")
	case NoClient:
		return lang.T("`claude` is not on the server's PATH."), lang.T("Install Claude Code, then run `jiyi stop`.")
	case OldClient:
		return lang.T("This Claude Code is too old to be run without tools and hooks."), lang.T("Run `claude update`.")
	case NoCodex:
		return lang.T("`codex` is not on the server's PATH."), lang.T("Install Codex CLI, then run `jiyi stop`.")
	case NoCodexLogin:
		return lang.T("Codex CLI is not logged in, or its key was refused."), lang.T("Run `codex login`. If the key is set only in your shell, use the openai distiller.")
	case CodexFailed:
		return lang.T("Codex CLI could not be run without tools and hooks."), lang.T("`jiyi distill --test` shows its own message. Fix its config.toml, or upgrade Codex CLI and jiyi.")
	case OtherProvider:
		return lang.T("Nothing was sent, because Codex CLI used one provider for this work and jiyi's calls go to another."), lang.T("Set model_provider in its config.toml to the one that you work with.")
	case NotConfigured:
		return lang.T("The openai distiller has no address or no model."), lang.T("Set distill.base_url and distill.model.")
	case OtherEndpoint:
		return lang.T("Nothing was sent, because Claude Code used one endpoint for this work and jiyi's calls go to another."),
			lang.T("To send jiyi's calls there too, type `! jiyi init --copy-env` in a session that uses it.")
	case CaptureOff:
		return lang.T("Capture is off for this project, so nothing of it is sent to the model."), lang.T("Turn it on with `jiyi projects set --capture`.")
	case StoreFailed:
		return lang.T("The model's answer could not be stored."), lang.T("If this persists, see the server's log.")
	case DailyCapReached:
		return lang.T("Today's calls to the model are used up."), lang.T("Wait until tomorrow, or raise distill.daily_calls.")
	}
	return lang.T("The model's service failed or is overloaded."), lang.T("If this persists, check the service.")
}
