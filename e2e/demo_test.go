package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"whybot/adapters/web/demo"
	"whybot/internal/testing/testbot"
)

// replyTextScript reads the first reply, with its steps' numbers and its links, which textContent omits.
const replyTextScript = `(() => {
	const reply = document.querySelector(".reply").cloneNode(true);
	reply.querySelectorAll("li").forEach((step, i) => step.prepend(" " + (i + 1) + " "));
	reply.querySelectorAll("a").forEach((link) => link.append(" " + link.href + " "));
	return reply.textContent;
})()`

const lastThread = ".thread:last-child "

func (b browserTab) sendMessage(text string) {
	b.t.Helper()
	b.runActions(chromedp.SendKeys("#composer textarea", text+kb.Enter))
}

func testDemo(t *testing.T, b browserTab) {
	in := newInstallation(t)
	b.runActions(chromedp.Navigate("http://" + in.startProcess("demo").address))
	b.activateControl(loadSamplePastes(t)[0].Title)
	b.waitForText(".reply", "cpu116")
	got := stripFormatting(b.evaluate(replyTextScript))
	expected := stripFormatting(in.runCommand(loadSamplePastes(t)[0].Text, "diagnose"))
	if got != expected {
		t.Errorf("\n got %s\nexpected %s", got, expected)
	}
	b.checkRendering("demo")
	b.activateControl("That solved it")
	b.waitForText(".reply", "That solved it.")

	b.sendMessage("Lunch, anyone?")
	b.waitForText(lastThread+".no-answer", "did not answer")
	b.sendMessage("/whynode cpu077")
	b.waitForText(lastThread, "DIMM replacement", "Only you can see this")
	b.activateControl("/whybot limits")
	b.waitForText(lastThread+"table", "m100_qos_bprod")
	b.checkRendering("demo-table")
	b.activateControl("Will 32 nodes go through?")
	b.waitForText(lastThread+".diff ins", "-N 16")
	b.activateControl("More")
	b.waitForText(lastThread+".reply .listing", "mpirun ./solver")
	b.checkRendering("demo-diff")

	// A reply in a thread belongs to the same case, so the existing answer is edited.
	b.sendMessage("srun: error: cpu001: task 3: Exited with exit code 1")
	b.waitForText(lastThread+".reply", "first error")
	b.activateControl("Reply in this thread")
	b.sendMessage("<b>cp</b>: Disk quota exceeded")
	b.waitForText(lastThread+".message:nth-child(2)", "edited", "<b>cp</b>")
	b.activateControl("Not it")
	b.waitForText(lastThread+".reply h3", "needs a person")
	time.Sleep(1500 * time.Millisecond) // the bot takes an earlier click for the second one of a double click
	b.activateControl("Remove")
	b.waitForText(lastThread+".no-answer", "did not answer")

	b.activateControl("An error to teach it")
	b.waitForText(lastThread, "meshgen", "did not answer")
	b.activateControl("Reply in this thread")
	b.sendMessage("@whybot learn Mesh it again with smaller tiles.")
	b.waitForText(lastThread+".reply", "Shall I answer like this")
	b.activateControl("Edit")
	b.waitForText(lastThread+"textarea", "smaller tiles")
	b.checkRendering("demo-learn")
	b.activateControl("Save")
	b.waitForText(lastThread, "Saved")
	b.activateControl("An error to teach it")
	b.waitForText(lastThread+".reply ol", "Mesh it again with smaller tiles.")

	b.activateControl("Open the console")
	b.waitForText(".sample", "Sample data")
	b.waitForText("#shadow-rules", "stagein-ticket-lapsed")
	b.checkRendering("demo-overview")
	b.activateControl("Gaps")
	b.waitForText("table", "plaquette")
	b.checkRendering("demo-gaps")
	b.activateControl("History")
	b.waitForText(".revisions", "You (demo visitor)", "sample data")
	b.activateControl("tape-library-maintenance")
	b.waitForText("#preview", "back at 17:00")
	b.checkRendering("console")
	b.activateControl("Back to the chat")
	b.waitForText("#threads", "Lunch, anyone?")
}

// countVotesScript counts the requests to /clicks in window.voteCount.
const countVotesScript = `(() => {
	const real = fetch;
	window.voteCount = 0;
	fetch = (url, options) => {
		if (url.endsWith("/clicks")) voteCount++;
		return real(url, options);
	};
})()`

func testDemoSurvivesRestart(t *testing.T, b browserTab) {
	// The page's address stays the same, while the demo behind it is replaced.
	var handler atomic.Pointer[http.Handler]
	startDemo := func() {
		d, err := demo.New(t.Context(), testbot.NewWithoutClusters(t).Core)
		if err != nil {
			t.Fatal(err)
		}
		var worker sync.WaitGroup
		worker.Go(func() { d.Run(t.Context()) })
		t.Cleanup(worker.Wait)
		handler.Store(new(d.Handler()))
	}
	startDemo()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*handler.Load()).ServeHTTP(w, r) }))
	t.Cleanup(server.Close)
	b.runActions(chromedp.Navigate(server.URL))

	b.setColorScheme("light")
	x, y := b.locateControl("WRF aborts mid-run")
	b.runActions(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	b.waitUntilTrue(`(({ color, backgroundColor }) => color == "rgb(255, 255, 255)" && backgroundColor == "rgb(29, 67, 68)")(
		getComputedStyle(document.querySelector("nav button:hover") ?? document.body))`)

	// The second click of a double click counts neither before nor after the response to the first.
	b.sendMessage("cp: /data/ana@whybot.example.org/a: Disk quota exceeded")
	b.waitForText(".reply blockquote", "ana@whybot.example.org")
	b.evaluate(countVotesScript)
	b.waitForText("button", "Not it")
	b.evaluate(`[...document.querySelectorAll("button")].filter((e) => e.innerText == "Not it").forEach((e) => (e.click(), e.click()))`)
	b.waitForText(".reply h3", "needs a person")
	x, y = b.locateControl("Remove")
	b.runActions(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.expectTrue("voteCount == 1")

	b.activateControl("Reply in this thread")
	startDemo()
	b.sendMessage(testbot.ImportError)
	b.waitForText(".reply", testbot.ImportAnswer)
	b.expectTrue(`!threads.innerText.includes("quota") && document.querySelectorAll(".thread").length == 1`)
}

func TestDemoRejectsOtherOrigins(t *testing.T) {
	t.Parallel()
	address := newInstallation(t).startProcess("demo").address
	for expected, change := range map[int][]func(*http.Request){
		http.StatusOK: {func(*http.Request) {}},
		http.StatusForbidden: {
			func(r *http.Request) { r.Host = "rebound.example.org" },
			func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
		},
	} {
		for i, change := range change {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+address+"/messages", strings.NewReader("text=hi"))
			change(request)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			if response.Body.Close(); response.StatusCode != expected {
				t.Errorf("request %d: got %d, expected %d", i, response.StatusCode, expected)
			}
		}
	}
}
