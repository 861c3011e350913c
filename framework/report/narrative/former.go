package narrative

import "rvf/framework/result"

// What follows serves the figures and the page until they use the methods of Study.

const Key = "Read RV beside the cast-only value. p tests r, not RV."

func bare() *Study                                           { return New(&result.Result{}) }
func PairName(c comparison) string                           { return bare().PairName(c) }
func Terms(c comparison) []Term                              { return bare().Terms(c) }
func Cast(c comparison) string                               { return bare().cast(c) }
func Finding(c comparison) []string                          { return bare().tell(c) }
func Overview(series Series) []string                        { return bare().Overview(series) }
func Trend(sweep []Series) string                            { return bare().trend(sweep, "") }
func Changes(c comparison, _ int) Table                      { return bare().nodePairs(c) }
func Medians(series []Series) Table                          { return bare().sweepTable(series) }
func TermFields() []Field[comparison]                        { return TermStatistics() }
func (s *Study) SkippedTest() string                         { return s.notComputed() }
func (s *Study) Against() string                             { return s.Settings.Against }
func (p Pair) SameCast() bool                                { return false }
func Scores(rows []comparison, _ ...Field[comparison]) Table { return bare().scores(rows, scoreKeys()) }
