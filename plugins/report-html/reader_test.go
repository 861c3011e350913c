package reporthtml

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"rvf/internal/reporttest"
)

// WebDriver's codes for keys.
const (
	enter      = "\ue007"
	escapeKey  = "\ue00c"
	arrowRight = "\ue014"
	arrowDown  = "\ue015"
)

// patience is how long a browser on a busy machine may take to do what a test waits for.
const patience = 10 * time.Second

// reader does to a page what a person would.
type reader struct {
	*testing.T
	session
}

func (r reader) post(path string, parameters object, reply any) {
	r.Helper()
	r.call(r.T, http.MethodPost, path, parameters, reply)
}

// store writes a file, and returns its address.
func (r reader) store(folder, name string, content []byte) string {
	r.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		r.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func (r reader) visit(address string) {
	r.Helper()
	r.post("/url", object{"url": address}, nil)
	// Firefox's driver does not always wait for an address that has a fragment.
	r.expect(`location.href + document.readyState`, address+"complete")
}

// open shows a page from a file, at one of its parts if the fragment is not empty.
func (r reader) open(page []byte, fragment string) {
	r.Helper()
	r.visit(r.store(r.TempDir(), "report.html", page) + fragment)
}

// openNarrow shows a page in a frame as wide as a phone, since a browser's window cannot be made so narrow.
func (r reader) openNarrow(page []byte) {
	r.Helper()
	folder := r.TempDir()
	r.store(folder, "report.html", page)
	r.visit(r.store(folder, "phone.html", []byte(`<iframe src="report.html" width="390" height="700"></iframe>`)))
	r.post("/frame", object{"id": 0}, nil)
}

// read evaluates JavaScript as a string. In it $ and $$ select, and box gives an element's rectangle.
func (r reader) read(expression string) (value string) {
	r.Helper()
	const helpers = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		const box = (e) => (typeof e === "string" ? $(e) : e).getBoundingClientRect();`
	script := helpers + "return Promise.resolve(" + expression + ").then(String);"
	r.post("/execute/sync", object{"script": script, "args": []any{}}, &value)
	return value
}

func eventually(done func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(30 * time.Millisecond) {
		if done() {
			return true
		}
	}
	return false
}

func (r reader) expect(expression, want string) {
	r.Helper()
	if !eventually(func() bool { return r.read(expression) == want }) {
		r.Fatalf("%s is %q, want %q", expression, r.read(expression), want)
	}
}

func (r reader) check(condition string) {
	r.Helper()
	r.expect(condition, "true")
}

func (r reader) perform(source object) {
	r.Helper()
	r.post("/actions", object{"actions": []object{source}}, nil)
}

func (r reader) press(keys string) {
	r.Helper()
	var steps []object
	for _, key := range keys {
		for _, step := range []string{"keyDown", "keyUp"} {
			steps = append(steps, object{"type": step, "value": string(key)})
		}
	}
	r.perform(object{"type": "key", "id": "keyboard", "actions": steps})
}

func (r reader) search(text string) {
	r.Helper()
	r.press(escapeKey)
	r.read(`document.activeElement.blur()`)
	r.press("/" + text)
}

func (r reader) scrollTo(selector string) {
	r.Helper()
	r.read(`$('` + selector + `').scrollIntoView({block: "center"})`)
}

// spot is a place in the window.
type spot struct{ x, y int }

// locate scrolls to an element, and returns its middle.
func (r reader) locate(selector string) spot {
	r.Helper()
	r.scrollTo(selector)
	middle := func(start, size string) int {
		box := `box('` + selector + `').`
		pixels, _ := strconv.Atoi(r.read(`Math.round(` + box + start + ` + ` + box + size + ` / 2)`))
		return pixels
	}
	return spot{middle("x", "width"), middle("y", "height")}
}

// use moves a "mouse" or a "touch" to a place, and there takes further steps.
func (r reader) use(device string, at spot, steps ...string) {
	r.Helper()
	actions := []object{{"type": "pointerMove", "x": at.x, "y": at.y, "duration": 0}}
	for _, step := range steps {
		actions = append(actions, object{"type": step, "button": 0})
	}
	r.perform(object{"type": "pointer", "id": device, "parameters": object{"pointerType": device}, "actions": actions})
}

func (r reader) hover(selector string) {
	r.Helper()
	r.use("mouse", r.locate(selector))
}

// click leaves the mouse in the window's corner afterwards, where it lights nothing.
func (r reader) click(selector string) {
	r.Helper()
	r.use("mouse", r.locate(selector), "pointerDown", "pointerUp")
	r.use("mouse", spot{1, 1})
}

// save clicks a button, and returns the name and the content of the file that the browser then saves.
func (r reader) save(selector, extension string) (name string, content []byte) {
	r.Helper()
	r.click(selector)
	saved := func() bool {
		entries, _ := os.ReadDir(r.downloads)
		if len(entries) != 1 || filepath.Ext(entries[0].Name()) != extension {
			return false // a file that is still being written has a twin, or another extension
		}
		name = entries[0].Name()
		content, _ = os.ReadFile(filepath.Join(r.downloads, name))
		return len(content) > 0
	}
	if !eventually(saved) {
		r.Fatalf("%s saved no %s file", selector, extension)
	}
	if err := os.Remove(filepath.Join(r.downloads, name)); err != nil {
		r.Fatal(err)
	}
	return name, content
}

// printed returns the text on the printed pages, which form feeds separate.
func (r reader) printed() string {
	r.Helper()
	var pdf []byte
	r.post("/print", object{}, &pdf)
	return reporttest.PDFText(r.T, pdf)
}
