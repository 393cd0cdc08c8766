package spec

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tass/config"
	"tass/internal/contract/ltl"
	"tass/internal/textfile"
)

const (
	maxClauseLength = 10_000
	maxParameters   = 8
)

// Load reads the contracts of a file, which may also be a .tass.toml, and adds the named built-in rule sets. With
// some of those, path may be empty.
func Load(path string, builtins ...string) (*File, error) {
	f := &File{Path: filepath.ToSlash(path), Policy: "throw"}
	if path != "" {
		if err := f.decodeFile(path, &builtins); err != nil {
			return nil, err
		}
	}
	if err := f.addBuiltins(builtins); err != nil {
		return nil, err
	} else if len(f.Contracts) == 0 {
		return nil, fmt.Errorf("%s has no [[contract]]", path)
	}
	return f, nil
}

// decodeFile sets the contracts and the policy of f, and appends the file's rule sets to builtins.
func (f *File) decodeFile(path string, builtins *[]string) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	var named []string
	r := decoder(strings.Split(text, "\n"))
	keys := config.Keys{
		"on-violation": config.DecodeString(&f.Policy, newEnumParser("policy", "log", "throw", "quit")),
		"builtin":      config.DecodeStrings(&named, newEnumParser("built-in rule set", ListBuiltins()...)),
		"contract":     config.DecodeList(&f.Contracts, r.decodeContract),
	}
	decode := keys.Decode
	if strings.HasSuffix(path, config.FileName) {
		decode = keys.DecodeKnownKeys
	}
	err = config.DecodeText(path, text, decode)
	*builtins = slices.Concat(*builtins, named)
	return err
}

func newEnumParser[T ~string](kind string, valid ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		var names []string
		for _, choice := range valid {
			names = append(names, string(choice))
			if strings.EqualFold(text, string(choice)) {
				return choice, nil
			}
		}
		return "", config.NewUnknownNameError(kind, text, names)
	}
}

// decoder decodes contracts. It holds the lines of the file, to find the line of each clause.
type decoder []string

// findItemLine returns the line of an item in a multi-line array, searching from the line of key.
func (r decoder) findItemLine(key config.Node, item string) int {
	for i := key.Line - 1; 0 <= i && i < len(r); i++ {
		if strings.Contains(r[i], `"`+item+`"`) || strings.Contains(r[i], `'`+item+`'`) {
			return i + 1
		} else if strings.HasSuffix(strings.TrimSpace(r[i]), "]") {
			break
		}
	}
	return key.Line
}

func (r decoder) decodeContract(c *Contract, n config.Node) error {
	c.Line = n.Line
	c.Scope = PerObject
	keys := config.Keys{
		"class": func(n config.Node) error {
			c.Line = n.Line
			return config.DecodeString(&c.Class, config.ParseString)(n)
		},
		"in":              config.DecodeStrings(&c.In, config.ParseString),
		"scope":           config.DecodeString(&c.Scope, newEnumParser("scope", PerObject, PerCall, PerProgram)),
		"call-sites-only": config.DecodeBool(&c.CallSitesOnly),
		"description":     config.DecodeString(&c.Description, config.ParseString),
		"lock": func(n config.Node) error {
			c.Lock = Clause{Line: n.Line, Kind: "lock"}
			return config.DecodeString(&c.Lock.Text, config.ParseString)(n)
		},
		"parameters": config.DecodeStrings(&c.Parameters, parseDeclaration),
		"variables":  config.DecodeStrings(&c.Variables, parseDeclaration),
		"invariant":  r.newClauseDecoder("invariant", &c.Invariants),
		"events": config.DecodeEntries(
			func(name string, n config.Node) error { return r.decodeEvents(c, name, n) },
		),
		"method": config.DecodeEntries(func(pattern string, n config.Node) error {
			return r.decodeMethod(c, pattern, n)
		}),
	}
	err := config.DecodeEntries(func(key string, _ config.Node) error {
		if strings.HasPrefix(key, "requires") || strings.HasPrefix(key, "ensures") {
			return fmt.Errorf(`%s belongs to a method; put it under a line such as [contract.method."push(int x)"]`,
				key)
		} else if key == "on-violation" || key == "builtin" {
			return fmt.Errorf("%s applies to the whole file; put it at the top, before the first [[contract]]", key)
		}
		return nil
	})(n)
	if err := cmp.Or(err, keys.Decode(n)); err != nil {
		return err
	}
	switch {
	case c.Class == "":
		return errors.New(`this contract has no class key; add a line such as class = "com.acme.Account"`)
	case len(c.Events) > 0 && !c.IsTemporal():
		return errors.New("this contract has events, but no requires-past or ensures-future that would use them")
	case len(c.Invariants) == 0 && !slices.ContainsFunc(c.Methods, Method.hasClauses):
		return errors.New("this contract has no clause, so it would check nothing")
	case len(c.Parameters)+len(c.Variables) > 0 && !c.IsTemporal():
		return errors.New("this contract has parameters or variables, but no formula that would use them")
	case len(c.Parameters) > 0 && c.Scope != PerObject:
		return errors.New("the parameters identify the traces of this contract, so it takes no scope")
	case len(c.Parameters) > maxParameters:
		return fmt.Errorf("this contract has %d parameters, above the limit of %d", len(c.Parameters), maxParameters)
	case c.Lock.Text != "" && len(c.Invariants) == 0:
		return errors.New("this contract has a lock, but no invariant that would use it")
	case c.IsTemporal() && c.IsPattern():
		return errors.New("a contract with formulas applies to one class; name a common supertype instead of a pattern")
	}
	var names []string
	for _, declaration := range slices.Concat(c.Parameters, c.Variables) {
		if slices.Contains(names, declaration.Name) {
			return fmt.Errorf("%s is declared twice", declaration.Name)
		}
		names = append(names, declaration.Name)
	}
	return nil
}

