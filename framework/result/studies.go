package result

// Studies holds what concerns many versions, or the parts of two.
type Studies struct{}
