package narrative

// studySections tells what concerns many versions, or the parts of two.
func (s *Study) studySections() []Section { return nil }

// studyData holds the numbers behind studySections.
func (s *Study) studyData() []Data { return nil }
