package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"rvf/framework/host/output"
	"rvf/framework/read/story"
	"rvf/framework/read/textfile"
	"rvf/internal/advice"
	"rvf/internal/english"
)

func (a *app) castCommand() *cobra.Command {
	var out, encoding string
	var least int
	cmd := &cobra.Command{
		Use:   "cast TEXT...",
		Short: "Draft a cast list for novels, plays and screenplays",
		Long: `Draft the cast list that the text reader needs. Each row holds the names of one
character. Places and days are set aside, and names that are in doubt are flagged.
Give all versions of a story at once, so that one list serves them all.`,
		Example: "  rvf cast novel.txt film.fountain --out cast.csv",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if least < 1 {
				return usagef("--min must be 1 or more")
			}
			sources := make([]story.Source, len(paths))
			for i, path := range paths {
				source, err := story.ReadSource(cmd.Context(), path, encoding)
				if err != nil {
					return story.NameEncodingOption(textfile.Locate(path, err), "here that is the flag --encoding")
				}
				sources[i] = source
			}
			rows, err := story.Draft(cmd.Context(), sources, least)
			if err != nil {
				return err
			}
			if len(rows) == 0 {
				return advice.With(fmt.Errorf("no character is named %s or more", english.Count(least, "time")),
					"lower --min or, for a language without capitals, write the list yourself, one character a row")
			}
			write := func(w io.Writer) error { return story.WriteDraft(w, rows, sources) }
			if out == "-" {
				return write(a.stdout)
			}
			if err := output.CreateNew(out, write); err != nil {
				return err
			}
			_, err = io.WriteString(a.stdout, describeDraft(rows, out)+stepAfterDraft(paths, out, encoding))
			return err
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "cast.csv", "the file to create, or - for standard output")
	cmd.Flags().IntVar(&least, "min", 3, "the fewest mentions that a character needs")
	cmd.Flags().StringVar(&encoding, "encoding", "", "the texts' encoding, as windows-1252 (default UTF-8)")
	return cmd
}

func describeDraft(rows []story.Row, path string) string {
	const mostShown = 10
	var doubts strings.Builder
	characters, flagged := 0, 0
	for _, row := range rows {
		if row.IsAside() {
			continue
		}
		characters++
		if row.Check == "" {
			continue
		}
		flagged++
		if flagged <= mostShown {
			fmt.Fprintf(&doubts, "  %s: %s\n", english.Printable(row.Name), english.Printable(row.Check))
		}
	}
	text := fmt.Sprintf("Wrote %s to %s.\n", english.Count(characters, "character"), path)
	if flagged > mostShown {
		fmt.Fprintf(&doubts, "  and %d more\n", flagged-mostShown)
	}
	if flagged > 0 {
		text += "\nThe column check flags these:\n" + doubts.String()
	}
	return text + `
The list is a draft, so read it before you rely on it. To join two rows, give them
the same name and keep the old one as an alias. Rows named - do not count.
`
}
