package main

import (
	"strings"
	"testing"
)

// With 200 studies, a rate of 5% has a standard error of 1.5%.
func TestTheTestHoldsItsLevelAndHasPower(t *testing.T) {
	for _, s := range settings() {
		if !strings.HasPrefix(s.name, "no effect") && s.group == 0 {
			continue
		}
		rate, err := s.rejections(200, 39, 1)
		if err != nil || s.group == 0 && rate > 0.1 || s.group > 0 && rate < 0.5 {
			t.Errorf("%s: %.3f of the tests reject, %v", s.name, rate, err)
		}
	}
}
