package report

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"tass/internal/usage"
)

// Export writes a sorted survey as CSV or JSON Lines: one line for each
// application and symbol that it refers to.
func Export(ctx context.Context, w io.Writer, format string, survey *usage.Survey) error {
	appColumns := []string{"application", "digest"}
	symbolColumns := []string{"kind", "package", "class", "member", "descriptor"}
	buffered := bufio.NewWriterSize(w, 256<<10)
	out := &errWriter{w: buffered}
	open, end, encode := "{", "}\n", encodeJSONFields
	if format == CSV {
		open, end, encode = "", "\n", func(_ []string, values []any) string { return encodeCSVCells(values) }
		out.print(strings.Join(slices.Concat(appColumns, symbolColumns), ","), end)
	}

	// The application's and the symbol's columns are each encoded once, because there may be millions of lines.
	var suffixes []string
	type row struct {
		symbol int
		bits   uint64
	}
	blocks := make([][]row, len(survey.Applications)/usage.BlockSize+1)
	for i, s := range slices.SortedFunc(maps.Keys(survey.Users), usage.Symbol.Compare) {
		values := []any{string(s.GetKind()), s.GetPackage(), s.Class, nilIfEmpty(s.Member), nilIfEmpty(s.Descriptor)}
		suffixes = append(suffixes, encode(symbolColumns, values)+end)
		for _, block := range survey.Users[s] {
			blocks[block.Index] = append(blocks[block.Index], row{i, block.Bits})
		}
	}
	for i, app := range survey.Applications {
		if err := cmp.Or(out.err, ctx.Err()); err != nil {
			return err
		}
		prefix := open + encode(appColumns, []any{app.Label, nilIfEmpty(app.Digest)}) + ","
		for _, r := range blocks[i/usage.BlockSize] {
			if r.bits>>(i%usage.BlockSize)&1 != 0 {
				out.print(prefix, suffixes[r.symbol])
			}
		}
	}
	return buffered.Flush()
}
