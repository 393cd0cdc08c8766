package marker

import (
	"slices"

	"tass/internal/javasyntax"
)

// Each method in this file parses a statement, and reports whether it can complete normally (JLS 14.22). javac rejects
// a check after a statement that cannot.

// jump is a break or a continue.
type jump struct{ keyword, label string }

// resolveJumps removes the jumps equal to j from pendingJumps[firstJump:], and reports whether there were any.
func (p *parser) resolveJumps(firstJump int, j jump) bool {
	before := len(p.pendingJumps)
	unresolved := slices.DeleteFunc(p.pendingJumps[firstJump:], func(other jump) bool { return other == j })
	p.pendingJumps = p.pendingJumps[:firstJump+len(unresolved)]
	return len(p.pendingJumps) < before
}

// parseBodyBlock parses a block that is the body of the preceding construct.
func (p *parser) parseBodyBlock() bool {
	p.setPositionKind(beforeBrace)
	return p.parseBlock()
}

func (p *parser) parseBlock() bool {
	p.expect("{")
	first := p.tokenIndex
	completes := p.parseStatements()
	// A constructor call later in the block implies Java 25, which allows statements before it.
	if p.constructorCallIndex == first {
		p.positionKinds[first] = beforeConstructorCall
	}
	p.expect("}")
	return completes
}

// parseStatements parses the statements of a block, or of one case of a switch.
func (p *parser) parseStatements() bool {
	next, callIndex := statementStart, 0
	for p.setPositionKind(next); !p.isAtBlockEnd() && !p.isAtCaseLabel(); p.setPositionKind(next) {
		start, isJump := p.tokenIndex, p.isAtJump()
		switch completes := p.parseStatement(); {
		case isJump:
			next = afterJump
		case !completes:
			next = unreachable
		}
		if p.constructorCallIndex == start {
			callIndex = start
		}
	}
	p.constructorCallIndex = callIndex // ignore calls in local and anonymous classes
	return next == statementStart
}

func (p *parser) parseStatement(labels ...string) bool {
	p.enterNesting()
	defer p.leaveNesting()
	switch p.peek(0).Text {
	case "{":
		return p.parseBlock()
	case "if":
		return p.parseIf()
	case "while", "for", "do":
		return p.parseLoop(labels)
	case "try":
		return p.parseTry()
	case "switch":
		return p.parseSwitch()
	case "synchronized":
		p.advance()
		p.parseParentheses()
		return p.parseBodyBlock()
	}
	switch {
	case p.isAtJump():
		p.parseJump()
		return false
	case p.peek(0).IsWord() && p.peek(1).Text == ":":
		return p.parseLabeled(labels)
	}
	p.parseSimpleStatement()
	return true
}

// parseBody parses the body of an if, else or loop. before is the kind of the position before a body without braces.
func (p *parser) parseBody(before positionKind) bool {
	if p.isAt("{") {
		return p.parseBodyBlock()
	}
	p.setPositionKind(before)
	return p.parseStatement()
}

func (p *parser) parseSimpleStatement() {
	start, callsConstructor := p.tokenIndex, false
	for !p.isAt(";") && !p.isAtBlockEnd() {
		if p.tryParseTypeDeclaration() {
			return
		}
		callsConstructor = callsConstructor || (p.isAt("super") || p.isAt("this")) && p.peek(1).Text == "("
		p.parseExpressionPart()
	}
	p.expect(";")
	if callsConstructor {
		p.constructorCallIndex = start
	}
}

func (p *parser) isAtJump() bool {
	switch p.peek(0).Text {
	case "return", "throw", "break", "continue":
		return true
	case "yield":
		// It may still be the name of a variable or a label.
		switch next := p.peek(1).Text; next {
		case "<", "[", ":", ".":
		case "++", "--":
			return p.inSwitchExpression && p.peek(2).Text != ";"
		default:
			return p.inSwitchExpression && !javasyntax.IsAssignmentOperator(next)
		}
	}
	return false
}

func (p *parser) parseJump() {
	if p.isAt("break") || p.isAt("continue") {
		j := jump{keyword: p.peek(0).Text}
		if p.peek(1).IsWord() {
			j.label = p.peek(1).Text
		}
		p.pendingJumps = append(p.pendingJumps, j)
	}
	p.parseThrough(";")
}

func (p *parser) parseLabeled(outer []string) bool {
	name, firstJump := p.peek(0).Text, len(p.pendingJumps)
	p.advance()
	p.advance()
	p.setPositionKind(afterLabel)
	completes := p.parseStatement(append(outer, name)...)
	return p.resolveJumps(firstJump, jump{"break", name}) || completes
}

