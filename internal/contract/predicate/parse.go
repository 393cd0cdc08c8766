package predicate

import (
	"slices"
	"strings"
	"unicode/utf16"

	"tass/internal/javasyntax"
)

// node is a node of the syntax tree.
type node struct {
	kind nodeKind
	// token is the operator, or the name of a variable, field or method.
	token    string
	operands []*node
	// typ is the type of a cast, of an instanceof, or of a quantifier's variable.
	typ typeName
	// literal is a number, a uint16 for a char, a string, a bool or nil.
	literal any
	// boundVariable is a quantifier's variable, and rangeOperator is its ".." or "..<".
	boundVariable, rangeOperator string
	text                         string
}

type nodeKind uint8

const (
	literalNode nodeKind = iota
	nameNode
	fieldNode       // of the operand
	callNode        // with the receiver, or nil, before the arguments
	indexNode       // array and index
	unaryNode       // operand
	binaryNode      // left and right
	conditionalNode // condition and both results
	castNode
	instanceOfNode
	quantifierNode // the body, and then a collection or both ends of a range
)

type typeName struct {
	name       string
	dimensions int
}

type parser struct {
	text     string
	tokens   []javasyntax.Token
	position int
}

func parsePredicate(text string) *node {
	p := &parser{text: text, tokens: tokenize(text)}
	n := p.parseExpression()
	if p.peekToken(0) != "" {
		p.failExpected("an operator")
	}
	return n
}

func (p *parser) peekToken(ahead int) string {
	return p.tokens[min(p.position+ahead, len(p.tokens)-1)].Text
}

func (p *parser) nextToken() string {
	word := p.peekToken(0)
	p.position = min(p.position+1, len(p.tokens)-1)
	return word
}

func (p *parser) acceptToken(word string) bool {
	found := p.peekToken(0) == word
	if found {
		p.nextToken()
	}
	return found
}

func (p *parser) expectToken(word string) {
	if !p.acceptToken(word) {
		p.failExpected(word)
	}
}

// operatorSuggestions maps operators of other languages, and typographic characters, to Java's.
var operatorSuggestions = map[string]string{
	"and": "&&", "or": "||", "implies": "==>", "=>": "==> or >=",
	"≤": "<=", "≥": ">=", "≠": "!=", "“": `"`, "‘": "'", "−": "-", "–": "-",
}

func (p *parser) failExpected(expected string) {
	switch word := p.peekToken(0); word {
	case "":
		failf("%s is missing at the end", expected)
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=":
		failf("a predicate cannot assign; did you mean ==?")
	case "++", "--", "new":
		failf("a predicate must be free of side effects, so it cannot use %s", word)
	case ";":
		failf("a predicate is one expression, with no ;")
	case "->", "::":
		failf("a predicate cannot use %s; an implication is written ==>, and all(x in xs : ...) replaces a lambda",
			word)
	case `"`, "'":
		failf("unterminated literal that starts with %s", word)
	default:
		if suggestion, ok := operatorSuggestions[word]; ok {
			failf("did you mean %s for %s?", suggestion, word)
		}
		failf("%s is missing before %s", expected, word)
	}
}

func (p *parser) parseName() string {
	if !IsName(p.peekToken(0)) {
		p.failExpected("a name")
	}
	return p.nextToken()
}

// finishNode sets the text of n to the tokens from index start to the current one.
func (p *parser) finishNode(start int, n node) *node {
	n.text = strings.Join(strings.Fields(p.text[p.tokens[start].Start:p.tokens[p.position-1].GetEnd()]), " ")
	return &n
}

// parseExpression parses the operator ?:, which as in JML has a lower precedence than ==>.
func (p *parser) parseExpression() *node {
	start := p.position
	n := p.parseBinary(0)
	if !p.acceptToken("?") {
		return n
	}
	thenValue := p.parseExpression()
	p.expectToken(":")
	return p.finishNode(start, node{kind: conditionalNode, operands: []*node{n, thenValue, p.parseExpression()}})
}

