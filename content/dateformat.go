package content

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// settleOrder takes the order of day and month from another date of the post that leaves no doubt of it.
func (d *Date) settleOrder(other *Date) {
	if !d.ambiguous || other.ambiguous || other.parts[0].unit != day && other.parts[0].unit != month || other.part(month) == nil {
		return
	}
	if d.ambiguous = false; other.parts[0].unit == month {
		first, next := d.part(day), d.part(month)
		first.unit, next.unit = month, day
	}
}

// zoned returns a time in UTC if the date is written so, and otherwise as it is.
func (d *Date) zoned(t time.Time) time.Time {
	// In "GMT+0100" the name is not last, and only says what the offset counts from.
	if last := d.parts[len(d.parts)-1]; last.unit == zoneName && isUniversal(last.text) {
		return t.UTC()
	}
	return t
}

func isUniversal(zone string) bool {
	return zone == "Z" || zone == "z" || zone == "UTC" || zone == "GMT"
}

// isOn reports whether the date is the day of t.
func (d *Date) isOn(t time.Time) bool {
	y, m, dayOfMonth := d.zoned(t).Date()
	if p := d.part(epoch); p != nil {
		seconds, _ := strconv.ParseInt(p.text[:10], 10, 64)
		return time.Unix(seconds, 0).In(t.Location()).Format(time.DateOnly) == t.Format(time.DateOnly)
	}
	return d.number(year, y) == y && d.number(month, int(m)) == int(m) && d.number(day, dayOfMonth) == dayOfMonth
}

// format writes t in the date's shape. The post's language decides for a name that English and French share.
func (d *Date) format(t time.Time, lang Lang) string {
	t = d.zoned(t)
	french := d.isFrench(lang)
	var out strings.Builder
	for i := range d.parts {
		out.WriteString(d.formatPart(&d.parts[i], t, french))
	}
	return out.String()
}

func (d *Date) formatPart(p *datePart, t time.Time, french bool) string {
	switch p.unit {
	case year:
		return t.Format("2006")
	case month:
		return d.formatNumber(int(t.Month()))
	case day:
		return d.formatNumber(t.Day())
	case monthName, weekday:
		return d.formatName(p, t, french)
	case ordinal:
		return ordinalOf(t.Day(), french)
	case hour, minute, second, fraction, meridiem:
		return d.formatClock(p, t)
	case zoneSign, zoneHours, zoneMinutes, zoneName:
		return d.formatZone(p, t)
	case epoch:
		return strconv.FormatInt(t.UnixMilli(), 10)[:len(p.text)]
	default:
		return p.text
	}
}

// formatNumber pads a day or a month as the date does. Where it does not show, digits are padded and a day beside a name is not.
func (d *Date) formatNumber(n int) string {
	padded := d.part(monthName) == nil || d.part(weekday) != nil && d.part(hour) != nil
	for _, p := range d.parts {
		if (p.unit == day || p.unit == month) && (len(p.text) == 1 || p.text[0] == '0') {
			padded = len(p.text) == 2
		}
	}
	if padded {
		return fmt.Sprintf("%02d", n)
	}
	return strconv.Itoa(n)
}

func (d *Date) isFrench(lang Lang) bool {
	name := d.part(monthName)
	if name == nil {
		return false
	}
	word, number := strings.ToLower(name.text), d.number(month, 1)
	english := abbreviates(word, time.Month(number).String())
	return !english || lang == French && word == name.text && abbreviates(word, strings.Fields(frenchMonths)[number-1])
}

func (d *Date) formatName(p *datePart, t time.Time, french bool) string {
	var name string
	switch {
	case p.unit == weekday && french:
		name = strings.Fields(frenchWeekdays)[t.Weekday()]
	case french:
		name = strings.Fields(frenchMonths)[t.Month()-1]
	case p.unit == weekday:
		name = t.Weekday().String()
	default:
		name = t.Month().String()
	}
	// "May" is both the long name and the short one. It counts as short in the shapes that programs write.
	word := strings.ToLower(p.text)
	long := strings.HasSuffix(word, "day") || word == strings.ToLower(time.Month(d.number(month, 1)).String()) && (word != "may" || d.part(hour) == nil)
	if !french && !long {
		name = name[:3]
	}
	switch p.text {
	case word:
		return strings.ToLower(name)
	case strings.ToUpper(word):
		return strings.ToUpper(name)
	default:
		return strings.ToUpper(name[:1]) + name[1:]
	}
}

func ordinalOf(n int, french bool) string {
	switch {
	case french && n == 1:
		return "er"
	case french:
		return ""
	case n%10 >= 1 && n%10 <= 3 && n/10 != 1:
		return []string{"st", "nd", "rd"}[n%10-1]
	default:
		return "th"
	}
}

func (d *Date) formatClock(p *datePart, t time.Time) string {
	switch twelve := d.part(meridiem) != nil; {
	case p.unit == minute:
		return t.Format("04")
	case p.unit == second:
		return t.Format("05")
	case p.unit == fraction:
		return strings.Repeat("0", len(p.text))
	case p.unit == meridiem && p.text[1] == 'm':
		return t.Format("pm")
	case p.unit == meridiem:
		return t.Format("PM")
	case twelve && p.text[0] == '0':
		return t.Format("03")
	case twelve:
		return t.Format("3")
	default:
		return t.Format("15")
	}
}

func (d *Date) formatZone(p *datePart, t time.Time) string {
	switch offset := t.Format("-0700"); {
	case p.unit == zoneSign:
		return offset[:1]
	case p.unit == zoneMinutes:
		return offset[3:]
	case p.unit == zoneHours && (d.part(zoneMinutes) != nil || len(p.text) <= 2 && offset[3:] == "00"):
		return offset[1:3]
	case p.unit == zoneHours && len(p.text) <= 2:
		return offset[1:3] + ":" + offset[3:]
	case p.unit == zoneHours:
		return offset[1:]
	case isUniversal(p.text):
		return p.text
	default:
		return t.Format("MST")
	}
}