func (p *parser) parseIf() bool {
	p.advance()
	p.parseParentheses()
	completes := p.parseBody(afterIf)
	if !p.accept("else", beforeElse) {
		return true
	}
	return p.parseBody(afterElse) || completes
}

func (p *parser) parseLoop(labels []string) bool {
	firstJump, isDo := len(p.pendingJumps), p.isAt("do")
	p.advance()
	isInfinite := !isDo && p.parseLoopHeader()
	repeats := p.parseBody(afterLoopHeader)
	for _, name := range append(labels, "") {
		repeats = p.resolveJumps(firstJump, jump{"continue", name}) || repeats
	}
	if isDo {
		p.setPositionKind(beforeDoCondition)
		p.expect("while")
		isInfinite = p.parseLoopHeader() || !repeats
		p.expect(";")
	}
	return p.resolveJumps(firstJump, jump{"break", ""}) || !isInfinite
}

// parseLoopHeader parses the parenthesized header of a loop, and reports whether its condition is absent or the literal
// true. Other constant expressions are not evaluated.
func (p *parser) parseLoopHeader() (isInfinite bool) {
	p.expect("(")
	start, semicolons := p.tokenIndex, []int(nil)
	for !p.isAt(")") && !p.isAtBlockEnd() {
		if p.isAt(";") {
			semicolons = append(semicolons, p.tokenIndex)
		}
		p.parseExpressionPart()
	}
	condition := p.tokens[start:p.tokenIndex]
	if len(semicolons) == 2 {
		condition = p.tokens[semicolons[0]+1 : semicolons[1]]
	}
	p.expect(")")
	return !slices.ContainsFunc(condition, func(t token) bool {
		return t.Text != "true" && t.Text != "(" && t.Text != ")"
	})
}

func (p *parser) parseTry() bool {
	firstJump := len(p.pendingJumps)
	p.advance()
	if p.isAt("(") {
		p.parseParentheses()
	}
	completes := p.parseBodyBlock()
	for p.accept("catch", beforeHandler) {
		p.parseParentheses()
		completes = p.parseBodyBlock() || completes
	}
	finallyFirstJump := len(p.pendingJumps)
	if p.accept("finally", beforeHandler) && !p.parseBodyBlock() {
		p.pendingJumps = slices.Delete(p.pendingJumps, firstJump, finallyFirstJump) // an abrupt finally discards them
		return false
	}
	return completes
}

func (p *parser) isAtCaseLabel() bool {
	return p.isAt("case") || p.isAt("default") && (p.peek(1).Text == ":" || p.peek(1).Text == "->")
}

// parseSwitch parses a switch statement or expression.
func (p *parser) parseSwitch() bool {
	p.enterNesting()
	defer p.leaveNesting()
	firstJump := len(p.pendingJumps)
	p.advance()
	p.parseParentheses()
	p.setPositionKind(beforeBrace)
	p.expect("{")
	p.setPositionKind(beforeFirstCase)
	var exhaustive, completes bool
	for p.isAtCaseLabel() {
		exhaustive = p.parseCaseLabel() || exhaustive
		if p.accept("->", midStatement) {
			completes = p.parseRuleBody() || completes
			p.setPositionKind(inSwitchRules)
		} else {
			p.expect(":")
			completes = p.parseStatements()
		}
	}
	p.expect("}")
	return p.resolveJumps(firstJump, jump{"break", ""}) || completes || !exhaustive
}

// parseRuleBody parses the body of a switch rule: a block, a throw statement or an expression.
func (p *parser) parseRuleBody() bool {
	if p.isAt("{") {
		return p.parseBodyBlock()
	}
	p.setPositionKind(inSwitchRules)
	throws := p.isAt("throw")
	p.parseThrough(";")
	return !throws
}

// parseCaseLabel parses a label up to its colon or arrow, and reports whether it makes the switch exhaustive, as
// default, null and any pattern do.
func (p *parser) parseCaseLabel() (exhaustive bool) {
	if p.isAt("case") {
		p.advance()
	}
	for conditionals := 0; !p.isAt("->") && !p.isAtBlockEnd(); p.parseExpressionPart() {
		current, next := p.peek(0), p.peek(1)
		switch {
		case current.Text == ":" && conditionals == 0:
			return exhaustive
		case current.Text == ":":
			conditionals--
		case current.Text == "?" && !p.isAfter("<") && !p.isAfter(","): // not a wildcard
			conditionals++
		case current.Text == "default", current.Text == "null", current.Text == "[":
			exhaustive = true
		case current.IsWord() && (next.IsWord() || next.Text == "("):
			exhaustive = true
		case current.Text == "<": // type arguments of a pattern
			exhaustive = true
		}
	}
	return exhaustive
}
