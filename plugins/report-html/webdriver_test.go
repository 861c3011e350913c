package reporthtml

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"rvf/internal/testtool"
)

type object = map[string]any

// session drives one browser through the W3C WebDriver protocol, which is JSON over HTTP.
type session struct {
	address string
	// downloads is the folder in which the browser saves files.
	downloads string
}

func startChromium(t *testing.T) session {
	t.Helper()
	binary := testtool.Find(t, "Chromium", []string{"chromium", "chromium-browser", "google-chrome"}, "--version")
	driver := testtool.Find(t, "chromedriver", []string{"chromedriver"}, "--version")
	args := []string{"--headless", "--disable-gpu", "--disable-component-update", "--disable-smooth-scrolling"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	downloads := t.TempDir()
	preferences := object{
		"download.default_directory":                                 downloads,
		"profile.default_content_setting_values.automatic_downloads": 1,
	}
	options := object{"goog:chromeOptions": object{"binary": binary, "args": args, "prefs": preferences}}
	return startSession(t, exec.Command(driver, "--port=0"), options, downloads)
}

func startFirefox(t *testing.T) session {
	t.Helper()
	binary := testtool.Find(t, "Firefox", []string{"firefox-esr", "firefox"}, "--version")
	driver := testtool.Find(t, "geckodriver", []string{"geckodriver"}, "--version")
	downloads := t.TempDir()
	preferences := object{
		"browser.download.dir":             downloads,
		"browser.download.folderList":      2, // the folder above
		"browser.download.alwaysOpenPanel": false,
		"general.smoothScroll":             false,
	}
	args := []string{"-headless"}
	options := object{"moz:firefoxOptions": object{"binary": binary, "args": args, "prefs": preferences}}
	return startSession(t, exec.Command(driver, "--port=0"), options, downloads)
}

func startSession(t *testing.T, driver *exec.Cmd, capabilities object, downloads string) session {
	t.Helper()
	output, err := driver.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := driver.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = driver.Process.Kill()
		_ = driver.Wait()
	})
	s := session{address: "http://127.0.0.1:" + portIn(t, output), downloads: downloads}
	go func() { _, _ = io.Copy(io.Discard, output) }()

	var started struct{ SessionID string }
	s.call(t, http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &started)
	s.address += "/session/" + started.SessionID
	t.Cleanup(func() { s.call(t, http.MethodDelete, "", object{}, nil) })
	s.call(t, http.MethodPost, "/window/rect", object{"width": 1200, "height": 1000}, nil)
	return s
}

// portIn reads a driver's output until it says where it listens.
func portIn(t *testing.T, output io.Reader) string {
	t.Helper()
	listening := regexp.MustCompile(`(?:successfully on port |Listening on \S+:)(\d+)`)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			return match[1]
		}
	}
	t.Fatal("the driver ended without naming its port")
	return ""
}

// call sends a command, and decodes the value of its answer into reply, unless that is nil.
func (s session) call(t *testing.T, method, path string, parameters object, reply any) {
	t.Helper()
	if err := s.send(method, path, parameters, reply); err != nil {
		t.Fatalf("%s %v: %v", path, parameters, err)
	}
}

func (s session) send(method, path string, parameters object, reply any) error {
	body, err := json.Marshal(parameters)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(method, s.address+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 3 * time.Minute}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%.500s", answer)
	}
	return json.Unmarshal(answer, &struct{ Value any }{reply})
}
