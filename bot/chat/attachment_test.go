package chat_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

var pngFile = testbot.File{Name: "screen.png", MediaType: "image/png", Content: []byte(testbot.PNGHeader)}

func TestAttachmentFormats(t *testing.T) {
	filler := strings.Repeat("step 12 residual 1.5e-07\n", 40_000)
	log := filler + "a line from the middle\n" + filler + testbot.OOMError + "\n" + filler
	compressedLog := testbot.GzipRepeated([]byte(log), 1)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(testbot.QuotaError + "\r\n"))
	coreDump := testbot.File{Name: "core.4212", Content: []byte("\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00" + testbot.QuotaError)}
	b := testbot.New(t)
	logAndScript := b.Ask(message{Files: []testbot.File{
		pngFile,
		{Name: "slurm-4211.out.gz", Content: compressedLog},
		{Name: "job.sh", Content: []byte(testbot.StripCodeFence(testbot.OOMScript))},
	}})
	expect.Contains(t, logAndScript.Text, "oom_kill", "7G")

	logOnly := b.Ask(message{Files: []testbot.File{{Name: "slurm-4211.out", Content: []byte(log)}}})
	b.SendMessage(message{Text: testbot.OOMScript, Thread: logOnly.Thread})
	b.ExpectPost(testbot.HelpChannel, logOnly.Thread, "oom_kill", "7G")
	expect.NotContains(t, testbot.ReadStoreFiles(t, b.StorePath), "from the middle")

	windows := b.Ask(message{Files: []testbot.File{{Name: "error.txt", Content: utf16}}})
	expect.Contains(t, windows.Text, testbot.QuotaAnswer)
	b.SendMessage(message{Files: []testbot.File{pngFile, coreDump}})
	image := b.Ask(message{Files: []testbot.File{pngFile}, MentionsBot: true})
	expect.Contains(t, image.Text, "I read only text")
	truncated := b.Ask(message{Files: []testbot.File{{Name: "a.gz", Content: compressedLog[:5000]}}, MentionsBot: true})
	expect.Contains(t, truncated.Text, "truncated")
	b.ExpectAnsweredThreads(logAndScript.Thread, logOnly.Thread, windows.Thread, image.Thread, truncated.Thread)
}

// The file takes half of the memory budget that all tests in the process share, so this test is not parallel.
func TestAttachmentOverSizeLimitIsRejected(t *testing.T) {
	b := testbot.New(t)
	huge := testbot.File{Name: "huge.gz", Content: testbot.GzipRepeated(bytes.Repeat([]byte("0123456789abcde\n"), 1<<16), 257)}
	expect.Contains(t, b.Ask(message{Files: []testbot.File{huge}}).Text, "huge.gz", "256 MiB", "tail -n")
}

func TestAttachedScriptIsNotNormalized(t *testing.T) {
	t.Parallel()
	const script = "#!/bin/bash\n#SBATCH -p shared-cpu -t 5\n./solver\n"
	crlfScript := strings.ReplaceAll(script, "\n", "\r\n")
	b := testbot.New(t)
	for _, test := range []struct{ text, content, expected string }{
		{"check", script, "nothing that would stop"},
		{"check", crlfScript, "would be refused"},
		{"check", "\ufeff" + script, "would be refused"},
		{"check", "\n" + script, "would be refused"},
		{"check", strings.TrimPrefix(script, "#!/bin/bash\n"), "would be refused"},
		{"check", strings.ReplaceAll(script, " ", "\u00a0"), "would be refused"},
		{"why is it refused?", crlfScript, "Windows line ends"},
	} {
		files := []testbot.File{{Name: "job.sh", Content: []byte(test.content)}}
		expect.Contains(t, b.Ask(message{Text: test.text, Files: files, MentionsBot: test.text == "check"}).Text, test.expected)
	}
}
