package server

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"whybot/bot/doctor"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

// connectedAdapter is the adapter of the test bot's platform. Only Name and IsReady may be called.
type connectedAdapter struct{ ChatAdapter }

func (connectedAdapter) Name() string  { return testbot.PlatformName }
func (connectedAdapter) IsReady() bool { return true }

func TestProbesAndDoctorFailWhenBotCannotAnswer(t *testing.T) {
	for name, test := range map[string]struct {
		injectFault                  func(*testing.T, *testbot.Bot)
		expectedReason, doctorReason string
	}{
		"damaged page": {damagePastePage, "the store is damaged", "restore a backup"},
		"closed store": {
			func(t *testing.T, b *testbot.Bot) { assertNoError(t, b.Core.DB.Close()) }, "does not accept writes", "closed",
		},
		"no worker":        {leaveTaskUnprocessed, "queue is stalled", "no worker"},
		"every post fails": {failEveryPost, "queue is stalled", "no post has succeeded"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				b, mux := testbot.NewWithoutClusters(t), http.NewServeMux()
				registerProbes(t.Context(), mux, b.Core, []ChatAdapter{connectedAdapter{}})
				expectProbe := func(path string, expectedStatus int, substring string) {
					t.Helper()
					response := httptest.NewRecorder()
					mux.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
					if expect.Contains(t, response.Body.String(), substring); response.Code != expectedStatus {
						t.Errorf("%s: status %d, expected %d", path, response.Code, expectedStatus)
					}
				}
				b.Ask(testbot.Message{Text: testbot.QuotaError})
				expectProbe("/readyz", http.StatusOK, "ok")
				expectProbe("/metrics", http.StatusOK, "whybot_ready 1")

				time.Sleep(time.Minute)
				test.injectFault(t, b)
				time.Sleep(2 * time.Minute)
				expectProbe("/readyz", http.StatusServiceUnavailable, test.expectedReason)
				expectProbe("/metrics", http.StatusOK, "whybot_ready 0")
				expectProbe("/healthz", http.StatusOK, "ok")
				expect.Contains(t, listDoctorFailures(t, b), test.doctorReason)
			})
		})
	}
}

func listDoctorFailures(t *testing.T, b *testbot.Bot) (messages string) {
	for _, result := range append(doctor.CheckStore(t.Context(), b.Core, 0), doctor.CheckQueue(t.Context(), b.Core, testbot.PlatformName)) {
		if result.Remediation != "" && !result.IsWarning {
			messages += result.Message + "\n"
		}
	}
	return messages
}

func damagePastePage(t *testing.T, b *testbot.Bot) {
	const pageSize = 4096
	content, err := os.ReadFile(b.StorePath)
	assertNoError(t, err)
	start := bytes.Index(content, []byte(testbot.QuotaError)) / pageSize * pageSize
	clear(content[start : start+pageSize])
	assertNoError(t, os.WriteFile(b.StorePath, content, 0o600))
}

func leaveTaskUnprocessed(_ *testing.T, b *testbot.Bot) {
	b.EnqueueMessage(testbot.Message{Text: testbot.QuotaError})
	time.Sleep(6 * time.Minute)
}

func failEveryPost(_ *testing.T, b *testbot.Bot) {
	b.Client.InjectFaults(func(testbot.Call) error { return errors.New("invalid token") })
	for range 3 {
		b.SendMessage(testbot.Message{Text: testbot.QuotaError})
	}
	time.Sleep(6 * time.Minute)
	b.ProcessQueue()
}

func TestCachedCheckSharesRunsAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errDiskFull := errors.New("disk full")
		results, runCount := []error{nil, errDiskFull, nil}, 0
		check := &cachedCheck{log: slog.New(slog.DiscardHandler), idleFactor: 10, run: func(context.Context) error {
			time.Sleep(4 * time.Second)
			runCount++
			return results[runCount-1]
		}}
		for i, step := range []struct {
			delay            time.Duration
			expectedFinished bool
			expectedErr      error
		}{
			{0, false, nil}, {0, true, nil}, // the second call joins the first run
			{40 * time.Second, true, nil}, // cached for idleFactor times its duration
			{2 * time.Second, false, nil}, {0, true, errDiskFull},
			{2 * time.Second, false, errDiskFull}, {0, true, nil}, // a failure is cached only for minCheckInterval
		} {
			time.Sleep(step.delay)
			ctx, cancel := context.WithTimeout(t.Context(), readinessTimeout)
			isFinished, err := check.awaitResult(t.Context(), ctx.Done())
			if cancel(); isFinished != step.expectedFinished || !errors.Is(err, step.expectedErr) {
				t.Errorf("step %d: %t, %v; expected %t, %v", i, isFinished, err, step.expectedFinished, step.expectedErr)
			}
		}
	})
}
