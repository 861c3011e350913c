package xmlfile

import "iter"

// Content visits an element that mixes text with elements. It gives each piece of the element's own text,
// with the name of the child that follows it, or "". A child that the loop's body does not read is skipped.
func (s *Scanner) Content() iter.Seq2[string, string] {
	return func(yield func(text, child string) bool) {
		for depth, more := len(s.starts), true; more; {
			s.text, s.textDepth = s.text[:0], depth
			more = s.next(depth)
			s.textDepth = 0
			child := ""
			if more && len(s.starts) == depth+1 {
				child = string(s.name())
			}
			if !yield(string(s.text), child) {
				return
			}
		}
	}
}
