package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/marks"
)

// handInKey is the one note that is not about a criterion.
const handInKey = "hand_in"

type jsonMark struct {
	File    string `json:"file"`
	Student string `json:"student"`
	Period  *int   `json:"period"`
	Results object `json:"results"`
	Notes   object `json:"notes"`
	Points  int    `json:"points"`
	OutOf   int    `json:"out_of"`
}

// An object keeps its keys in the rubric's order, as a map would not.
type object [][2]string

func (o object) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, member := range o {
		key, _ := json.Marshal(member[0]) // a string never fails
		value, _ := json.Marshal(member[1])
		members[i] = fmt.Appendf(nil, "%s:%s", key, value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// JSON writes an array with an object for each pupil.
func JSON(w io.Writer, pupils []marks.Row) error {
	rows := make([]jsonMark, len(pupils))
	for i, m := range pupils {
		row := jsonMark{File: m.GradedName(), Student: m.Student, Points: m.Earned(), OutOf: m.Assignment.Rubric.OutOf()}
		if m.Period != intake.NoPeriod {
			row.Period = &m.Period
		}
		for _, r := range m.Results {
			row.Results = append(row.Results, [2]string{r.Name, string(r.Verdict)})
			row.Notes = append(row.Notes, [2]string{r.Name, r.Note})
		}
		if len(m.Remarks) > 0 {
			row.Notes = append(row.Notes, [2]string{handInKey, strings.Join(m.Remarks, " ")})
		}
		rows[i] = row
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}
