package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"rvf/framework/host/config"
	"rvf/framework/read/story"
	"rvf/framework/read/textfile"
	"rvf/internal/advice"
)

// withCastSteps explains a comparison that failed because a story was read as a table, and gives
// the commands that lead to a result. It returns any other error as it is.
func withCastSteps(ctx context.Context, err error, cfg *config.Config) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	var stories, all []string
	lacksCast, onlyScripts := "", true
	for _, network := range cfg.Networks {
		if network.Reader != "" || network.Options["cast"] != nil {
			return err
		}
		all = append(all, network.Path)
		source, isStory := story.Recognise(ctx, network.Path)
		if !isStory {
			continue
		}
		stories = append(stories, network.Path)
		ending := textfile.Ending(network.Path)
		if source.HasText() && ending != ".fountain" {
			lacksCast = cmp.Or(lacksCast, network.Path)
		}
		onlyScripts = onlyScripts && source.IsScript() && source.HasText()
	}
	if lacksCast == "" {
		return err
	}
	err = fmt.Errorf("%s is a story, not a table", lacksCast)
	if onlyScripts && len(stories) == len(all) {
		return advice.With(err, "these files are scripts, so you can compare who speaks with whom:\n\n  %s",
			commandLine("compare", all, "--reader", "screenplay"))
	}
	list, flags := "cast.csv", []string{}
	for i := 2; exists(list); i++ {
		list = fmt.Sprintf("cast-%d.csv", i)
		flags = []string{"--out", list}
	}
	second := commandLine("compare", all, "--option", "cast="+list)
	if len(stories) < len(all) {
		second = commandLine("init", all, list) + "\n  rvf run rvf.yaml"
	}
	return advice.With(err, "it needs a list of its characters. Draft one, check it, and compare again:\n\n"+
		"  %s\n  %s", commandLine("cast", stories, flags...), second)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// stepAfterDraft gives the command that uses a new cast list.
func stepAfterDraft(paths []string, list, encoding string) string {
	command, flags := "compare", []string{"--option", "cast=" + list}
	if len(paths) == 1 {
		command = "inspect"
	}
	if encoding != "" {
		flags = append(flags, "--option", "encoding="+encoding)
	}
	return "Then run:\n\n  " + commandLine(command, paths, flags...) + "\n"
}

// commandLine writes a command that can be pasted into a shell.
func commandLine(command string, paths []string, rest ...string) string {
	words := slices.Concat([]string{"rvf", command}, paths, rest)
	for i, word := range words {
		if slices.Contains(paths, word) && strings.HasPrefix(word, "-") {
			word = "./" + word
		}
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
}

func shellWord(word string) string {
	const harmless = "-_=./:" + string(os.PathSeparator)
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(harmless, r)
	}
	switch {
	case !strings.ContainsFunc(word, isSpecial):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
