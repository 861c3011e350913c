package main

import "testing"

// With 400 pairs, a rate of 5% has a standard error of 1.1%.
func TestTheTestHoldsItsLevelAndHasPower(t *testing.T) {
	for _, weights := range allWeights {
		for _, distance := range allDistances {
			falsePositives, err := setting{35, distance, weights, otherCommunities}.rejections(400, 39, 1)
			if err != nil || falsePositives < 0.015 || falsePositives > 0.085 {
				t.Errorf("%s, %s: %.3f false positives, %v", weights, distance.Info().Name, falsePositives, err)
			}
			power, err := setting{35, distance, weights, sharedCommunities}.rejections(60, 39, 1)
			if err != nil || power < 0.4 {
				t.Errorf("%s, %s: power %.2f, %v", weights, distance.Info().Name, power, err)
			}
		}
	}
}

// The hardest setting. With 3,000 pairs, the standard error is 0.5%.
func TestASmallCastWithWeightsOfItsOwnHoldsTheLevel(t *testing.T) {
	rate, err := setting{20, allDistances[2], byOther, noCommunities}.rejections(3000, 39, 1)
	if err != nil || rate < 0.03 || rate > 0.07 {
		t.Errorf("%.3f false positives, %v", rate, err)
	}
}

// With 100 intervals, a coverage of 95% has a standard error of 2.2%.
func TestIntervalsCoverWithoutBeingUseless(t *testing.T) {
	for _, form := range allForms {
		tallies, err := effort{stories: 5, tellings: 20, replicates: 20}.measure(form, allSizes[1], allDistances[0], 1)
		if err != nil {
			t.Fatal(err)
		}
		for statistic, tally := range tallies {
			if !(tally.coverage() >= 0.87 && tally.ratios/tally.intervals < 2.5) {
				t.Errorf("%s, statistic %d: %v", form, statistic, tally)
			}
		}
	}
}
