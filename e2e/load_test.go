package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"whybot/deploy/samples"
	"whybot/internal/testing/fakechat"
)

var burstSenderCount = flag.Int("burst.senders", 100, "the number of concurrent senders in BenchmarkBurst")

// BenchmarkBurst sends 1,000 pastes from 1,000 users over loopback. It also measures the latency of Slack's acknowledgements.
func BenchmarkBurst(b *testing.B) {
	const pasteCount = 1000
	senderCount := *burstSenderCount
	for name, open := range fakeServerFactories {
		b.Run(name, func(b *testing.B) {
			c, failures := startChatFixture(b, open(b)), slices.DeleteFunc(loadSamplePastes(b), func(p samples.Paste) bool { return p.Cause == "" })
			c.sendAndWait(message{Text: quotaError})
			var sentCount atomic.Int64
			var acks []time.Duration
			for b.Loop() {
				durations := make([]time.Duration, pasteCount)
				var group sync.WaitGroup
				for first := range senderCount {
					group.Go(func() {
						for i := first; i < pasteCount; i += senderCount {
							start := time.Now()
							c.SendMessage(message{Text: failures[i%len(failures)].Text, User: fakechat.User(fmt.Sprint(sentCount.Add(1)))})
							durations[i] = time.Since(start)
						}
					})
				}
				group.Wait()
				fakechat.WaitUntil(b, "every answer", func() bool { return len(c.ListPosts(fakechat.HelpChannel)) > int(sentCount.Load()) })
				acks = append(acks, durations...)
			}
			if slices.Sort(acks); name != "Mattermost" {
				b.ReportMetric(float64(acks[len(acks)*99/100].Milliseconds()), "ms/ack-p99")
			}
		})
	}
}

// BenchmarkUploads sends eight logs of 200 MB at once, and measures the bot's peak resident memory.
func BenchmarkUploads(b *testing.B) {
	const uploadCount = 8
	block := bytes.Repeat([]byte("step 120 of 9000: residual 1.5e-07, 4096 tokens/s\n"), 20_000)
	log := append(bytes.Repeat(block, 200), quotaError...)
	for name, content := range map[string][]byte{
		"Plain": log, "WithASecret": append([]byte("\x1b[1mDB_PASSWORD=hunter2\n"), log...),
		"Gzipped": append(gzipRepeated(block, 200), gzipRepeated([]byte(quotaError), 1)...), "ExceedsLimit": gzipRepeated(block, 2000),
	} {
		b.Run(name, func(b *testing.B) {
			c, sentCount, peak := startChatFixture(b, fakechat.NewMattermost(b)), 0, 0.0
			for b.Loop() {
				for range uploadCount {
					sentCount++
					c.SendMessage(message{Files: []fakechat.File{{Name: "log", Content: content}}, User: fakechat.User(fmt.Sprint(sentCount))})
				}
				fakechat.WaitUntil(b, "every answer", func() bool {
					peak = max(peak, c.readMetric("process_resident_memory_bytes"))
					return len(c.ListPosts(fakechat.HelpChannel)) == sentCount
				})
			}
			b.ReportMetric(peak/(1<<20), "MiB-peak")
		})
	}
}
