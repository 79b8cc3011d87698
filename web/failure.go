package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/i18n"
)

// handleError answers with an api.Failure, and logs what the user cannot act on.
func handleError(err error, c echo.Context, log *slog.Logger) {
	if status, _ := failureOf(c.Request().Context(), err); status == http.StatusInternalServerError && !errors.Is(err, context.Canceled) {
		log.Error("request failed", "route", c.Path(), "error", err)
	}
	if !c.Response().Committed {
		writeFailure(c.Response(), c.Request(), err)
	}
}

func writeFailure(w http.ResponseWriter, r *http.Request, err error) {
	status, failure := failureOf(r.Context(), err)
	w.Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(failure) // the client has gone
}

// failureOf returns an error's status, and its message in the request's language.
func failureOf(ctx context.Context, err error) (int, api.Failure) {
	if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		code := memory.Invalid
		if refusal.Code == http.StatusNotFound {
			code = memory.NotFound
		}
		return refusal.Code, api.Failure{Code: code, Message: fmt.Sprint(refusal.Message)}
	}
	if cause := context.Cause(ctx); memory.CodeOf(cause) == memory.Conflict {
		err = cause // the request was interrupted, and err is a mere symptom
	}
	lang := i18n.Of(ctx)
	failure := api.Failure{Code: memory.CodeOf(err), Message: lang.Error(err)}
	switch failure.Code {
	case memory.NotFound:
		return http.StatusNotFound, failure
	case memory.Invalid:
		return http.StatusBadRequest, failure
	case memory.Conflict:
		return http.StatusConflict, failure
	case memory.Unavailable:
		return http.StatusServiceUnavailable, failure
	default:
		failure.Message = lang.T("That failed: %s. `jiyi doctor` may name the remedy.", failure.Message)
		return http.StatusInternalServerError, failure
	}
}
