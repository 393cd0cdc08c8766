package finding

import (
	"cmp"
	"strings"
)

// CompareTargets orders the names of targets, with Java 8 before Java 11.
func CompareTargets(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// JoinTargets lists targets with a conjunction, as in "Java 8, 11 or 17".
func JoinTargets(targets []string, conjunction string) string {
	var text string
	for i, target := range targets {
		if i == 0 {
			text = target
			continue
		}
		if strings.HasPrefix(targets[i-1], "Java ") {
			target = strings.TrimPrefix(target, "Java ")
		}
		if i < len(targets)-1 {
			text += ", " + target
		} else {
			text += " " + conjunction + " " + target
		}
	}
	return text
}
