// Package roster reads a list of a class's pupils, as Google Classroom or a spreadsheet exports it.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bitcade/internal/classroom/intake"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/sheet"
)

// mostPupils is more than a school has.
const mostPupils = 10_000

// A Pupil is one row of a roster.
type Pupil struct {
	First, Last string
	Email       string
	Period      int // or intake.NoPeriod
}

// Name is the whole name.
func (p Pupil) Name() string { return strings.TrimSpace(p.First + " " + p.Last) }

// The headings, in the form that intake.Fold gives.
var (
	firstHeading  = regexp.MustCompile(`^(student|pupil|legal|preferred)?(first|firstnames?|givennames?|forenames?)$`)
	lastHeading   = regexp.MustCompile(`^(student|pupil|legal|preferred)?(last|lastname|surname|familyname)$`)
	nameHeading   = regexp.MustCompile(`^(students?|pupils?|learners?|(students?|pupils?|learners?)?(full|display)?names?)$`)
	emailHeading  = regexp.MustCompile(`^(student|pupil|school)?email(address)?$`)
	periodHeading = regexp.MustCompile(`^(class)?(period|per|pd)$`)
	groupHeading  = regexp.MustCompile(`^(class|section|group)$`)
	headings      = []*regexp.Regexp{firstHeading, lastHeading, nameHeading, emailHeading, periodHeading, groupHeading}

	// Rows that gradebooks put among the pupils.
	notAPupil = regexp.MustCompile(`^(date|duedate|points|pointspossible|maxpoints|(class)?average|(grand)?totals?|sum|teststudent)$`)

	periodCell = regexp.MustCompile(`(?i)^(?:p|per|period)?[ .]*(\d\d?)(?:[.,]0+(?:e\+?0+)?|e\+?0+|st|nd|rd|th)?(?: period)?$`)
	groupCell  = regexp.MustCompile(`(?i)(?:^p|\bperiod) ?(\d\d?)\b`) // a class called 7 is not period 7
)

func isHeading(cell string) bool {
	folded := intake.Fold(cell)
	return slices.ContainsFunc(headings, func(pattern *regexp.Regexp) bool { return pattern.MatchString(folded) })
}

type columns struct{ first, last, name, email, period, group int }

func columnsOf(row []string) columns {
	find := func(pattern *regexp.Regexp) int {
		return slices.IndexFunc(row, func(cell string) bool { return pattern.MatchString(intake.Fold(cell)) })
	}
	c := columns{find(firstHeading), find(lastHeading), find(nameHeading), find(emailHeading), find(periodHeading), find(groupHeading)}
	switch {
	case c.last >= 0 && c.first < 0:
		c.first = c.name // Name and Surname
	case c.first >= 0 && c.last < 0:
		c.last = c.name
	}
	return c
}

// Parse reads CSV with a column of names, or one of first names and one of last. A bare list needs no heading.
func Parse(data []byte) ([]Pupil, error) {
	table, _, err := sheet.Read(data, isHeading)
	if err != nil {
		return nil, err
	}
	if len(table.Rows) > mostPupils {
		return nil, fmt.Errorf("a roster may have up to %d rows", mostPupils)
	}
	at := columnsOf(table.Columns)
	if isList := !slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) > 1 || strings.ContainsAny(row[0], ";\t|") }); table.Columns == nil && isList {
		at.name = 0
	}
	if at.name < 0 && at.last < 0 {
		return nil, errors.New(`no column is headed "Name" or "Last Name"; put headings such as Last Name, First Name and Period in the first row`)
	}
	var pupils []Pupil
	for _, row := range table.Rows {
		if len(table.Columns) == 1 {
			row = []string{strings.Join(row, ", ")} // Smith, Jane with no quotes
		}
		p := at.pupil(row)
		isRepeat := p.Email != "" && slices.Contains(pupils, p)
		if intake.Fold(p.Last) != "" && !notAPupil.MatchString(intake.Fold(p.Name())) && !slices.Equal(row, table.Columns) && !isRepeat {
			pupils = append(pupils, p)
		}
	}
	if len(pupils) == 0 {
		return nil, errors.New("the roster has no pupils in it")
	}
	return pupils, nil
}

func (at columns) pupil(row []string) Pupil {
	cell := func(column int) string { return norm.NFC.String(plaintext.OneLine(sheet.Cell(row, column))) }
	p := Pupil{First: cell(at.first), Last: cell(at.last), Email: cell(at.email), Period: intake.NoPeriod}
	if at.last < 0 {
		p.First, p.Last = splitName(cell(at.name))
	}
	if p.Last == "" {
		p.First, p.Last = "", p.First
	}
	for _, match := range [][]string{groupCell.FindStringSubmatch(cmp.Or(cell(at.group), cell(at.period))), periodCell.FindStringSubmatch(cell(at.period))} {
		if match != nil {
			p.Period, _ = strconv.Atoi(match[1]) // it is two digits at most
		}
	}
	return p
}

// splitName takes "Smith, Jane" or "Jane Smith".
func splitName(name string) (first, last string) {
	if last, first, found := strings.Cut(name, ","); found {
		return strings.TrimSpace(first), strings.TrimSpace(last)
	}
	if first, last, found := strings.Cut(name, " "); found {
		return first, last
	}
	return "", name
}
