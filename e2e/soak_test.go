package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"whybot/internal/testing/fakechat"
	"whybot/internal/testing/pgtest"
)

var soakEventCount = flag.Int("soak.events", 300, "the number of events in each soak test")

// soakTest generates mixed traffic, and records the expected answers.
type soakTest struct {
	platform fakechat.FakeServer
	mutex    sync.Mutex
	// expected holds a substring of the only answer in each thread, by thread id.
	expected   map[string]string
	eventCount atomic.Int64
}

// runScenario performs one user's actions in a thread. n selects the user and the scenario.
func (s *soakTest) runScenario(n int) {
	user, p := fakechat.User(fmt.Sprint("user", n)), s.platform
	send := func(m message) string { m.User = user; s.eventCount.Add(1); return p.SendMessage(m) }
	thread, expected := "", ""
	switch n % 8 {
	case 0:
		thread, expected = send(message{Text: quotaError}), quotaAnswer
		p.Redeliver(thread)
		s.eventCount.Add(1)
	case 1:
		thread, expected = send(message{Text: quotaError}), importAnswer
		p.EditMessage(thread, importError)
		s.eventCount.Add(1)
	case 2:
		thread = send(message{Text: "It broke."})
		p.DeleteMessage(send(message{Text: quotaError, Thread: thread}))
		s.eventCount.Add(1)
	case 3:
		thread, expected = send(message{Text: oomError}), "7G"
		send(message{Text: oomScript, Thread: thread})
	case 4:
		thread, expected = send(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}}), quotaAnswer
	case 5:
		thread, expected = send(message{Text: "node cpu042", MentionsBot: true}), "ib0"
	default:
		send(message{Text: "See you at the seminar."})
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if expected != "" {
		s.expected[thread] = expected
	}
}

// sendTraffic runs scenarios until targetCount events have been sent. It fails 5% of the bot's requests, and calls disrupt halfway.
func (s *soakTest) sendTraffic(seed uint64, scenarioCount *atomic.Int64, targetCount int, disrupt func()) {
	var mutex sync.Mutex
	rng := rand.New(rand.NewPCG(seed, 0))
	s.platform.InjectFaults(func(path string) fakechat.Fault {
		mutex.Lock()
		defer mutex.Unlock()
		switch roll := rng.IntN(4000); {
		case roll < 100:
			return fakechat.Unavailable
		case roll < 200 && !strings.HasSuffix(path, "socket"):
			return fakechat.ResponseLost
		case roll < 204:
			return fakechat.RateLimited
		default:
			return fakechat.NoFault
		}
	})
	midpoint := (s.eventCount.Load() + int64(targetCount)) / 2
	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() {
			for s.eventCount.Load() < int64(targetCount) {
				s.runScenario(int(scenarioCount.Add(1)))
			}
		})
	}
	for s.eventCount.Load() < midpoint {
		time.Sleep(time.Millisecond)
	}
	disrupt()
	senders.Wait()
}

func (s *soakTest) verifyAnswers(t *testing.T) {
	t.Helper()
	actual := map[string][]string{}
	for _, p := range s.platform.ListPosts(fakechat.HelpChannel) {
		if actual[p.Thread] = append(actual[p.Thread], p.Text); s.expected[p.Thread] == "" {
			t.Errorf("%s has an answer: %s", p.Thread, p.Text)
		}
	}
	for thread, expected := range s.expected {
		if len(actual[thread]) != 1 || !strings.Contains(actual[thread][0], expected) {
			t.Errorf("%s should have one answer with %q, but has %q", thread, expected, actual[thread])
		}
	}
}

// runSoakRounds sends traffic in rounds. The first rounds each have one of disruptions. The later rounds only drop the sockets, and
// must not increase the goroutine count or the heap.
func runSoakRounds(t *testing.T, c *chatFixture, platform fakechat.FakeServer, disruptions ...func()) {
	t.Helper()
	const maxRoundSize = 1000
	s, scenarioCount := &soakTest{platform: platform, expected: map[string]string{}}, new(atomic.Int64)
	roundCount := max(len(disruptions), *soakEventCount/maxRoundSize)
	var goroutines, heap []float64
	for round := range roundCount {
		disrupt := func() { platform.DropSockets(round%2 == 0) }
		if round < len(disruptions) {
			disrupt = disruptions[round]
		}
		s.sendTraffic(uint64(round), scenarioCount, *soakEventCount*(round+1)/roundCount, disrupt)
		platform.InjectFaults(func(string) fakechat.Fault { return fakechat.NoFault })
		fakechat.WaitUntil(t, "the bot to be ready", func() bool { return httpGet(t, c.address, "/readyz") == "ok\n" })
		c.waitUntilIdleAs(fakechat.User(fmt.Sprint("sentinel", round)))
		goroutines, heap = append(goroutines, c.readMetric("go_goroutines")), append(heap, c.readMetric("go_memstats_next_gc_bytes"))
	}
	s.verifyAnswers(t)
	if steadyRoundCount := roundCount - len(disruptions); steadyRoundCount >= 6 {
		for name, values := range map[string][]float64{"goroutines": goroutines, "heap goal": heap} {
			early, late := slices.Max(values[len(disruptions):len(disruptions)+steadyRoundCount/3]),
				slices.Min(values[roundCount-steadyRoundCount/3:])
			if t.Logf("%s: %.0f", name, values); late > 1.1*early {
				t.Errorf("%s grew from %.0f to %.0f", name, early, late)
			}
		}
	}
	t.Logf("%d events, %d answers", s.eventCount.Load(), len(s.expected))
}

func TestSoakLosesAndDuplicatesNoAnswer(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		runSoakRounds(t, c, platform,
			func() { platform.DropSockets(true) },
			func() { c.kill(); c.startServer() },
		)
	})
}

func TestSoakWithReplicas(t *testing.T) {
	t.Parallel()
	for name, open := range fakeServerFactories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			postgres, platform := pgtest.Start(t), open(t)
			c := startChatFixture(t, platform, "WHYBOT_DB="+postgres.CreateDatabase(t))
			other := c.startReadyServer()
			c.SetBotAddresses(c.address, other.address)

			c.runCommand(widgetRule, "rules", "put", "-")
			for range 2 { // one request for each replica
				expectContains(t, c.runSlashCommand("/whybot diagnose "+unknownError), "askew")
			}
			runSoakRounds(t, c, platform,
				postgres.Restart,
				func() { other.kill(); c.SetBotAddresses(c.address) },
			)
		})
	}
}
