package reporthtml

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"rvf/internal/reporttest"
	"rvf/internal/testtool"
)

type browser struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testtool.Find(t, "Chromium", []string{"chromium", "chromium-browser", "google-chrome"}, "--version")),
		chromedp.DisableGPU, chromedp.WindowSize(1200, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// read evaluates JavaScript as a string; $ and $$ select.
func (b browser) read(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](
		`(($, $$) => String(`+expression+`))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b browser) expect(expression, want string) {
	b.Helper()
	if got := b.read(expression); got != want {
		b.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b browser) hover(selector string) {
	b.Helper()
	b.read(`$('` + selector + `').scrollIntoView({block: "center"})`)
	box := `$('` + selector + `').getBoundingClientRect()`
	x, _ := strconv.ParseFloat(b.read(box+".x + "+box+".width / 2"), 64)
	y, _ := strconv.ParseFloat(b.read(box+".y + "+box+".height / 2"), 64)
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
}

func TestPageInChromium(t *testing.T) {
	b := startBrowser(t)
	r := reporttest.Result(reporttest.Shape{Networks: 3, Nodes: 60, Distances: 1, Details: 3})
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, reporttest.Report(t, Reporter{}, r)["report.html"].Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	messages, requests := chromedp.Console(b.ctx), chromedp.Events(b.ctx, network.RequestWillBeSent)
	b.do(chromedp.Navigate(address))

	const table = `#detail-1 table[aria-label="Every node"] `
	const lit = `[...new Set($$(".lights text").map((e) => e.textContent))]`
	firstCell := `$('` + table + `td').textContent`
	b.expect(`$("h1").textContent`, "<b>, =SUM(A1) and 50%_&")
	b.expect(`$$("img").length`, "0")
	b.expect(`getComputedStyle($("nav")).position`, "sticky")

	// Hovering over a row lights its node on the shares, both networks, both maps and the overlay.
	top := r.Comparisons[0].Detail.Nodes[0].Name
	b.hover(table + "td")
	b.expect(lit, top)
	b.expect(`$$("#detail-1 figure").filter((f) => f.querySelector(".lights circle")).length >= 4`, "true")

	// Searching by keyboard narrows the table to a node that was out of view.
	b.hover("h1")
	b.do(chromedp.KeyEvent("/"))
	b.expect(`document.activeElement.id`, "search")
	b.do(chromedp.KeyEvent(kb.Escape + "李白"))
	b.expect(lit, "李白")
	b.expect(`$$('`+table+`tbody tr').map((row) => row.cells[0].textContent)`, "李白")

	// Hovering over the place that lit up, once the search is cleared, finds the same node.
	b.hover("#detail-1 figure.wide .lights circle")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.expect(`$("#search").value + $$('`+table+`tbody tr').length`, "15")
	b.expect(lit, "李白")
	b.hover("h1")
	b.expect(lit, "")

	// Sorting is by value, over all rows, with undefined values last.
	b.do(chromedp.Focus(chromedp.CSS(table+"th:nth-child(3) button")), chromedp.KeyEvent(kb.Enter))
	b.expect(firstCell, "<b>")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.expect(firstCell, "own 0")
	b.do(chromedp.Click(chromedp.CSS("#detail-1 .table.wide .more")))
	b.expect(`$$('`+table+`tbody tr').length + $('`+table+`tbody tr:last-child td').textContent`, "61own 1")

	// The arrow keys walk through rows, and through a figure's nodes.
	b.hover("h1")
	b.do(chromedp.Focus(chromedp.CSS(table+"tbody tr")), chromedp.KeyEvent(kb.ArrowDown))
	b.expect(lit, "node 58")
	b.do(chromedp.Focus(chromedp.CSS("#detail-1 figure[data-spots]")), chromedp.KeyEvent(kb.ArrowRight))
	b.expect(`$("#status").textContent`, top)

	// A link in the table of comparisons opens that comparison alone.
	b.do(chromedp.Click(chromedp.CSS(`a[href="#detail-3"]`)))
	b.expect(`$$("#details .panel:not([hidden])").map((p) => p.id) + " " + $("#details select").value`, "detail-3 detail-3")

	// The policy must block a stray image. That is also the first message that the console may hold.
	b.read(`new Image().src = "stray.png"`)
	for message, err := range messages {
		if err != nil || !strings.Contains(message.Text, "stray.png") || !strings.Contains(message.Text, "Content Security Policy") {
			t.Errorf("the console says %q (%v)", message.Text, err)
		}
		break
	}
	b.do(chromedp.Navigate(address + "?end"))
	var fetched []string
	for request, err := range requests {
		if err != nil {
			t.Fatal(err)
		}
		if address := request.Request.URL; strings.HasSuffix(address, "?end") {
			break
		} else if !strings.HasPrefix(address, "data:") && !strings.HasSuffix(address, "stray.png") {
			fetched = append(fetched, address)
		}
	}
	if !slices.Equal(fetched, []string{address}) {
		t.Errorf("the browser asked for %q", fetched)
	}
}