var precedence = [...][]string{
	{"==>"}, {"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">=", "instanceof"},
	{"<<", ">>", ">>>"}, {"+", "-"}, {"*", "/", "%"},
}

func (p *parser) parseBinary(level int) *node {
	if level == len(precedence) {
		return p.parseUnary()
	}
	start := p.position
	n := p.parseBinary(level + 1)
	for slices.Contains(precedence[level], p.peekToken(0)) {
		switch op := p.nextToken(); op {
		case "instanceof":
			t, ok := p.parseTypeName()
			if !ok {
				p.failExpected("a type")
			}
			next := p.peekToken(0)
			if _, isOperator := operatorSuggestions[next]; IsName(next) && !isOperator && next != "instanceof" {
				failf("instanceof cannot declare %s here; cast instead, as in ((%s) %s)", next, t.name, n.text)
			}
			n = p.finishNode(start, node{kind: instanceOfNode, typ: t, operands: []*node{n}})
		case "==>": // right-associative
			n = p.finishNode(start, node{kind: binaryNode, token: op, operands: []*node{n, p.parseBinary(level)}})
		default:
			n = p.finishNode(start, node{kind: binaryNode, token: op, operands: []*node{n, p.parseBinary(level + 1)}})
		}
	}
	return n
}

func (p *parser) parseUnary() *node {
	start := p.position
	switch op := p.peekToken(0); {
	case op == "-" && javasyntax.IsNumber(p.peekToken(1)):
		p.nextToken()
		return p.finishNode(start, node{literal: parseNumber(p.nextToken(), true)})
	case op == "!" || op == "~" || op == "-" || op == "+":
		return p.finishNode(start, node{kind: unaryNode, token: p.nextToken(), operands: []*node{p.parseUnary()}})
	case p.acceptToken("("):
		t, isType := p.parseTypeName()
		if isType && p.acceptToken(")") && (findPrimitiveType(t.name) != "" || startsOperand(p.peekToken(0))) {
			return p.finishNode(start, node{kind: castNode, typ: t, operands: []*node{p.parseUnary()}})
		}
		p.position = start
	}
	return p.parsePostfix()
}

// startsOperand distinguishes the cast (T) x from (a) + x (JLS 15.16).
func startsOperand(word string) bool {
	return IsName(word) && word != "instanceof" || javasyntax.IsNumber(word) ||
		word != "" && word != "!=" && strings.ContainsAny(word[:1], `("'!~`)
}

// parseTypeName parses a type, and skips its type arguments.
func (p *parser) parseTypeName() (t typeName, ok bool) {
	if !IsName(p.peekToken(0)) {
		return t, false
	}
	for t.name = p.nextToken(); p.peekToken(0) == "." && IsName(p.peekToken(1)); {
		t.name += p.nextToken() + p.nextToken()
	}
	for depth := 0; depth > 0 || p.peekToken(0) == "<"; {
		word := p.nextToken()
		if !IsName(word) && !slices.Contains([]string{"<", ">", ">>", ">>>", ",", "?", ".", "[", "]"}, word) {
			return t, false
		}
		depth += strings.Count(word, "<") - strings.Count(word, ">")
	}
	for p.peekToken(0) == "[" && p.peekToken(1) == "]" {
		p.position += 2
		t.dimensions++
	}
	return t, true
}

func (p *parser) parsePostfix() *node {
	start := p.position
	n := p.parsePrimary()
	for {
		switch {
		case p.acceptToken("["):
			i := p.parseExpression()
			p.expectToken("]")
			n = p.finishNode(start, node{kind: indexNode, operands: []*node{n, i}})
		case p.acceptToken("."):
			if word := p.parseName(); p.peekToken(0) == "(" {
				n = p.parseCall(start, n, word)
			} else {
				n = p.finishNode(start, node{kind: fieldNode, token: word, operands: []*node{n}})
			}
		default:
			return n
		}
	}
}

func (p *parser) parsePrimary() *node {
	start, word := p.position, p.peekToken(0)
	var n node
	switch {
	case p.acceptToken("("):
		n := p.parseExpression()
		p.expectToken(")")
		return n
	case word == "true" || word == "false":
		n.literal = word == "true"
	case word == "null":
	case javasyntax.IsNumber(word):
		n.literal = parseNumber(word, false)
	case len(word) > 1 && word[0] == '"':
		n.literal = string(utf16.Decode(unquoteLiteral(word)))
	case len(word) > 1 && word[0] == '\'':
		if len(unquoteLiteral(word)) != 1 {
			failf("%s is not one char; a string goes in double quotes", word)
		}
		n.literal = unquoteLiteral(word)[0]
	case !IsName(word) || word == "new":
		p.failExpected("a value")
	case p.peekToken(1) != "(":
		n = node{kind: nameNode, token: word}
	case (word == "all" || word == "any") && IsName(p.peekToken(2)) && p.isQuantifier():
		return p.parseQuantifier()
	default:
		return p.parseCall(start, nil, p.nextToken())
	}
	p.nextToken()
	return p.finishNode(start, n)
}

func (p *parser) parseCall(start int, receiver *node, method string) *node {
	n := node{kind: callNode, token: method, operands: []*node{receiver}}
	for p.expectToken("("); !p.acceptToken(")"); {
		if len(n.operands) > 1 && !p.acceptToken(",") {
			p.failExpected(")")
		}
		n.operands = append(n.operands, p.parseExpression())
	}
	return p.finishNode(start, n)
}

const quantifierSyntax = "a quantifier has the form all(i in 0 ..< size : items[i] != null) " +
	"or any(String s in names : s.isEmpty())"

// isQuantifier distinguishes a quantifier, even a malformed one, from a method call.
func (p *parser) isQuantifier() bool {
	ahead := *p
	ahead.position += 2
	_, ok := ahead.parseTypeName()
	return ok && (IsName(ahead.peekToken(0)) && ahead.peekToken(0) != "instanceof" || ahead.peekToken(0) == ":")
}

func (p *parser) parseQuantifier() *node {
	start := p.position
	n := node{kind: quantifierNode, token: p.nextToken()}
	p.nextToken()
	if p.peekToken(1) != "in" {
		n.typ, _ = p.parseTypeName()
	}
	n.boundVariable = p.nextToken()
	if !IsName(n.boundVariable) || !p.acceptToken("in") {
		failf(quantifierSyntax)
	}
	n.operands = []*node{nil, p.parseBinary(0)}
	if p.peekToken(0) == ".." || p.peekToken(0) == "..<" {
		n.rangeOperator = p.nextToken()
		n.operands = append(n.operands, p.parseBinary(0))
	}
	if !p.acceptToken(":") {
		failf(quantifierSyntax)
	}
	n.operands[0] = p.parseExpression()
	p.expectToken(")")
	return p.finishNode(start, n)
}
