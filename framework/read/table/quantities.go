package table

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ParseQuantity is Parse that also reads a percentage, as a fraction, and a
// duration such as 1:05:30 or 5:30, in seconds.
func (n *Numbers) ParseQuantity(cell []byte, line int) (float64, bool) {
	if value, ok := n.Parse(cell, line); ok || len(cell) == 0 || cell[0] > '9' {
		return value, ok
	}
	if percent, found := bytes.CutSuffix(cell, []byte("%")); found {
		value, ok := n.Parse(bytes.TrimSpace(percent), line)
		return value / 100, ok
	}
	seconds, ok := parseDuration(string(cell))
	n.Durations = n.Durations || ok
	return seconds, ok
}

// parseDuration reads h:mm:ss or m:ss, with any fraction of a second, and after any "2 days".
func parseDuration(text string) (seconds float64, ok bool) {
	days := 0
	if count, rest, found := strings.Cut(text, " day"); found && IsDigits(count) {
		days, _ = strconv.Atoi(count)
		text = strings.TrimLeft(rest, "s, ")
	}
	if colons := strings.Count(text, ":"); colons < 1 || colons > 2 {
		return 0, false
	}
	text, fraction, _ := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	for i, field := range strings.Split(text, ":") {
		value, err := strconv.ParseUint(field, 10, 32)
		if err != nil || i > 0 && (len(field) != 2 || value >= 60) {
			return 0, false
		}
		seconds = 60*seconds + float64(value)
	}
	rest, err := strconv.ParseFloat("0."+fraction, 64)
	return 86400*float64(days) + seconds + rest, err == nil && (fraction == "" || IsDigits(fraction))
}

// IsQuantity reports whether text is a number with a unit: 0:00:10, 12%, 5 scenes, 1h30m, PT10S or $3.
func IsQuantity(text string) bool {
	if _, ok := parseDuration(text); ok {
		return true
	}
	if count, word, found := strings.Cut(text, " "); found && IsNumber(count) && isCommonNoun(word) {
		return true
	}
	inNumber := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsSpace(r) || r == '.' || r == ',' }
	units := strings.FieldsFunc(strings.ToLower(strings.TrimPrefix(text, "PT")), inNumber)
	isOther := func(word string) bool { return !isUnit(word) }
	if len(units) == 0 || slices.ContainsFunc(units, isOther) {
		return false
	}
	// S1 and M2 are codes, so only a currency may come first.
	rest := strings.TrimLeftFunc(strings.TrimPrefix(text, "PT"), isCurrency)
	return strings.IndexFunc(strings.TrimSpace(rest), unicode.IsDigit) == 0
}

// isCommonNoun is false of a title such as the Kings in "2 Kings".
func isCommonNoun(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

func isUnit(word string) bool {
	const units = " % ms s sec secs second seconds m min mins minute minutes h hr hrs hour hours day days " +
		`week weeks km kg x times ' " ′ ″ ％ sek sekunden minuten std stunden 秒 分 分钟 `
	return strings.Contains(units, " "+word+" ") || strings.TrimFunc(word, isCurrency) == ""
}
