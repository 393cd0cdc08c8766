package ltl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxTokens = 1000
	// maxAtoms reserves one bit of Letter for a contract's trigger atom.
	maxAtoms = 63
)

// Parse parses a formula. The precedence, from highest to lowest, is: unary operators, U R W S, &, |, ->, <->.
// All binary operators are right-associative.
func Parse(text string) (*Formula, error) {
	tokens, err := tokenize(text)
	if err != nil {
		return nil, err
	}
	p := parser{tokens}
	f, err := p.parseBinary(0)
	switch {
	case err != nil:
		return nil, err
	case p.peekToken() == ")":
		return nil, errors.New("unmatched )")
	case p.peekToken() != "":
		return nil, p.newMissingOperatorError()
	case len(f.ListAtoms()) > maxAtoms:
		return nil, fmt.Errorf("the formula has more than %d atoms", maxAtoms)
	}
	return f, nil
}

// IsName reports whether text parses as the name of an atom.
func IsName(text string) bool {
	f, err := Parse(text)
	return err == nil && f.Name == text && text[0] != '{'
}

type parser struct{ tokens []string }

func (p *parser) peekToken() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) nextToken() string {
	token := p.peekToken()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

var binaryLevels = [...][]Op{{Iff}, {Implies}, {Or}, {And}, {Until, Release, WeakUntil, Since}}

func (p *parser) parseBinary(level int) (*Formula, error) {
	if level == len(binaryLevels) {
		return p.parseUnary()
	}
	left, err := p.parseBinary(level + 1)
	if err != nil || !slices.Contains(binaryLevels[level], Op(p.peekToken())) {
		return left, err
	}
	f := &Formula{Op: Op(p.nextToken()), Left: left}
	f.Right, err = p.parseBinary(level)
	return f, err
}

func (p *parser) parseUnary() (f *Formula, err error) {
	token := p.nextToken()
	switch op := Op(token); op {
	case Not, Next, WeakNext, Eventually, Always, Yesterday, Once, Historically:
		f = &Formula{Op: op}
		f.Left, err = p.parseUnary()
		return f, err
	case True, False:
		return &Formula{Op: op}, nil
	case "(":
		if f, err = p.parseBinary(0); err != nil {
			return nil, err
		} else if p.peekToken() == "" {
			return nil, errors.New("unmatched (")
		} else if p.peekToken() != ")" {
			return nil, p.newMissingOperatorError()
		}
		p.nextToken()
		return f, nil
	case "":
		return nil, errors.New("unexpected end of formula; expected an atom")
	case ")", And, Or, Implies, Iff, Until, Release, WeakUntil, Since:
		return nil, fmt.Errorf("an atom is missing before %s", token)
	}
	if strings.Trim(token, "XFGYOH") == "" { // a sequence of unary operators, such as GF
		p.tokens = append(strings.Split(token, ""), p.tokens...)
		return p.parseUnary()
	}
	return &Formula{Op: Atom, Name: token}, nil
}

func (p *parser) newMissingOperatorError() error {
	if p.peekToken() == "(" {
		return errors.New(
			"an operator is missing before (; events take no arguments, and a Java predicate goes in braces")
	}
	return fmt.Errorf("an operator is missing before %q; the binary operators are & | -> <-> U R W S", p.peekToken())
}
