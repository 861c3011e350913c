package table

import "testing"

func TestIsQuantity(t *testing.T) {
	for text, want := range map[string]bool{
		"5 scenes": true, "2,5 heures": true, "12 минут": true, "5 Std": true, `5'05"`: true, "3分20秒": true,
		"2 Kings": false, "12 main street": false, "3 may 2020": false, "S1": false, "friend": false, "": false,
	} {
		if got := IsQuantity(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
