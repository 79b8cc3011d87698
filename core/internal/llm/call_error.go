package llm

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/internal/clip"
)

// callError is a Fault with what the provider said about it. Its Error leaves that out.
type callError struct {
	fault         Fault
	message       string        // the provider's own words
	retryAfter    time.Duration // 0 if it named no time
	contextTokens int           // the size of the model's context, if the call revealed it
}

func (e callError) Error() string { return e.fault.Error() }
func (e callError) Unwrap() error { return e.fault }

// RetryAfter returns how long the provider asked its caller to wait, or 0.
func RetryAfter(err error) time.Duration {
	call, _ := errors.AsType[callError](err)
	return call.retryAfter
}

// ProviderMessage returns the provider's own words about a failure, without
// credentials. They may quote the question, so they must not be stored.
func ProviderMessage(err error) string {
	call, _ := errors.AsType[callError](err)
	const maxBytes = 500
	return clip.Line(redact.Text(call.message), maxBytes)
}

// withoutSecrets hides the values that a provider may have quoted back.
func withoutSecrets(message string, secrets ...string) string {
	const minLength = 8 // shorter values are flags and placeholders
	for _, secret := range secrets {
		if len(secret) >= minLength {
			message = strings.ReplaceAll(message, secret, "[REDACTED]")
		}
	}
	return message
}

// contextFault returns the error of a call whose context has ended.
func contextFault(ctx context.Context) error {
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return TimedOut
	}
	return ctx.Err()
}

// Services share no codes for these faults, and give them various statuses, so
// they are recognised by their wording.
var (
	noBalanceWordings = []string{
		"insufficient_quota", "insufficient_user_quota", "exceeded_current_quota", "insufficient balance", "insufficient_balance",
		"balance is insufficient", "insufficient credit", "balance is too low", "billing_hard_limit", "arrearage", "overdue",
		"recharge", "余额不足", "额度不足", "额度已用尽", "欠费",
	}
	tooLongWordings = []string{
		"context length", "context_length", "context size", "context window", "context limit", "too long", "too many tokens",
		"input length", "prompt length", "model token limit", "input token count", "max_model_len", "maximum model length",
		"max_seq_len", "max message tokens", "exceeds max length", "reduce the length", "超长", "过长", "上下文长度", "最大长度",
	}
)

// classify returns the fault for an error's HTTP status and text. The fault for a
// refused credential depends on the provider.
func classify(status int, text string, unauthorized Fault) Fault {
	text = strings.ToLower(text)
	mentions := func(wordings ...string) bool {
		return slices.ContainsFunc(wordings, func(wording string) bool { return strings.Contains(text, wording) })
	}
	switch {
	case status == http.StatusPaymentRequired || mentions(noBalanceWordings...):
		return NoBalance
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return unauthorized
	case status == http.StatusTooManyRequests: // before TooLong: a limit per minute also speaks of too many tokens
		return RateLimited
	case status == http.StatusRequestTimeout || status > http.StatusInternalServerError: // "took too long"
		return ServerError
	case status == http.StatusRequestEntityTooLarge || mentions(tooLongWordings...):
		return TooLong
	case status == http.StatusInternalServerError:
		return ServerError
	}
	return Rejected
}
