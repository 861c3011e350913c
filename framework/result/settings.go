package result

import "encoding/json"

// Settings are the parts of the configuration that a report or a merge needs.
type Settings struct {
	// Networks names all the configuration's networks, read or not.
	Networks []string
	// Consecutive is set where each version was compared with the next.
	Consecutive bool
	// Against names the version that every other was compared with, if that was the choice.
	Against string
	// Details is auto, all or none.
	Details string
	// Permutations is nil where it was left to rvf, which found the tests too slow.
	// Replicates is nil where it was left to rvf, which decides for each Distance.
	Permutations, Replicates *int
}

// Configure sets the Configuration, and the Settings from it.
func (r *Result) Configure(configuration json.RawMessage) error {
	var given struct {
		Networks                 []struct{ Name string }
		Compare                  any
		Details                  string
		Permutations, Replicates *int
	}
	if err := json.Unmarshal(configuration, &given); err != nil {
		return err
	}
	s := Settings{
		Consecutive:  given.Compare == "consecutive",
		Details:      given.Details,
		Permutations: given.Permutations,
		Replicates:   given.Replicates,
	}
	if choice, ok := given.Compare.(map[string]any); ok {
		s.Against, _ = choice["against"].(string)
	}
	for _, network := range given.Networks {
		s.Networks = append(s.Networks, network.Name)
	}
	r.Configuration, r.Settings = configuration, s
	return nil
}
