package reporthtml

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"rvf/framework/result"
	"rvf/internal/reporttest"
)

// The page under test has three comparisons. The first is the most alike, and only it has a node of the first name.
const (
	apostrophe = "O’Brien"
	stroke     = "Łukasz Großmann"
)

const (
	nodeTable = `#detail-1 .table[data-file$="_nodes"] `
	networks  = `#detail-1 figure[data-file$="_networks"] `
	shares    = `#detail-1 figure[data-file$="_shares"] `
	litNames  = `[...new Set($$(".lights text").map((e) => e.textContent))]`
	openPanel = `$$("#details > .panel:not([hidden])").map((p) => p.id) + " " + $("#details select").value`
	unfoldAll = `$$("details").forEach((d) => (d.open = true))`
)

// sample is a result and its page.
type sample struct {
	*result.Result
	page []byte
}

func newSample(t *testing.T) sample {
	t.Helper()
	r := reporttest.Result(reporttest.Shape{Networks: 3, Nodes: 90, Distances: 1, Details: 3})
	r.Comparisons[0].RV, r.Comparisons[1].RV, r.Comparisons[2].RV = 0.9, 0.2, 0.5
	nodes := r.Comparisons[0].Detail.Nodes
	nodes[slices.IndexFunc(nodes, func(n result.NodeShare) bool { return n.A < 0 })].Name = apostrophe
	nodes[slices.IndexFunc(nodes, func(n result.NodeShare) bool { return n.Name == "node 40" })].Name = stroke
	r.Networks[0].Notes = []string{"a note that is long enough to need several lines of a narrow table"}
	return sample{r, reporttest.Report(t, Reporter{}, r)["report.html"].Bytes()}
}

// leader returns the node of a rank in the first comparison.
func (s sample) leader(rank int) result.NodeShare { return s.Comparisons[0].Detail.Nodes[rank] }

func TestPageInChromium(t *testing.T) { testPage(t, startChromium(t)) }
func TestPageInFirefox(t *testing.T)  { testPage(t, startFirefox(t)) }

func testPage(t *testing.T, browser session) {
	s := newSample(t)
	for _, test := range []struct {
		name string
		run  func(reader, sample)
	}{
		{"the finding comes first", findingComesFirst},
		{"a sweep's answer is on the first screen", sweepIsAnswered},
		{"pointing lights a name", pointingLightsAName},
		{"tables sort", tablesSort},
		{"searching moves nothing", searchingMovesNothing},
		{"a lit share is its own", litShareIsItsOwn},
		{"search ignores spelling", searchIgnoresSpelling},
		{"search says where a name is", searchSaysWhere},
		{"a second tap clears", secondTapClears},
		{"Back keeps the choice", backKeepsTheChoice},
		{"figures are saved", figuresAreSaved},
		{"tables are saved", tablesAreSaved},
		{"a phone shows all", phoneShowsAll},
		{"print stands alone", printStandsAlone},
		{"nothing is fetched", nothingIsFetched},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(reader{t, browser}, s) })
	}
}

func findingComesFirst(r reader, s sample) {
	r.open(s.page, "")
	r.expect(`$("h1").textContent`, "<b>, =SUM(A1) and 50%_&")
	r.expect(`$$("img").length`, "0")
	r.check(`$("header .opening").textContent.includes("identical") && box("header .opening").bottom < innerHeight`)
	r.check(`$("header figure").textContent.includes("0.900")`)
	// In whatever font the machine has, a heading ends before its note begins.
	r.check(`box("header svg text").right < box("header svg text + text").left`)
	r.expect(`$$("#details[open], #versions[open], #comparisons[open]").length`, "0")
	r.check(`/\(2022\).* https:\/\/ceur-ws.org\//.test($("#citation").innerText)`)
	r.check(`$("footer").innerText.includes("rvf report")`)
}

func sweepIsAnswered(r reader, _ sample) {
	sweep := reporttest.Result(reporttest.Shape{Networks: 3, Nodes: 5, Distances: 3})
	r.open(reporttest.Report(r, Reporter{}, sweep)["report.html"].Bytes(), "")
	r.check(`$$(".answers p").some((p) => p.innerText.includes("order of the pairs") && box(p).bottom < innerHeight)`)
	r.click(`.answers a[href="#sweep"]`)
	r.check(`$("#sweep figure").dataset.file.endsWith("sweep-each-RV") && box("#sweep figure").bottom < innerHeight`)
}

func pointingLightsAName(r reader, s sample) {
	r.open(s.page, "#detail-1")
	r.hover(nodeTable + "td")
	r.expect(litNames, s.leader(0).Name)
	r.check(`$$("#detail-1 figure").filter((f) => f.querySelector(".lights *")).length >= 4`)
	r.hover("h1")
	r.expect(litNames, "")

	r.read(`$('` + nodeTable + `tbody tr').focus()`)
	r.use("mouse", spot{1, 1})
	r.press(arrowDown)
	r.expect(litNames, s.leader(1).Name)
	r.read(`$('` + shares + `.picture').focus()`)
	r.press(arrowRight)
	r.expect(`$("#status").textContent`, s.leader(0).Name)
	r.press(enter)
	r.expect(`$("#search").value`, s.leader(0).Name)
}

