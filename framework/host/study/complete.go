// Package study answers the questions that concern many versions, or the parts of two.
package study

import (
	"rvf/framework/core/corpus"
	"rvf/framework/result"
)

// Complete fills in all that needs every comparison of an experiment.
func Complete(r *result.Result) { corpus.Complete(r) }
