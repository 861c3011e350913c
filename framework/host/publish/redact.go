package publish

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/result"
)

// Redact makes a result safe to publish. An absolute path, which may hold the
// user's name, comes to start from the configuration's folder or from "~", or
// else keeps only its last part. A failure keeps only its first line, and so
// loses what a plugin printed.
func Redact(r *result.Result, cfg *config.Config) {
	for _, notices := range [][]result.Notice{r.Failures, r.Skipped, r.Warnings} {
		for i := range notices {
			notices[i].Message, _, _ = strings.Cut(notices[i].Message, "\n")
			notices[i].Problem, _, _ = strings.Cut(notices[i].Problem, "\n")
		}
	}
	paths := newShortener(cfg)
	// The long lists only repeat the paths of the rest, so they are searched only if that has one.
	// A shard's reports keep their options whole, for the merge to run them with.
	embeddings, comparisons, shard := r.Embeddings, r.Comparisons, r.Shard
	r.Embeddings, r.Comparisons, r.Shard = nil, nil, nil
	paths.walk(reflect.ValueOf(r))
	r.Embeddings, r.Comparisons, r.Shard = embeddings, comparisons, shard
	if paths.found {
		paths.walk(reflect.ValueOf(embeddings))
		paths.walk(reflect.ValueOf(comparisons))
	}
}

// shortener replaces the start of absolute paths.
type shortener struct {
	// folders maps a folder, with its final separator, to what stands for it.
	folders map[string]string
	found   bool
}

func newShortener(cfg *config.Config) *shortener {
	s := &shortener{folders: map[string]string{}}
	if home, err := os.UserHomeDir(); err == nil {
		s.add(home, "~/")
	}
	s.add(cfg.Dir, "")
	var others []string
	taken := map[string]bool{}
	for _, path := range cfg.Paths() {
		if length, _ := s.longestFolder(path); length == 0 && isAbsoluteFile(path) {
			others = append(others, path)
		} else {
			taken[s.shorten(path)] = true
		}
	}
	s.addOthers(others, taken)
	return s
}

// addOthers drops the folders of paths. Where two files would then have one name, and two
// distances one label, the later file's folder becomes "folder2", "folder3" and so on.
func (s *shortener) addOthers(paths []string, taken map[string]bool) {
	numbered := map[string]bool{}
	for _, path := range paths {
		end := strings.LastIndexAny(strings.TrimSuffix(path, "/"), separators)
		if end < 0 {
			continue // the root
		}
		folder, name := path[:end], path[end+1:]
		switch {
		case numbered[folder]:
		case taken[name]:
			numbered[folder] = true
			s.add(folder, fmt.Sprintf("folder%d/", len(numbered)+1))
		default:
			taken[name] = true
			s.add(folder, "")
		}
	}
}

// isAbsoluteFile tells a path from another option that starts with a slash.
func isAbsoluteFile(text string) bool {
	if !filepath.IsAbs(text) {
		return false
	}
	_, err := os.Stat(text)
	return err == nil || filepath.Ext(text) != ""
}

const separators = "/" + string(filepath.Separator)

// add knows a folder as it is written plainly, with forward slashes, and within JSON.
func (s *shortener) add(folder, short string) {
	if filepath.Dir(folder) == folder || folder == "" {
		return // the root names nobody
	}
	plain := folder + string(filepath.Separator)
	for _, spelling := range []string{plain, filepath.ToSlash(plain)} {
		quoted, _ := json.Marshal(spelling)
		s.folders[spelling], s.folders[string(quoted[1:len(quoted)-1])] = short, short
	}
}

// longestFolder finds the longest known folder that text starts with.
func (s *shortener) longestFolder(text string) (length int, short string) {
	const longestPath = 4096
	for i := range min(len(text), longestPath) {
		if strings.IndexByte(separators, text[i]) < 0 {
			continue
		}
		if replacement, known := s.folders[text[:i+1]]; known {
			length, short = i+1, replacement
		}
	}
	return length, short
}

func (s *shortener) shorten(text string) string {
	if !strings.ContainsAny(text, separators) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		startsWord := i == 0 || strings.IndexByte(` "'(=[,:`, text[i-1]) >= 0
		if startsWord && filepath.IsAbs(text[i:]) {
			if length, short := s.longestFolder(text[i:]); length > 0 {
				out.WriteString(short)
				i += length - 1
				s.found = true
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// walk shortens every text that a value holds, so that no new field can be forgotten.
func (s *shortener) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.CanSet() {
			v.SetString(s.shorten(v.String()))
		}
	case reflect.Pointer:
		s.walk(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			s.walk(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[json.RawMessage]() && v.CanSet() && !v.IsNil() {
			v.SetBytes([]byte(s.shorten(string(v.Bytes()))))
		} else if isNumber := v.Type().Elem().Kind() <= reflect.Complex128; !isNumber {
			for i := range v.Len() {
				s.walk(v.Index(i))
			}
		}
	}
}
