package regex

import (
	"context"
	"strconv"

	"pragrank/domains"
	"pragrank/domains/patterns"
)

var (
	_ domains.Languages = (*Domain)(nil)
	_ domains.Languages = (*patterns.Domain)(nil)
)

// SameLanguage takes any RE2 pattern, also one outside the grammar, such as 00*1.
func (d *Domain) SameLanguage(pattern string) (program int, ok bool) {
	if e, err := parse(pattern); err == nil {
		if w, listed := d.programNumbers()[e]; listed {
			return w, true
		}
	}
	asPatterns, err := d.asPatterns()
	if err != nil { // only past the millions of programs that its limit allows
		return 0, false
	}
	return asPatterns.SameLanguage(pattern)
}

// buildPatterns returns the same programs as RE2 patterns. Its strings, all of up to
// eight digits, only narrow down which programs a pattern has to be compared with.
func (d *Domain) buildPatterns() (*patterns.Domain, error) {
	var regexes, short []string
	for _, e := range d.programs {
		regexes = append(regexes, e.String())
	}
	for n := int64(2); n < 2<<8; n++ {
		short = append(short, strconv.FormatInt(n, 2)[1:])
	}
	return patterns.New(context.Background(), d.name, regexes, short)
}
