package pluginhost

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rvf/internal/suggest"
)

// scriptCode is the text in which a script's options should occur, since it declares none.
type scriptCode struct {
	// own is empty where the script is no source file.
	own, modules func() []byte
	// doubted holds the options that have been warned of.
	doubted sync.Map
}

func (e external) newScriptCode() *scriptCode {
	read := func(files ...string) (text []byte) {
		for _, file := range files {
			if isSource(file) {
				content, _ := os.ReadFile(file) // the script's own run reports what cannot be read
				text = append(text, content...)
			}
		}
		return text
	}
	// Describe has already reported a program that cannot be found.
	return &scriptCode{
		own: sync.OnceValue(func() []byte {
			executable, _ := e.executable()
			return read(e.code(executable))
		}),
		modules: sync.OnceValue(func() []byte {
			executable, _ := e.executable()
			files, _ := e.sources(executable)
			return read(files...)
		}),
	}
}

// checkScriptOptions looks for each option's name in the script and its modules.
// A script may hand its options on unread, so only a near miss is an error.
func (p *Plugin) checkScriptOptions(given map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		word := regexp.MustCompile(`(^|\W|_)` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `(\W|$)`)
		if len(p.code.own()) == 0 || word.Match(p.code.own()) || word.Match(p.code.modules()) {
			continue
		}
		unused := slices.DeleteFunc(quotedWords(p.code.own()), func(word string) bool { return given[word] != nil })
		if nearest := suggest.Nearest(name, unused); nearest != "" {
			return fmt.Errorf("the script never mentions the option %q; did you mean %q? "+
				"If the name is right, mention it in a comment in the script", name, nearest)
		}
		if _, warned := p.code.doubted.LoadOrStore(name, nil); !warned {
			p.host.log.Warn().Str("plugin", p.name).Str("option", name).Msg("the script never mentions this option")
		}
	}
	return nil
}

// quotedWords finds the names by which scripts read options: "t", 't', RVF_OPTION_t and R's options$t.
func quotedWords(source []byte) (words []string) {
	pattern := regexp.MustCompile(`RVF_OPTION_(\w+)|["'](\w+)["']|\w\$(\w+)`)
	for _, match := range pattern.FindAllSubmatch(source, -1) {
		words = append(words, string(slices.Concat(match[1:]...)))
	}
	return words
}