// Sorting is by value, over all rows, with undefined values last.
func tablesSort(r reader, s sample) {
	r.open(s.page, "#detail-1")
	firstCell, weightInA := `$('`+nodeTable+`td').textContent`, nodeTable+"th:nth-child(4) button"
	r.click(weightInA)
	r.expect(firstCell, "<b>")
	r.click(weightInA)
	r.expect(firstCell, "own 0")
	r.click(nodeTable + ".more")
	r.expect(`$$('`+nodeTable+`tbody tr').length`, "91")
	r.expect(`$('`+nodeTable+`tbody tr:last-child td').textContent`, apostrophe)
}

func searchingMovesNothing(r reader, s sample) {
	r.open(s.page, "#detail-1")
	r.read(unfoldAll) // so that there are tables above, which a search for a version narrows
	r.scrollTo(networks)
	place := `Math.round(box('` + networks + `').top)`
	before := r.read(place)
	for _, text := range []string{"50%", "node 33"} {
		r.search(text)
		r.expect(`$("#search").value`, text)
		r.expect(place, before)
	}
	r.expect(`$('`+networks+`.lights text').textContent`, "node 33")
	r.expect(`$$('`+nodeTable+`tbody tr').map((row) => row.cells[0].textContent)`, "node 33")
	r.press(escapeKey)
	r.expect(`$$('`+nodeTable+`tbody tr').length`, "15")
	r.expect(place, before)
}

func litShareIsItsOwn(r reader, s sample) {
	r.open(s.page, "#detail-1")
	r.read(`$$('` + nodeTable + `tbody tr')[3].focus()`)
	r.press(enter)
	r.expect(`$$('`+shares+`.lights > *').length`, "1")
	r.expect(`$$('`+shares+`text').filter((text) => {
		const band = box('`+shares+`.lights > *'), middle = box(text).top + box(text).height / 2;
		return band.top < middle && middle < band.bottom;
	}).map((text) => text.textContent)`,
		s.leader(3).Name+","+r.read(`$('`+nodeTable+`tbody tr').cells[1].textContent`))
}

func searchIgnoresSpelling(r reader, s sample) {
	r.open(s.page, "#detail-1")
	for typed, name := range map[string]string{
		"o'brien": apostrophe, "OBRIEN": apostrophe, "lukasz": stroke, "łukasz_grossmann": stroke, "李": "李白",
	} {
		r.search(typed)
		r.expect(litNames, name)
	}
	r.search("nobody")
	r.expect(`$("#status").textContent`, "No name matches.")
}

func searchSaysWhere(r reader, s sample) {
	r.open(s.page, "#detail-2")
	r.search("o'brien")
	r.check(`$("#status").textContent.includes("not in this comparison")`)
	r.expect(`$$("#status a").map((a) => a.textContent)`, "<b> and =SUM(A1): diffusive (t = 1)")
	r.click("#status a")
	r.expect(openPanel, "detail-1 detail-1")
	r.expect(`$("#detail-1 .lights text").textContent`, apostrophe)

	r.open(s.page, "")
	r.search("lukasz")
	const litOnScreen = `$$(".lights > *").some((e) => box(e).top > 0 && box(e).bottom < innerHeight)`
	r.expect(litOnScreen, "false")
	r.click("#status a")
	r.check(litOnScreen)
}

func secondTapClears(r reader, s sample) {
	for _, device := range []string{"touch", "mouse"} {
		r.open(s.page, "#detail-1")
		r.search("李白")
		dot := r.locate(networks + ".lights circle")
		r.press(escapeKey)
		r.use(device, dot, "pointerDown", "pointerUp")
		r.expect(`$("#search").value + $$('`+nodeTable+`tbody tr').length`, "李白1")
		r.use(device, dot, "pointerDown", "pointerUp")
		r.expect(`$("#search").value + $$('`+nodeTable+`tbody tr').length`, "15")
		r.expect(litNames, "")
	}
}

func backKeepsTheChoice(r reader, s sample) {
	r.open(s.page, "")
	r.click(`header a[href="#detail-2"]`)
	r.expect(openPanel, "detail-2 detail-2")
	r.read(`$("#details select").focus()`)
	r.press(arrowDown)
	r.expect(openPanel+` + location.hash`, "detail-3 detail-3#detail-3")
	r.open([]byte("<p>Another page"), "")
	r.post("/back", object{}, nil)
	r.expect(openPanel+` + location.hash + $("#details").open`, "detail-3 detail-3#detail-3true")
	r.post("/refresh", object{}, nil)
	r.expect(openPanel, "detail-3 detail-3")
}

