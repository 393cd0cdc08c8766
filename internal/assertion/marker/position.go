package marker

// positionKind classifies the position before a token.
type positionKind uint8

const (
	midStatement positionKind = iota
	statementStart
	betweenMembers
	inArrayInitializer
	afterIf
	afterElse
	afterLoopHeader
	afterArrow
	afterLabel
	beforeBrace
	beforeElse
	beforeHandler
	beforeDoCondition
	beforeFirstCase
	beforeConstructorCall
	inSwitchRules
	afterJump
	unreachable
)

const bracesAdvice = "put the body in braces, with the marker inside them"

var invalidPositions = [...]struct{ description, advice string }{
	midStatement: {
		"in the middle of a statement or declaration",
		"move it before or after the whole statement",
	},
	betweenMembers:     {"outside a method, constructor or initializer", "move it into one"},
	inArrayInitializer: {"in an array initializer", "move it after the statement that creates the array"},
	afterIf:            {"between an if and its body, where it would become the body", bracesAdvice},
	afterElse:          {"between an else and its body, where it would become the body", bracesAdvice},
	afterLoopHeader:    {"between a loop's header and its body, where it would become the body", bracesAdvice},
	afterArrow:         {"after a lambda's arrow, where it would become the body", bracesAdvice},
	afterLabel:         {"after a label, which it would separate from its statement", "move it before the label"},
	beforeBrace:        {"before an opening brace", "move it after the brace"},
	beforeElse: {
		"before an else, which it would separate from its if",
		"move it into a branch with braces, or after the whole if statement",
	},
	beforeHandler: {
		"before a catch or finally, which it would separate from its try",
		"move it into one of the blocks, or after the whole try statement",
	},
	beforeDoCondition:     {"before the while of a do loop", "move it to the end of the loop's body, inside braces"},
	beforeFirstCase:       {"before the first case of a switch", "move it before the switch, or after a case label"},
	beforeConstructorCall: {"before super(...) or this(...), which must come first", "move it after the call"},
	inSwitchRules:         {"among switch rules", "give the rule a body in braces, with the marker inside them"},
	afterJump: {
		"after return, throw, break, continue or yield, where it would never run",
		"move it before that statement",
	},
	unreachable: {
		"after a statement that never completes normally, where it would never run",
		"move it to a reachable position",
	},
}

func (kind positionKind) newDiagnostic() *Diagnostic {
	return newError("VERIFY is not allowed "+invalidPositions[kind].description, invalidPositions[kind].advice)
}
