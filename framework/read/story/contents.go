package story

import (
	"slices"
	"strings"
)

// shortestPart is the fewest lines from one heading to the next, outside a table of contents.
const shortestPart = 5

// withoutContents separates the true headings from those of a table of contents. The table ends
// where its first heading comes again. Without a title, it must come first and its headings stand close together.
func (t Text) withoutContents(all []heading) (headings, contents []heading) {
	if len(all) < 2 {
		return all, nil
	}
	titled := slices.IndexFunc(all, t.followsContentsTitle)
	start := max(0, titled)
	end := start + 1
	for end < len(all) && all[end].line-all[end-1].line < shortestPart {
		end++
	}
	again := start + 1 + slices.IndexFunc(all[start+1:], func(h heading) bool {
		return strings.EqualFold(h.label, all[start].label)
	})
	switch {
	case again > start && (again <= end && end > 1 || titled >= 0 && 3*again >= len(all)):
		end = again
	case titled >= 0 && end > start+1: // it comes last, or numbers the chapters in another way
		end = min(end, start+max(start, len(all)/2))
	default:
		return all, nil
	}
	return slices.Concat(all[:start], all[end:]), all[start:end]
}

// followsContentsTitle allows for one line between the two, such as "Page".
func (t Text) followsContentsTitle(h heading) bool {
	return slices.ContainsFunc(t[max(0, h.line-2):h.line], func(l line) bool {
		words := strings.Fields(strings.Trim(l.words, decoration))
		return len(words) > 0 && len(words) <= 3 && anyLanguage().is(words[len(words)-1], contentsTitle)
	})
}

// skipContents keeps the names in a table of contents from being counted.
func (t Text) skipContents(contents []heading) {
	if len(contents) == 0 {
		return
	}
	for i := contents[0].line; i <= contents[len(contents)-1].line; i++ {
		t[i].onlyHeading = true
	}
}