func figuresAreSaved(r reader, s sample) {
	r.open(s.page, "#detail-1")
	r.check(`$$("figure").every((f) => f.querySelector("button.svg") && f.querySelector("button.png"))`)
	r.search("李白")
	name, content := r.save(networks+"button.svg", ".svg")
	var svg struct {
		Panels []struct {
			Texts []string `xml:"text"`
		} `xml:"svg"`
	}
	if err := xml.Unmarshal(content, &svg); err != nil || len(svg.Panels) != 2 {
		r.Fatalf("%s has %d panels (%v)", name, len(svg.Panels), err)
	}
	isLit := bytes.Contains(content, []byte("lights"))
	if name != "b_SUM-A1_networks.svg" || svg.Panels[1].Texts[0] != "=SUM(A1)" || isLit {
		r.Errorf("%s reads %q, or has what was lit", name, svg.Panels[1].Texts)
	}

	_, content = r.save(networks+"button.png", ".png")
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		r.Fatal(err)
	}
	size, inked := picture.Bounds().Size(), [2]int{}
	for x := range size.X {
		if red, _, _, opacity := picture.At(x, size.Y/2).RGBA(); red < opacity {
			inked[2*x/size.X]++
		}
	}
	if dotsPerInch := float64(size.X) / (183 / 25.4); math.Abs(dotsPerInch-600) > 1 || min(inked[0], inked[1]) == 0 {
		r.Errorf("the picture has %g dots to the inch, and %v inked across its halves", dotsPerInch, inked)
	}
}

func tablesAreSaved(r reader, s sample) {
	r.open(s.page, "#detail-1")
	r.check(`$$(".table").every((t) => t.querySelector("button.csv"))`)
	_, content := r.save(nodeTable+"button.csv", ".csv")
	text, hasMark := strings.CutPrefix(string(content), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !hasMark || len(rows) != 1+91 {
		r.Fatalf("%d rows (%v) in %.200q", len(rows), err, content)
	}
	share, _ := strconv.ParseFloat(rows[1][1], 64)
	if want := s.leader(0).Share / float64(1-s.Comparisons[0].RV); math.Abs(share/want-1) > 1e-8 {
		r.Errorf("the first share is %v, not %v", share, want)
	}
	for _, name := range []string{"'=SUM(A1)", `[é]#~^$"`, stroke} {
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[0] == name }) {
			r.Errorf("no row is of %s", name)
		}
	}
}

func phoneShowsAll(r reader, s sample) {
	r.openNarrow(s.page)
	r.read(unfoldAll)
	r.expect(`innerWidth`, "390")
	r.expect(`$$(".picture svg, td, th").filter((e) => box(e).right > innerWidth).map((e) => e.textContent)`, "")
	r.check(`document.documentElement.scrollWidth <= innerWidth`)
	r.check(`box('` + networks + `.picture:last-child').top >= box('` + networks + `.picture').bottom - 1`)
	r.check(`box('` + networks + `.picture').width > 330`)
	// A word that is broken lies in two rectangles.
	r.expect(`$$("td").flatMap((cell) => {
		const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
		return [...(text?.data ?? "").matchAll(/[a-z]{2,}/gi)].filter((word) => {
			const range = new Range();
			range.setStart(text, word.index);
			range.setEnd(text, word.index + word[0].length);
			return new Set([...range.getClientRects()].filter((r) => r.width).map((r) => r.top)).size > 1;
		});
	})`, "")
}

func printStandsAlone(r reader, s sample) {
	r.open(s.page, "#detail-1")
	r.click(nodeTable + ".more")
	r.search("node")
	text := r.printed()
	pagesOfTable := 0
	for page := range strings.SplitSeq(text, "\f") {
		if !strings.Contains(page, "% both ") {
			continue
		}
		pagesOfTable++
		if !strings.Contains(page, "present") {
			r.Errorf("a page of the table has no headings: %q", page)
		}
	}
	if pagesOfTable < 2 {
		r.Errorf("the table takes %d pages", pagesOfTable)
	}
	for _, stated := range []string{"Only the rows for “node”", "match “node”", "not printed", "ceur-ws.org"} {
		if !strings.Contains(text, stated) {
			r.Errorf("the print does not say %q", stated)
		}
	}
	for _, control := range []string{"Save as", "Show fewer", "Show all", "Find a name", "More figures", "▼", "▶"} {
		if strings.Contains(text, control) {
			r.Errorf("the print has the control %q", control)
		}
	}
}

func nothingIsFetched(r reader, s sample) {
	var others atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path != "/" {
			others.Add(1)
		}
		_, _ = w.Write(s.page)
	}))
	defer server.Close()
	r.visit(server.URL + "/")
	r.expect(`$$("[src], [href]").filter((e) => !/^(#|data:)/.test(e.getAttribute("href"))).length`, "0")
	r.expect(`new Promise((resolve) => {
		document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
		document.body.appendChild(document.createElement("img")).src = "stray.png";
	})`, "img-src")
	if others.Load() > 0 {
		r.Errorf("the browser made %d other requests", others.Load())
	}
}