func (r decoder) decodeMethod(c *Contract, pattern string, n config.Node) (err error) {
	m := Method{Line: n.Line}
	if m.Pattern, err = ParsePattern(pattern); err != nil {
		return err
	}
	err = config.Keys{
		"requires":       r.newClauseDecoder("requires", &m.Requires),
		"requires-else":  r.newClauseDecoder("requires-else", &m.RequiresElse),
		"bind":           config.DecodeString(&m.Bindings, parseBindings),
		"ensures":        r.newClauseDecoder("ensures", &m.Ensures),
		"requires-past":  r.newClauseDecoder("requires-past", &m.Past),
		"ensures-future": r.newClauseDecoder("ensures-future", &m.Future),
	}.Decode(n)
	switch {
	case err != nil:
		return err
	case m.Pattern.Class != "" && len(m.Requires)+len(m.RequiresElse)+len(m.Ensures) > 0:
		return fmt.Errorf("requires and ensures apply to the contract's own class; "+
			"give %s a [[contract]], and omit its name here", m.Pattern.Class)
	case len(m.Bindings) > 0 && len(m.Past)+len(m.Future) == 0:
		return fmt.Errorf("%s has bindings, but no formula that would use them", pattern)
	case !m.hasClauses() && c.Scope != PerCall:
		return fmt.Errorf("%s has no clause, so it would check nothing", pattern)
	}
	c.Methods = append(c.Methods, m)
	return nil
}

func (r decoder) newClauseDecoder(kind string, to *[]Clause) config.Decoder {
	return config.DecodeList(to, func(c *Clause, n config.Node) error {
		err := config.DecodeString(&c.Text, config.ParseString)(n)
		c.Kind = kind
		c.Line = r.findItemLine(n, c.Text)
		if len(c.Text) > maxClauseLength {
			return fmt.Errorf("a clause is longer than %d characters, which is the limit", maxClauseLength)
		}
		return err
	})
}

func (r decoder) decodeEvents(c *Contract, name string, n config.Node) error {
	if !ltl.IsName(name) {
		return fmt.Errorf("%q cannot name an event; use letters, digits and _, and no operator of a formula", name)
	}
	var events []Event
	err := config.DecodeStrings(&events, func(text string) (Event, error) {
		e, err := parseEvent(text)
		e.Name = name
		e.Line = r.findItemLine(n, text)
		return e, err
	})(n)
	if err == nil && len(events) == 0 {
		err = fmt.Errorf("the event %s would never happen, since its list is empty", name)
	}
	c.Events = append(c.Events, events...)
	return err
}
