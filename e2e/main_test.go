// Package e2e tests whybot as a process: through the command line, the chat adapters and a browser.
// Conversation policy and commands are tested in bot/chat and bot/command/handler, on internal/testing/testbot.
package e2e

import (
	"bufio"
	"flag"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"whybot/adapters/cli"
	"whybot/deploy/samples"
	"whybot/internal/testing/testbot"
	"whybot/store/scheduler/slurm"
)

// TestMain installs the test binary on PATH as the commands whybot and fake-slurm.
func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them can run at once than there are CPUs.
	_ = flag.Set("test.parallel", strconv.Itoa(max(6, runtime.NumCPU())))
	testscript.Main(m, map[string]func(){"whybot": func() { os.Exit(cli.Main(os.Args[1:])) }, "fake-slurm": runFakeSlurm})
}

// runFakeSlurm implements `fake-slurm DIRECTORY COMMAND…`, a command prefix like `ssh login1`. It prints the file in
// DIRECTORY that holds the output of COMMAND.
func runFakeSlurm() {
	directory, command := os.Args[1], os.Args[2:]
	name := command[0] + ".txt"
	for _, dump := range append(slices.Clone(slurm.DumpCommands), slurm.DatabaseConfigCommand) {
		if slices.Equal(dump.Args, command) {
			name = dump.File
		}
	}
	output, err := os.ReadFile(filepath.Join(directory, name))
	if err != nil {
		log.Fatal("Unable to contact slurm controller")
	}
	_, _ = os.Stdout.Write(output)
}

func TestCommandLine(t *testing.T) {
	t.Parallel()
	samplesDirectory, err := filepath.Abs("../deploy/samples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SAMPLES", samplesDirectory)
			env.Setenv("WHYBOT_DB", filepath.Join(env.WorkDir, "whybot.db"))
			return nil
		},
	})
}

// installation is a store, and the environment in which whybot runs on it.
type installation struct {
	t   testing.TB
	env []string
	// storePath is the SQLite file, which is unused if env has another WHYBOT_DB.
	storePath string
}

// newInstallation creates a store with the sample clusters. env holds additional variables, as NAME=VALUE.
func newInstallation(t testing.TB, env ...string) installation {
	t.Helper()
	inheritedEnv := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "WHYBOT_") })
	storePath := testbot.CreateSampleStore(t)
	in := installation{t, slices.Concat(inheritedEnv, []string{"WHYBOT_DB=" + storePath}, env), storePath}
	if slices.ContainsFunc(env, func(v string) bool { return strings.HasPrefix(v, "WHYBOT_DB=") }) {
		in.runCommand("", "backup", "--db", storePath, storePath+".backup")
		in.runCommand("", "restore", storePath+".backup")
	}
	return in
}

func (in installation) newCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("whybot", args...) //nolint:noctx // startProcess stops a process that outlives the call
	cmd.Env = in.env
	return cmd
}

// runCommand returns the combined output. The test stops if the exit status is not 0.
func (in installation) runCommand(stdin string, args ...string) string {
	in.t.Helper()
	cmd := in.newCommand(args...)
	cmd.Stdin = strings.NewReader(stdin)
	output, err := cmd.CombinedOutput()
	if err != nil {
		in.t.Fatalf("whybot %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// server is a running `whybot serve` or `whybot demo`.
type server struct {
	address string
	// stop shuts the process down gracefully, and returns its combined output.
	stop func() string
	kill func()
}

var loopbackAddressPattern = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// startProcess returns once the process listens, and stops it at the end of the test.
func (in installation) startProcess(args ...string) server {
	in.t.Helper()
	cmd := in.newCommand(append(args, "--listen", "127.0.0.1:0")...)
	pipe, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		in.t.Fatal(err)
	}
	reader := bufio.NewReader(pipe)
	firstLine, _ := reader.ReadString('\n')
	remainingOutput := make(chan []byte)
	go func() {
		data, _ := io.ReadAll(reader)
		remainingOutput <- data
	}()
	wasKilled := false
	s := server{address: loopbackAddressPattern.FindString(firstLine), stop: sync.OnceValue(func() string {
		_ = cmd.Process.Signal(os.Interrupt)
		output := firstLine + string(<-remainingOutput)
		if err := cmd.Wait(); err != nil && !wasKilled || strings.Contains(output, "DATA RACE") {
			in.t.Errorf("whybot %v: %v\n%s", args, err, output)
		}
		return output
	})}
	s.kill = func() {
		wasKilled = cmd.Process.Kill() == nil
		s.stop()
	}
	in.t.Cleanup(func() { s.stop() })
	if s.address == "" {
		in.t.Fatalf("whybot %v printed no listen address: %s", args, firstLine)
	}
	return s
}

func writeFile(t testing.TB, directory, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func loadSamplePastes(t testing.TB) []samples.Paste {
	t.Helper()
	pastes, err := samples.LoadPastes()
	if err != nil {
		t.Fatal(err)
	}
	return pastes
}

var (
	urlPattern      = regexp.MustCompile(`https?://[^\s|)]+`)
	entityUnescaper = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
	wordPattern     = regexp.MustCompile(`[\pL\pN]+`)
)

// stripFormatting returns the words of answer in order, followed by its URLs.
func stripFormatting(answer string) string {
	answer = strings.ReplaceAll(entityUnescaper.Replace(answer), "```diff", "")
	words := wordPattern.FindAllString(urlPattern.ReplaceAllString(answer, ""), -1)
	return strings.Join(append(words, urlPattern.FindAllString(answer, -1)...), " ")
}
