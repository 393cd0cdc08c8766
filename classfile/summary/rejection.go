package summary

import (
	"tass/classfile/verify"
)

// rejection is the pointer-free form of a verify.Rejection.
type rejection struct {
	verdict verify.Verdict
	// class is an index into Batch.Classes, and reason a range of Batch.rejectionReasons.
	class  uint32
	reason span
}

// addRejections records the rejections of the class that is added next.
func (b *builder) addRejections(rejections []verify.Rejection) {
	for _, r := range rejections {
		start := len(b.rejectionReasons)
		b.rejectionReasons = append(b.rejectionReasons, r.Reason...)
		reason := span{uint32(start), uint32(len(b.rejectionReasons))}
		b.rejections = append(b.rejections, rejection{r.Verdict, uint32(len(b.Classes)), reason})
	}
}

// FindRejection returns the first failure of c on a Java release, among those that leave its declarations usable.
// Zero means the newest release.
func (b *Batch) FindRejection(c *Class, release int) (_ verify.Rejection, found bool) {
	for _, r := range b.rejections {
		if b.Classes[r.class].Entry == c.Entry && r.verdict.AppliesTo(release) {
			reason := string(b.rejectionReasons[r.reason.start:r.reason.end])
			return verify.Rejection{Verdict: r.verdict, Reason: reason}, true
		}
	}
	return verify.Rejection{}, false
}
