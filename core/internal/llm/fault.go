package llm

import (
	"net/http"

	"jiyi/internal/i18n"
)

// Fault is why a call gave no answer. It holds nothing that the other side said,
// since that may quote the key or the conversation, and so it may be stored.
type Fault string

// The faults of a call.
const (
	Offline         Fault = "offline"
	TimedOut        Fault = "timed_out"
	RateLimited     Fault = "rate_limited"
	ServerError     Fault = "broken"
	Malformed       Fault = "malformed"
	TooLong         Fault = "too_long"
	Rejected        Fault = "rejected"
	NoLogin         Fault = "no_login"
	BadKey          Fault = "bad_key"
	ExposedKey      Fault = "exposed_key"
	NoClient        Fault = "no_client"
	OldClient       Fault = "old_client"
	NotConfigured   Fault = "not_set_up"
	DailyCapReached Fault = "capped"
	StoreFailed     Fault = "unstored"
)

func (f Fault) Error() string { return f.Cause(i18n.English) }

// Temporary reports whether the same call may succeed later, with nothing mended.
func (f Fault) Temporary() bool {
	return f == Offline || f == TimedOut || f == RateLimited || f == ServerError || f == Malformed || f == DailyCapReached || f == StoreFailed
}

// Unbilled reports whether the call never reached a model.
func (f Fault) Unbilled() bool {
	return f == Offline || f == NoLogin || f == ExposedKey || f == NoClient || f == OldClient || f == NotConfigured || f == DailyCapReached
}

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
		return lang.T("The model's endpoint cannot be reached."), lang.T("Check the network, or start the model's server.")
	case TimedOut:
		return lang.T("The model did not answer in time."), lang.T("If this goes on, set distill.model to a faster one.")
	case RateLimited:
		return lang.T("The account has reached its rate or usage limit."), lang.T("Wait for the limit to be reset.")
	case Malformed:
		return lang.T("The model did not answer in the form that was asked for."), lang.T("If this goes on, set distill.model to a more capable one.")
	case TooLong:
		return lang.T("Even one exchange is too long for the model."), lang.T("Give the model a longer context.")
	case Rejected:
		return lang.T("The endpoint refused the request."), lang.T("Check distill.model, distill.base_url and the account's balance.")
	case NoLogin:
		return lang.T("Claude Code is not logged in, or its key was refused."), lang.T("Run `claude` and log in, or put the key in the env block of its settings.json.")
	case BadKey:
		return lang.T("The API key is missing or was refused."), lang.T("Put it in the file api-key in the data folder, or in JIYI_API_KEY.")
	case ExposedKey:
		return lang.T("The file api-key in the data folder is not private, or cannot be read."), lang.T("Run `chmod 600` on it.")
	case NoClient:
		return lang.T("`claude` is not on the server's PATH."), lang.T("Install Claude Code, then run `jiyi stop`.")
	case OldClient:
		return lang.T("This Claude Code is too old to be run without tools and hooks."), lang.T("Run `claude update`.")
	case NotConfigured:
		return lang.T("The openai distiller has no address or no model."), lang.T("Set distill.base_url and distill.model.")
	case StoreFailed:
		return lang.T("The model's answer could not be stored."), lang.T("If this goes on, see the server's log.")
	case DailyCapReached:
		return lang.T("Today's calls to the model are used up."), lang.T("Wait until tomorrow, or raise distill.daily_calls.")
	}
	return lang.T("The model's service failed or is overloaded."), lang.T("If this goes on, check the service.")
}

// faultOfStatus sorts an HTTP status of failure. Who refused the caller decides
// what unauthorized stands for.
func faultOfStatus(status int, unauthorized Fault) Fault {
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return unauthorized
	case status == http.StatusTooManyRequests:
		return RateLimited
	case status == http.StatusRequestEntityTooLarge:
		return TooLong
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return ServerError
	}
	return Rejected
}
