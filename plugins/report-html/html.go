// Package reporthtml writes report.html: one file that works offline.
package reporthtml

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"

	"rvf/framework/report/figure"
	"rvf/framework/report/narrative"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// Reporter is the html reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{Name: "html", Version: sdk.Version, Summary: "one self-contained web page with the findings, figures and tables",
		Options: []sdk.Option{figure.DetailsOption()}}
}

// Report implements sdk.Reporter.
func (Reporter) Report(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	commands := regexp.MustCompile("`((?:rvf |[a-z_]+: )[^`]*)`")
	page, err := template.New("page").Funcs(template.FuncMap{
		"decimal":     narrative.Decimal,
		"probability": narrative.Probability,
		"style":       func() template.CSS { return template.CSS(style) },
		"script":      func() template.JS { return template.JS(script) },
		"policy":      policy,
		"prose": func(text string) template.HTML {
			return template.HTML(commands.ReplaceAllString(narrative.Unbroken(escape(text)), "<code>$1</code>"))
		},
	}).Parse(layout)
	if err != nil {
		return err
	}
	content, err := build(ctx, narrative.New(r), options.Int(figure.DetailsOption().Name))
	if err != nil {
		return err
	}
	return page.Execute(files.Create("report.html"), content)
}

// policy lets the page run its own script and style, and reach nothing.
func policy() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; img-src data:; base-uri 'none'; form-action 'none'", hash(script), hash(style))
}

func escape(text string) string { return template.HTMLEscapeString(english.Printable(text)) }
