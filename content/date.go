package content

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Date is a date as its author wrote it: a row of parts, each with a meaning. That is what lets another date take its shape.
type Date struct {
	parts []datePart
	// ambiguous is set while the day and the month could be swapped, as in 03/04/2025.
	ambiguous bool
}

// datePart is a run of digits, a run of letters, or one other byte.
type datePart struct {
	text string
	unit unit
}

type unit uint8

const (
	literal unit = iota
	year
	month
	monthName
	day
	ordinal
	weekday
	hour
	minute
	second
	fraction
	meridiem
	zoneSign
	zoneHours // with the minutes, where no colon comes between
	zoneMinutes
	zoneName
	epoch
)

const (
	frenchMonths   = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
	frenchWeekdays = "dimanche lundi mardi mercredi jeudi vendredi samedi"
	longestDate    = 80
)

var errNoDate = errors.New("is not a date")

// ParseDate reads a date, with or without a time, in any of the usual shapes. It does not check that the day exists.
func ParseDate(text string) (*Date, error) {
	if len(text) > longestDate {
		return nil, errNoDate
	}
	text, zone, _ := strings.Cut(strings.TrimSpace(text), " (") // JavaScript names the zone again, in words
	d := &Date{parts: splitDate(text)}
	clock := slices.IndexFunc(d.parts, func(p datePart) bool { return p.text == ":" }) - 1
	if clock < 0 {
		clock = len(d.parts)
	}
	unfinished := clock == len(d.parts) && (zone != "" || strings.TrimRight(text, "-/.,") != text)
	if unfinished || !d.readCalendar(d.parts[:clock]) || !readClock(d.parts[clock:]) {
		return nil, errNoDate
	}
	return d, nil
}

func splitDate(text string) []datePart {
	parts := make([]datePart, 0, 16)
	for text != "" {
		n := 1
		for n < len(text) && isWord(text[0]) && isWord(text[n]) && isDigit(text[0]) == isDigit(text[n]) {
			n++
		}
		parts, text = append(parts, datePart{text: text[:n]}), text[n:]
	}
	if len(parts) == 1 && len(parts[0].text) == len("20060102") && isDigit(parts[0].text[0]) {
		return []datePart{{text: parts[0].text[:4]}, {text: parts[0].text[4:6]}, {text: parts[0].text[6:]}}
	}
	return parts
}

func (d *Date) readCalendar(parts []datePart) bool {
	var numbers []*datePart
	for i := range parts {
		switch p, word := &parts[i], strings.ToLower(parts[i].text); {
		case isDigit(word[0]):
			numbers = append(numbers, p)
		case slices.Contains([]string{" ", "-", "/", ".", ",", "t", "at", "of", "à", "le"}, word):
		case len(numbers) > 0 && isDigit(parts[i-1].text[0]) && slices.Contains([]string{"st", "nd", "rd", "th", "er"}, word):
			p.unit = ordinal
		case monthNumber(word) > 0 && d.part(monthName) == nil:
			p.unit = monthName
		case isWeekday(word):
			p.unit = weekday
		default:
			return false
		}
	}
	units := d.order(numbers)
	if len(units) != len(numbers) || len(numbers) == 0 {
		return false
	}
	for i, p := range numbers {
		if p.unit = units[i]; p.unit != year && p.unit != epoch && len(p.text) > 2 {
			return false
		}
	}
	return true
}

// order returns the meaning of each of a date's numbers.
func (d *Date) order(numbers []*datePart) []unit {
	n, named := len(numbers), d.part(monthName) != nil
	switch {
	case n == 0:
		return nil
	case len(d.parts) == 1 && (len(numbers[0].text) == 10 || len(numbers[0].text) == 13): // seconds or milliseconds
		return []unit{epoch}
	case len(numbers[0].text) == 4 && named:
		return []unit{year, day}[:min(n, 2)]
	case len(numbers[0].text) == 4:
		return []unit{year, month, day}[:min(n, 3)]
	case len(numbers[n-1].text) != 4:
		return nil
	case named:
		return []unit{day, year}
	case n != 3:
		return nil
	case numbers[1].number() > 12 && numbers[0].number() <= 12:
		return []unit{month, day, year}
	default:
		d.ambiguous = numbers[0].number() <= 12 && d.parts[1].text != "."
		return []unit{day, month, year}
	}
}

func readClock(parts []datePart) bool {
	last := literal
	for i := range parts {
		p, word := &parts[i], strings.ToLower(parts[i].text)
		switch digits := isDigit(word[0]); {
		case digits && i == 0:
			p.unit = hour
		case digits && parts[i-1].text == ":" && len(word) == 2 && (last == hour || last == minute || last == zoneHours):
			p.unit = last + 1
		case digits && parts[i-1].text == "." && last == second:
			p.unit = fraction
		case digits && last == zoneSign && len(word) <= 4:
			p.unit = zoneHours
		case (word == "+" || word == "-") && last >= minute:
			p.unit = zoneSign
		case word == "am", word == "pm":
			p.unit = meridiem
		case word == "z", isLetter(word[0]) && len(word) <= 5 && p.text == strings.ToUpper(word) && last >= minute:
			p.unit = zoneName
		case word == " ", word == ":", word == ".":
			continue
		default:
			return false
		}
		last = p.unit
	}
	return len(parts) == 0 || last >= minute && last != zoneSign && parts[0].unit == hour && len(parts[0].text) <= 2
}

func (p *datePart) number() int {
	n, _ := strconv.Atoi(p.text)
	return n
}

func (d *Date) part(u unit) *datePart {
	for i := range d.parts {
		if d.parts[i].unit == u {
			return &d.parts[i]
		}
	}
	return nil
}

// number returns the value of a unit, or otherwise if the date has none.
func (d *Date) number(u unit, otherwise int) int {
	if name := d.part(monthName); u == month && name != nil {
		return monthNumber(strings.ToLower(name.text))
	}
	if p := d.part(u); p != nil {
		return p.number()
	}
	return otherwise
}

// abbreviates reports whether a word in lower case is a name, or three or more of its first letters.
func abbreviates(word, name string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}

func monthNumber(word string) int {
	for i, french := range strings.Fields(frenchMonths) {
		if abbreviates(word, time.Month(i+1).String()) || abbreviates(word, french) {
			return i + 1
		}
	}
	return 0
}

func isWeekday(word string) bool {
	for i, french := range strings.Fields(frenchWeekdays) {
		if abbreviates(word, time.Weekday(i).String()) || word == french {
			return true
		}
	}
	return false
}

// Check returns an error if there is no such day or time. It reads as the end of a sentence about the date.
func (d *Date) Check() error {
	y, m, dayOfMonth := d.number(year, 2000), d.number(month, 1), d.number(day, 1)
	if m < 1 || m > 12 {
		return fmt.Errorf("has a month %d", m)
	}
	if days := time.Date(y, time.Month(m)+1, 0, 0, 0, 0, 0, time.UTC).Day(); dayOfMonth < 1 || dayOfMonth > days {
		return fmt.Errorf("has a day %d, and %s %d has %d days", dayOfMonth, time.Month(m), y, days)
	}
	if d.number(hour, 0) > 23 || d.number(minute, 0) > 59 || d.number(second, 0) > 60 {
		return errors.New("has a time of day that does not exist")
	}
	if zone := d.part(zoneHours); zone != nil && (len(zone.text) <= 2 && zone.number() > 23 || zone.number() > 2359 || d.number(zoneMinutes, 0) > 59) {
		return errors.New("has a time zone that does not exist")
	}
	return nil
}
