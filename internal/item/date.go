package item

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// A Date is a day as YYYY-MM-DD, so dates compare as strings. It is empty where there is none.
type Date string

// DateOf returns the day of t in UTC.
func DateOf(t time.Time) Date { return Date(t.UTC().Format(time.DateOnly)) }

// Plus returns the date that lies days later.
func (d Date) Plus(days int) Date {
	t, _ := time.Parse(time.DateOnly, string(d)) // a Date is always in this form
	return DateOf(t.AddDate(0, 0, days))
}

// ParseDate reads a day in any unambiguous spelling. A timestamp stands for the
// day that is written in it.
func ParseDate(text string) (Date, error) {
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		return DateOf(t), nil
	}
	separators := strings.NewReplacer("年", "-", "月", "-", "日", "", "/", "-", ".", "-", ",", "")
	day := separators.Replace(norm.NFKC.String(text))
	if colon := strings.IndexByte(day, ':'); colon >= 0 {
		day = day[:max(0, strings.LastIndexAny(day[:colon], "Tt "))]
	}
	day = strings.TrimSpace(day)
	layouts := []string{
		"2006-1-2", "20060102", "2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2 2006", "Jan 2 2006",
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, day); err == nil {
			return DateOf(t), nil
		}
	}
	dayFirst, dayErr := time.Parse("2-1-2006", day)
	monthFirst, monthErr := time.Parse("1-2-2006", day)
	switch {
	case dayErr == nil && monthErr == nil && !dayFirst.Equal(monthFirst):
		return "", fmt.Errorf("%q is ambiguous; write %s or %s", text, DateOf(dayFirst), DateOf(monthFirst))
	case dayErr == nil:
		return DateOf(dayFirst), nil
	case monthErr == nil:
		return DateOf(monthFirst), nil
	}
	return "", fmt.Errorf("%q is not a date; write it as YYYY-MM-DD", text)
}

// ParseDeadline reads a date, or a number of days from today such as "90d".
func ParseDeadline(text string, today Date) (Date, error) {
	if number, relative := strings.CutSuffix(text, "d"); relative {
		if days, err := strconv.Atoi(number); err == nil && days >= 0 && days <= 100_000 {
			return today.Plus(days), nil
		}
	}
	date, err := ParseDate(text)
	if err != nil {
		return "", fmt.Errorf("%w, or as a number of days such as 90d", err)
	}
	return date, nil
}
