package narrative

import (
	"cmp"
	"slices"

	"rvf/framework/result"
)

// Median returns the median of a quantity over the comparisons where it is defined.
func Median(comparisons []*result.Comparison, of Quantity) result.Number {
	values := make([]float64, 0, len(comparisons))
	for _, c := range comparisons {
		if value := of(c); value.Defined() {
			values = append(values, float64(value))
		}
	}
	if len(values) == 0 {
		return result.None()
	}
	middle := len(values) / 2
	partition(values, middle)
	if len(values)%2 == 1 {
		return result.Number(values[middle])
	}
	return result.Number(slices.Max(values[:middle])+values[middle]) / 2
}

// partition puts the value of rank k in its place, and none greater before it.
// It is Hoare's selection: linear, where a sort of half a million pairs would be felt.
func partition(values []float64, k int) {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[k], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
}

// Extremes returns, by falling RV, the k highest and the k lowest comparisons:
// all of them if there are no more than 2k. It sorts only those.
func Extremes(comparisons []*result.Comparison, k int) []*result.Comparison {
	kept := make([]*result.Comparison, 0, min(2*k, len(comparisons))+1)
	for _, c := range comparisons {
		if len(kept) == 2*k && c.RV <= kept[k-1].RV && c.RV > kept[k].RV {
			continue
		}
		at, _ := slices.BinarySearchFunc(kept, c, afterEquals)
		kept = slices.Insert(kept, at, c)
		if len(kept) > 2*k {
			kept = slices.Delete(kept, k, k+1)
		}
	}
	return kept
}

// afterEquals orders by falling RV, and places a new comparison after those that it equals.
func afterEquals(kept, c comparison) int { return cmp.Or(cmp.Compare(c.RV, kept.RV), -1) }
