package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"rvf/framework/host/output"
	"rvf/framework/read/story"
	"rvf/framework/read/textfile"
)

const castAdvice = `Wrote %d names to %s. Delete the rows that are no characters, and move each
other name of a character into the cells that end that character's row.
Then give the texts and %[2]s to rvf init, or add --option cast=%[2]s to rvf compare.
`

func (a *app) castCommand() *cobra.Command {
	var out, encoding string
	var least int
	cmd := &cobra.Command{
		Use:   "cast TEXT...",
		Short: "Draft a cast list from the recurring capitalised names in texts",
		Long: `Draft the cast list that the text reader needs, from the capitalised names that
recur in the texts. Then edit it: delete the rows that are no characters, and move
each other name of a character into that character's row.`,
		Example: "  rvf cast novel.txt screenplay.txt --out cast.csv",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			if least < 1 {
				return usagef("--min must be 1 or more")
			}
			texts := make([]story.Text, len(paths))
			for i, path := range paths {
				var err error
				if texts[i], err = story.Read(path, encoding); err != nil {
					message, _, advised := strings.Cut(textfile.Locate(path, err).Error(), "in the reader's options")
					if advised {
						message += "with --encoding, as in --encoding windows-1252"
					}
					return errors.New(message)
				}
			}
			draft := story.Draft(texts, least)
			if len(draft) == 0 {
				return fmt.Errorf("no capitalised name comes %d times or more; lower --min or, for a script without capitals, write the list yourself, one character a row", least)
			}
			if out == "-" {
				return story.WriteDraft(a.stdout, draft)
			}
			if err := output.CreateNew(out, func(w io.Writer) error { return story.WriteDraft(w, draft) }); err != nil {
				return err
			}
			_, err := fmt.Fprintf(a.stdout, castAdvice, len(draft), out)
			return err
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "cast.csv", "the file to create, or - for standard output")
	cmd.Flags().IntVar(&least, "min", 3, "the fewest mentions that a name needs")
	cmd.Flags().StringVar(&encoding, "encoding", "", "the texts' encoding, as windows-1252 (default UTF-8)")
	return cmd
}
