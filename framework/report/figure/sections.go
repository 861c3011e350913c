package figure

import "rvf/framework/report/narrative"

// Section returns the figures of the narrative's section that has this key, under one distance.
// The page shows them in that section, and the svg and pdf reports write them as files.
// The first figure is the one that the page shows without being unfolded.
func (g *Gallery) Section(key string, series narrative.Series) []Figure {
	switch key {
	case narrative.TraitsSection:
		return g.traitFigures(series)
	case narrative.PartsSection:
		return g.partFigures()
	case narrative.ConsensusSection:
		return g.consensusFigures(series)
	case narrative.SeriesSection:
		return g.seriesFigures(series)
	}
	return nil
}
