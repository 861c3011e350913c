package main

import "testing"

// With 600 pairs, a rate of 5% has a standard error of 0.9%.
func TestTheTestHoldsItsLevelAndHasPower(t *testing.T) {
	for _, weights := range allWeights {
		for _, distance := range allDistances {
			falsePositives, err := setting{35, distance, weights, otherCommunities}.rejections(600, 39, 1)
			if err != nil || falsePositives < 0.02 || falsePositives > 0.08 {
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
	rate, err := setting{20, allDistances[1], byOther, noCommunities}.rejections(3000, 39, 1)
	if err != nil || rate < 0.03 || rate > 0.07 {
		t.Errorf("%.3f false positives, %v", rate, err)
	}
}
