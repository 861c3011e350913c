package shard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/result"
)

// mostNamed bounds the shards that one message lists.
const mostNamed = 10

// fact is something that all shards which state it must state alike.
type fact struct{ subject, value string }

// facts lists what identifies a shard's experiment, causes before their effects.
func (p part) facts() []fact {
	facts := []fact{
		{"another number of shards", strconv.Itoa(p.Shard.Count)},
		{"another version of rvf", p.Software.Version},
		{"another configuration", string(p.Configuration)},
	}
	for _, network := range p.Networks {
		facts = append(facts, readability(network.Name, true))
		facts = appendInputs(facts, network.Inputs)
	}
	for _, distance := range p.Distances {
		facts = appendInputs(facts, distance.Inputs)
	}
	for _, failure := range p.Failures {
		if failure.Kind == result.ReadFailure {
			facts = append(facts, readability(failure.Network, false))
		}
	}
	for _, plugin := range p.Plugins {
		subject := fmt.Sprintf("another version of the %s %q", plugin.Kind, plugin.Name)
		if plugin.Builtin {
			subject = "another build of rvf"
		}
		facts = append(facts, fact{subject, plugin.SHA256})
	}
	// A plugin that failed to start on one machine gave no defaults for its options there.
	distances, _ := json.Marshal(p.Distances)
	return append(facts, fact{"other distances", string(distances)})
}

func appendInputs(facts []fact, inputs []result.Input) []fact {
	for _, input := range inputs {
		facts = append(facts, fact{"another content of " + input.Path, input.SHA256})
	}
	return facts
}

func readability(network string, readable bool) fact {
	subject := fmt.Sprintf("another state of the network %q (one of the two could not read it)", network)
	return fact{subject, strconv.FormatBool(readable)}
}

// checkAlike names the shards that differ from most of the others.
func checkAlike(parts []part) error {
	facts, votes := make([][]fact, len(parts)), map[fact]int{}
	for i, p := range parts {
		facts[i] = p.facts()
		voted := map[fact]bool{} // many networks may name one table
		for _, f := range facts[i] {
			if !voted[f] {
				voted[f] = true
				votes[f]++
			}
		}
	}
	type claim struct {
		fact
		by part
	}
	usual := map[string]claim{}
	for i, p := range parts {
		for _, f := range facts[i] {
			if best, stated := usual[f.subject]; !stated || votes[f] > votes[best.fact] {
				usual[f.subject] = claim{f, p}
			}
		}
	}
	var faults []error
	for i, p := range parts {
		at := slices.IndexFunc(facts[i], func(f fact) bool { return f != usual[f.subject].fact })
		if at >= 0 && len(faults) < mostNamed {
			other := usual[facts[i][at].subject]
			faults = append(faults, fmt.Errorf(
				"%s is foreign: it was made with %s than %s%s. "+
					"Leave it out, or run all the shards again in the same way",
				p, other.subject, other.by, differingKeys(facts[i][at].value, other.value)))
		}
	}
	return errors.Join(faults...)
}

// differingKeys says where two JSON objects differ; nothing, for other texts.
func differingKeys(first, second string) string {
	var a, b map[string]json.RawMessage
	if json.Unmarshal([]byte(first), &a) != nil || json.Unmarshal([]byte(second), &b) != nil {
		return ""
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	keys = slices.DeleteFunc(keys, func(key string) bool { return bytes.Equal(a[key], b[key]) })
	slices.Sort(keys)
	if len(keys) == 0 {
		return ""
	}
	return ", differing in " + strings.Join(slices.Compact(keys), ", ")
}

// checkComplete names the repeated and the missing shards. The parts are sorted by index.
func checkComplete(parts []part) error {
	var faults []error
	var missing []string
	count, next := parts[0].Shard.Count, 1
	skipTo := func(index int) {
		for ; next < index; next++ {
			missing = append(missing, fmt.Sprintf("%d/%d", next, count))
		}
	}
	for i, p := range parts {
		if p.Shard.Index < next && len(faults) < mostNamed {
			faults = append(faults, fmt.Errorf("%s is repeated in %s; give each shard once", parts[i-1], p.path))
		}
		skipTo(p.Shard.Index)
		next = p.Shard.Index + 1
	}
	skipTo(count + 1)
	switch {
	case len(missing) == 1:
		faults = append(faults, fmt.Errorf(
			"shard %s is missing; add its folder, or make it with 'rvf run CONFIG --shard %[1]s'", missing[0]))
	case len(missing) > 1:
		list := strings.Join(missing[:min(len(missing), mostNamed)], ", ")
		if len(missing) > mostNamed {
			list += fmt.Sprintf(" and %d more", len(missing)-mostNamed)
		}
		faults = append(faults, fmt.Errorf(
			"shards %s are missing; add their folders, or make each with 'rvf run CONFIG --shard I/%d'", list, count))
	}
	return errors.Join(faults...)
}
