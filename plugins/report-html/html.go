// Package reporthtml writes report.html: one file that works offline.
package reporthtml

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"rvf/framework/report/figure"
	"rvf/framework/report/narrative"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

//go:embed web
var web embed.FS

// Reporter is the html reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{Name: "html", Version: sdk.Version, Options: []sdk.Option{figure.DetailsOption()},
		Summary: "one self-contained web page with the findings, figures and tables"}
}

// Report implements sdk.Reporter.
func (Reporter) Report(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	commands := regexp.MustCompile("`((?:rvf |--|[a-z_]+: )[^`]*)`")
	prose := func(text string) template.HTML {
		return template.HTML(commands.ReplaceAllString(narrative.Unbroken(escape(text)), "<code>$1</code>"))
	}
	layout, err := template.New("page.html").Funcs(template.FuncMap{"prose": prose}).ParseFS(web, "web/page.html")
	if err != nil {
		return err
	}
	content, err := build(ctx, narrative.New(r), options.Int(figure.DetailsOption().Name))
	if err != nil {
		return err
	}
	return layout.Execute(files.Create("report.html"), content)
}

// Style is the page's style sheet.
func (page) Style() template.CSS {
	return template.CSS(joined("page.css", "table.css", "narrow.css", "print.css"))
}

// Script is the page's script.
func (page) Script() template.JS {
	return template.JS(joined("common.js", "names.js", "picture.js", "table.js", "save.js", "focus.js", "page.js"))
}

// Policy lets the page run its own script and style, and reach nothing.
func (p page) Policy() string {
	const policy = "default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'"
	return fmt.Sprintf(policy, hashSource(string(p.Script())), hashSource(string(p.Style())))
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func joined(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		content, err := web.ReadFile("web/" + name)
		if err != nil {
			panic(err) // the names are constants
		}
		all.Write(content)
	}
	return all.String()
}

func escape(text string) string { return template.HTMLEscapeString(english.Printable(text)) }
