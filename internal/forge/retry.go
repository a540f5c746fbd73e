package forge

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries     = 3
	firstWait   = 250 * time.Millisecond // after a server error; it doubles each time
	longestWait = 90 * time.Second       // a rate limit that lasts longer is an error
	timeout     = 30 * time.Second       // of one attempt
)

func retrying() http.RoundTripper {
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = retries
	client.RetryWaitMin = firstWait
	client.CheckRetry = worthRetrying
	client.Backoff = backoff
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = timeout
	// Redirects go back through the bearer, which decides who gets the token.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client.ResponseLogHook = func(_ retryablehttp.Logger, response *http.Response) {
		// On seeing the last allowed call, go-github would fail the next one without waiting.
		if response.StatusCode < http.StatusBadRequest {
			response.Header.Del("X-Ratelimit-Reset")
		}
	}
	return &retryablehttp.RoundTripper{Client: client}
}

func worthRetrying(ctx context.Context, response *http.Response, err error) (bool, error) {
	if wait, limited := rateLimit(response); limited {
		return wait <= longestWait, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

func backoff(least, most time.Duration, attempt int, response *http.Response) time.Duration {
	if wait, limited := rateLimit(response); limited {
		return wait
	}
	return min(least<<attempt, most)
}

// rateLimit reports whether a response is a rate limit that says when it ends, and how long that is.
func rateLimit(response *http.Response) (wait time.Duration, limited bool) {
	if response == nil {
		return 0, false
	}
	if response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	reset, err := strconv.ParseInt(response.Header.Get("X-Ratelimit-Reset"), 10, 64)
	usedUp := err == nil && response.Header.Get("X-Ratelimit-Remaining") == "0"
	return max(time.Until(time.Unix(reset, 0)), firstWait), usedUp
}
