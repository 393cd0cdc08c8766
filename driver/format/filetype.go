package format

import "tass/internal/overwrite"

const siteCountPattern = `( \([\d,]+ sites\))?`

// FileType recognises a report or a range in any format, so that a run may
// replace the report of an earlier one.
var FileType = overwrite.NewTextType("report",
	`(?m:^)(no|[\d,]+) (new )?errors?`+siteCountPattern+
		`( and [\d,]+ (new )?warnings?`+siteCountPattern+`)? in \d.*\s*\z`, // text
	`\A`+markdownMarker,
	`\A\s*\{\s*"findings":\s*\[`,                      // json
	`\A\s*\{(?s:.*)"driver":\s*\{\s*"name":\s*"tass"`, // sarif
	`\A::(error|warning|notice) .*title=tass`,         // github
	`\A\[\s*(\]\s*\z|\{(?s:.*)"check_name":)`,         // gitlab
	`\A<\?xml[^>]*>\s*<(checkstyle|testsuites)\b`,     // checkstyle, junit
	`\A(Module .*\n)?Java \d+( to \d+)? +\| `,         // range as text
	`\A\s*\{\s*"classes":\s*\d+,\s*"unjudged":`,       // range as json
	`\A<!doctype html>(?s:.*)<meta name="generator" content="`+htmlGenerator+`">`,
)
