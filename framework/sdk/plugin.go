// Package sdk is all that a plugin's author imports. Implement Reader,
// Distance or Reporter, and call Serve from main.
package sdk

// Plugin is a Reader, a Distance or a Reporter.
type Plugin interface {
	Info() Info
}

// Info is what a plugin says of itself. The host validates options against it.
type Info struct {
	Name    string   `json:"name"`
	Version string   `json:"version"`
	Summary string   `json:"summary"`
	Options []Option `json:"options,omitempty"`
	// Extensions are the file endings that a reader takes by default, as ".csv".
	// Where readers share an ending, the host prefers one whose required option is given.
	Extensions []string `json:"extensions,omitempty"`
	// XMLRoot is the root element of a reader's files, as "graphml". It decides among the readers of ".xml".
	XMLRoot string `json:"xml_root,omitempty"`
	// Reads says what a reader's files hold, as "a story", for advice on choosing a reader.
	Reads string `json:"reads,omitempty"`
	// Needs are a distance's demands on a network.
	Needs Needs `json:"needs,omitzero"`
	// Concurrent allows several calls at once. Without it they come one by one.
	Concurrent bool `json:"concurrent,omitempty"`
}

// Needs are a distance's demands on a network.
type Needs struct {
	// Connected asks for one component, strongly connected if Direction is set.
	Connected bool `json:"connected,omitempty"`
	// Direction asks for directed networks as they are. Without it, the
	// distance receives the undirected (C + Cᵀ)/2.
	Direction bool `json:"direction,omitempty"`
}

// EncodingOption declares the option by which the user names the encoding of a reader's file.
func EncodingOption() Option {
	return Option{
		Name: "encoding", Type: Text,
		Help: "the file's encoding, as windows-1252; by default UTF-8, or UTF-16 with a byte-order mark",
	}
}
