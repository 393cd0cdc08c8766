package marker

import "fmt"

// maxNestingDepth is far above the depth at which javac overflows its stack.
const maxNestingDepth = 10_000

// parser classifies positions by recursive descent. This file parses declarations and expressions, only as far as is
// needed to find the blocks that they contain.
type parser struct {
	tokens        []token
	positionKinds []positionKind
	tokenIndex    int
	depth         int
	syntaxError   *offsetDiagnostic

	// pendingJumps holds the reachable break and continue statements whose target is still being parsed.
	pendingJumps []jump
	// inSwitchExpression is true where yield is a keyword, and not a call to Thread.yield.
	inSwitchExpression bool
	// constructorCallIndex is the token index of the last super(...) or this(...) statement.
	constructorCallIndex int
}

// classifyPositions returns the kind of the position before each token, and the first syntax error.
func classifyPositions(stream *tokenStream) ([]positionKind, *offsetDiagnostic) {
	p := &parser{tokens: stream.tokens, positionKinds: make([]positionKind, len(stream.tokens))}
	if stream.lexicalError != nil {
		return p.positionKinds, stream.lexicalError
	}
	if _, isModule := parseModule(stream.tokens); isModule {
		for i := range p.positionKinds {
			p.positionKinds[i] = betweenMembers
		}
		return p.positionKinds, nil
	}
	p.parseMembers()
	p.expect("")
	return p.positionKinds, p.syntaxError
}

func (p *parser) peek(ahead int) token { return p.tokens[min(p.tokenIndex+ahead, len(p.tokens)-1)] }

func (p *parser) isAt(text string) bool { return p.peek(0).Text == text }

func (p *parser) isAfter(text string) bool {
	return p.tokenIndex > 0 && p.tokens[p.tokenIndex-1].Text == text
}

func (p *parser) isAtBlockEnd() bool { return p.isAt("}") || p.isAt("") }

func (p *parser) advance() { p.tokenIndex = min(p.tokenIndex+1, len(p.tokens)-1) }

func (p *parser) setPositionKind(kind positionKind) { p.positionKinds[p.tokenIndex] = kind }

// accept consumes the current token if it equals text, and sets the kind of the position before it.
func (p *parser) accept(text string, kind positionKind) bool {
	found := p.isAt(text)
	if found {
		p.setPositionKind(kind)
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	switch {
	case p.isAt(text):
		p.advance()
	case p.isAt(""):
		p.fail(fmt.Sprintf("unexpected end of file, expected %q", text))
	default:
		p.fail(fmt.Sprintf("unexpected token %.20q", p.peek(0).Text))
	}
}

// fail records a syntax error and skips to the end of the input, which terminates every loop.
func (p *parser) fail(cause string) {
	if p.syntaxError == nil {
		p.syntaxError = newSyntaxError(p.peek(0).Start, cause)
	}
	p.tokenIndex = len(p.tokens) - 1
}

func (p *parser) enterNesting() {
	p.depth++
	if p.depth > maxNestingDepth {
		p.fail(fmt.Sprintf("nesting depth exceeds the limit of %d", maxNestingDepth))
	}
}

func (p *parser) leaveNesting() { p.depth-- }

// parseMembers parses the members of a class or of the compilation unit.
func (p *parser) parseMembers() {
	for p.setPositionKind(betweenMembers); !p.isAtBlockEnd(); p.setPositionKind(betweenMembers) {
		p.parseMember()
	}
}

func (p *parser) parseMember() {
	for hasParameters := false; !p.tryParseTypeDeclaration(); p.skipElement() {
		// After a parameter list, default is not a modifier: it starts the value of an annotation element.
		if p.isAt("=") || p.isAt(";") || p.isAtBlockEnd() || hasParameters && p.isAt("default") {
			p.parseThrough(";")
			return
		}
		if p.isAt("{") {
			p.parseBodyBlock()
			return
		}
		hasParameters = hasParameters || p.isAt("(")
	}
}

// tryParseTypeDeclaration parses a class, interface, enum or record if the current token is its keyword. Older code may
// use enum and record as identifiers.
func (p *parser) tryParseTypeDeclaration() bool {
	kind, afterName := p.peek(0).Text, p.peek(2).Text
	switch {
	case !p.peek(1).IsWord() || p.isAfter("."):
		return false
	case kind == "class", kind == "interface":
	case kind == "enum" && (afterName == "{" || afterName == "implements"):
	case kind == "record" && (afterName == "(" || afterName == "<"):
	default:
		return false
	}
	for !p.isAt("{") && !p.isAtBlockEnd() {
		p.skipElement()
	}
	p.parseClassBody(kind == "enum")
	return true
}

func (p *parser) parseClassBody(isEnum bool) {
	p.enterNesting()
	defer p.leaveNesting()
	p.expect("{")
	for isEnum && !p.isAt(";") && !p.isAtBlockEnd() {
		p.setPositionKind(betweenMembers)
		if p.isAt("{") {
			p.parseClassBody(false)
		} else {
			p.skipElement()
		}
	}
	p.parseMembers()
	p.expect("}")
}

// skipElement consumes an annotation, a parenthesized sequence, or a single token.
func (p *parser) skipElement() {
	if p.isAt("@") && p.peek(1).Text != "interface" {
		p.tokenIndex += 1 + len(readQualifiedName(p.tokens[p.tokenIndex+1:]))
		if !p.isAt("(") {
			return
		}
	}
	if p.isAt("(") {
		p.parseParentheses()
	} else {
		p.advance()
	}
}

func (p *parser) parseParentheses() {
	p.enterNesting()
	defer p.leaveNesting()
	p.expect("(")
	p.parseThrough(")")
}

func (p *parser) parseThrough(end string) {
	for !p.isAt(end) && !p.isAtBlockEnd() {
		p.parseExpressionPart()
	}
	p.expect(end)
}

// parseExpressionPart consumes one token of an expression, and the construct that the token opens.
func (p *parser) parseExpressionPart() {
	switch p.peek(0).Text {
	case ")":
		p.expect("(")
	case "switch":
		outer := p.inSwitchExpression
		p.inSwitchExpression = true
		p.parseSwitch()
		p.inSwitchExpression = outer
	case "->":
		p.advance()
		p.setPositionKind(afterArrow)
		if p.isAt("{") {
			p.parseBodyBlock()
		}
	case "{":
		if p.isAfter(")") {
			p.parseClassBody(false)
		} else {
			p.parseArrayInitializer()
		}
	default:
		p.skipElement()
	}
}

func (p *parser) parseArrayInitializer() {
	p.enterNesting()
	defer p.leaveNesting()
	p.advance()
	for ; !p.isAtBlockEnd(); p.parseExpressionPart() {
		p.setPositionKind(inArrayInitializer)
	}
	p.setPositionKind(inArrayInitializer)
	p.expect("}")
}
