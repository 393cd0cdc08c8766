// Package apilevel models the versions of Android: API levels with their minor versions, and SDK extensions.
package apilevel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Level is an API level, encoded as Build.VERSION.SDK_INT_FULL is. Zero means none.
type Level int

const majorMultiplier = 100_000

// New returns the level major.minor.
func New(major, minor int) Level { return Level(major*majorMultiplier + minor) }

// Decode returns the level of a constant of either Build.VERSION_CODES or Build.VERSION_CODES_FULL.
func Decode(constant int) Level {
	if constant < majorMultiplier {
		return New(max(constant, 0), 0)
	}
	return Level(constant)
}

// Parse parses a level such as "21" or "36.1".
func Parse(text string) (Level, error) {
	majorText, minorText, hasMinor := strings.Cut(strings.TrimSpace(text), ".")
	if !hasMinor {
		minorText = "0"
	}
	major, majorErr := strconv.ParseUint(majorText, 10, 14) // a preview's level is 10000
	minor, minorErr := strconv.ParseUint(minorText, 10, 8)
	if majorErr != nil || minorErr != nil {
		return 0, fmt.Errorf("%.40q is not an API level", text)
	}
	return New(int(major), int(minor)), nil
}

// GetMajor returns the value of SDK_INT.
func (l Level) GetMajor() int { return int(l) / majorMultiplier }

// GetMinor returns the minor version.
func (l Level) GetMinor() int { return int(l) % majorMultiplier }

// RoundUp returns the lowest value of SDK_INT that implies l.
func (l Level) RoundUp() int { return l.GetMajor() + min(l.GetMinor(), 1) }

func (l Level) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%d.%d", l.GetMajor(), l.GetMinor()), ".0")
}

// versionCodes has the constants of Build.VERSION_CODES from level 1 on, without underscores.
const versionCodes = `BASE BASE11 CUPCAKE DONUT ECLAIR ECLAIR01 ECLAIRMR1 FROYO GINGERBREAD GINGERBREADMR1
	HONEYCOMB HONEYCOMBMR1 HONEYCOMBMR2 ICECREAMSANDWICH ICECREAMSANDWICHMR1 JELLYBEAN JELLYBEANMR1 JELLYBEANMR2
	KITKAT KITKATWATCH LOLLIPOP LOLLIPOPMR1 M N NMR1 O OMR1 P Q R S SV2 TIRAMISU UPSIDEDOWNCAKE VANILLAICECREAM
	BAKLAVA CINNAMONBUN`

// FindByCodename returns the level of a codename such as "UpsideDownCake" or "UPSIDE_DOWN_CAKE", or zero.
func FindByCodename(codename string) Level {
	normalized := strings.ToUpper(strings.ReplaceAll(codename, "_", ""))
	return New(slices.Index(strings.Fields(versionCodes), normalized)+1, 0)
}
