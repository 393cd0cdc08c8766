package main

import "testing"

// Without headroom above the live heap, the garbage collector would run continuously.
func TestGCSettingsLeaveHeadroom(t *testing.T) {
	const megabyte, minHeadroom = 1 << 20, 20 << 20
	for live := int64(megabyte); live < 64<<30; live += live / 8 {
		for _, overhead := range []int64{0, 200 * megabyte} {
			percent, limit := computeGCSettings(live, live/4, overhead)
			goal := min(live+live*int64(percent)/100, (limit-overhead)*97/100)
			headroom := goal - live
			if headroom < max(minHeadroom, live/5-50*megabyte) || headroom > max(2*minHeadroom, live/2) {
				t.Errorf("live = %d, overhead = %d: headroom is %d bytes", live, overhead, headroom)
			}
		}
	}
}
