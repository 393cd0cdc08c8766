package viewer

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"tass/internal/usage"
	"tass/internal/usage/report"
)

// These are the types that web/survey.js calls RawSurvey, Application and RawNode.
type (
	survey struct {
		Title        string        `json:"title"`
		Platform     string        `json:"platform"`
		Warning      string        `json:"warning"`
		Applications []application `json:"applications"`
		Nodes        []node        `json:"nodes"`
	}
	application struct {
		Name     string   `json:"name"`
		Digest   string   `json:"digest"`
		Classes  int      `json:"classes"`
		Members  int      `json:"members"`
		Missing  int      `json:"missing"`
		Prefixes []string `json:"prefixes,omitempty"`
	}
	node struct {
		Kind                usage.Kind    `json:"kind"`
		Name                string        `json:"name"`
		Count               int           `json:"count,omitempty"`
		Users               span          `json:"users,omitzero"`
		Direct              int           `json:"direct,omitempty"`
		PossibleCallerCount *int          `json:"possibleCallerCount,omitempty"`
		SupertypeMethods    []int         `json:"supertypeMethods,omitempty"`
		Status              report.Status `json:"status,omitempty"`
		Note                string        `json:"note,omitempty"`
		Deprecated          bool          `json:"deprecated,omitempty"`
	}
	// span is the start and end block index of a set.
	span [2]int
)

// encodeReport returns the nodes of r in preorder, and their encoded sets of users.
func encodeReport(title string, r *report.Report) (survey, []byte) {
	s := survey{title, r.Platform, r.Warning, make([]application, len(r.Applications)), []node{}}
	for i, app := range r.Applications {
		s.Applications[i] = application{Name: app.Label, Digest: app.Digest}
		if !slices.Contains(app.Prefixes, "") {
			s.Applications[i].Prefixes = app.Prefixes
		}
	}
	indexes := map[*report.Node]int{}
	for n := range r.All() {
		indexes[n] = len(indexes)
	}
	sets := setTable{spans: map[xxh3.Uint128]span{}}
	for n := range r.All() {
		encoded := node{
			Kind: n.Kind, Name: n.Name, Count: n.Count, Users: sets.internSet(n.Users), Direct: n.DirectUsers.Len(),
			Status: n.Status, Note: n.Note, Deprecated: n.Deprecated,
		}
		if n.IsVirtual {
			encoded.PossibleCallerCount = new(n.GetPossibleCallers().Len())
		}
		for _, method := range n.SupertypeMethods {
			encoded.SupertypeMethods = append(encoded.SupertypeMethods, indexes[method])
		}
		s.Nodes = append(s.Nodes, encoded)
		s.countUses(n)
	}
	return s, sets.data
}

// countUses counts class or member n for each application that uses it.
func (s *survey) countUses(n *report.Node) {
	if n.Kind == usage.Package {
		return
	}
	for user := range n.Users.All() {
		app := &s.Applications[user]
		if n.Kind == usage.Class {
			app.Classes++
		} else {
			app.Members++
		}
		if n.Status == report.Missing {
			app.Missing++
		}
	}
}

// setTable holds each distinct set once. A block is three little-endian 32-bit
// words: its number, its low bits and its high bits.
type setTable struct {
	data  []byte
	spans map[xxh3.Uint128]span
}

func (t *setTable) internSet(set usage.Set) span {
	const blockBytes = 12
	if len(set) == 0 {
		return span{}
	}
	start := len(t.data)
	for _, block := range set {
		t.data = binary.LittleEndian.AppendUint32(t.data, uint32(block.Index))
		t.data = binary.LittleEndian.AppendUint64(t.data, block.Bits)
	}
	hash := xxh3.Hash128(t.data[start:])
	if _, known := t.spans[hash]; known {
		t.data = t.data[:start]
	} else {
		t.spans[hash] = span{start / blockBytes, len(t.data) / blockBytes}
	}
	return t.spans[hash]
}
