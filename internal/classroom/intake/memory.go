package intake

import (
	"errors"
	"io"
	"path"
	"strings"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/support/userfile"
)

// Where there is no disk, as in a browser, a class is taken in two steps. Unpack goes through
// what the teacher gave and hands out the programs, which are all that need be kept.
// Assemble makes the class from its listing, as often as work is added.

// A Given is a file that the teacher gave, alone or in a folder.
type Given struct {
	Path     string // with slashes
	Modified time.Time
	Data     *io.SectionReader
}

// A Listing is every file that was given, with zips opened. Browsers store it as JSON.
type Listing struct {
	Entries []Entry `json:"entries"`
	Asides  []Aside `json:"asides"`
}

// An Entry is one file of a listing.
type Entry struct {
	Path       string    `json:"path"`
	Modified   time.Time `json:"modified,omitzero"`
	Sum        string    `json:"sum,omitempty"`        // names the contents of a program
	Unreadable string    `json:"unreadable,omitempty"` // why a program has no Sum
	Problem    string    `json:"problem,omitempty"`
	OldName    bool      `json:"oldName,omitempty"`
}

// A Store gives the contents that Unpack handed out under a sum.
type Store func(sum string) ([]byte, error)

// Unpack lists files and zips. It gives keep each program as it comes to it, and holds none.
func Unpack(a *assignment.Assignment, given []Given, keep func(sum string, data []byte)) (Listing, error) {
	w := newWalker(a)
	w.take = func(f *File) {
		data, err := f.read()
		if f.read = func() ([]byte, error) { return nil, err }; err == nil {
			f.sum = sumOf(f.Kind, data)
			keep(f.sum, data)
		}
	}
	top, places := w.top(), make([]place, len(given))
	for i, g := range given {
		places[i] = top.place(strings.Split(g.Path, "/"))
	}
	for i, g := range given {
		if err := w.addGiven(g, places[i]); err != nil {
			w.refuse(places[i].parent, readable(places[i].name), err)
		}
	}
	if w.entries > mostFiles {
		return Listing{}, errTooMany
	}
	listing := Listing{Asides: w.listAsides()}
	for _, f := range w.files {
		listing.Entries = append(listing.Entries, f.Entry())
	}
	return listing, nil
}

func (w *walker) top() *folder { return &folder{naming: w.naming, who: identity{period: NoPeriod}} }

func (w *walker) addGiven(g Given, at place) error {
	if w.entries++; w.entries > mostFiles || w.setAside(at.parent, at.name) {
		return nil
	}
	if isZip(at.name) {
		return w.addZip(newArchive(g.Data), at.parent.child(readable(at.name)))
	}
	w.add(at.parent, at.name, g.Modified, func() ([]byte, error) {
		if g.Data.Size() > userfile.MaxSize {
			return nil, userfile.ErrTooLarge
		}
		data := make([]byte, g.Data.Size())
		_, err := io.ReadFull(g.Data, data)
		return data, err
	})
	return nil
}

// Entry describes the file for a listing.
func (f *File) Entry() Entry {
	e := Entry{Path: f.Path, Modified: f.Modified, Problem: f.Problem, OldName: f.hasOldName}
	if !f.Kind.IsProgram() {
		return e
	}
	if err := f.readError(); err != nil {
		e.Unreadable = err.Error()
	} else {
		e.Sum = f.fingerprint()
	}
	return e
}

// File is the file of an entry, on its own.
func (e Entry) File(store Store) *File {
	f := &File{Path: e.Path, Modified: e.Modified, Problem: e.Problem, hasOldName: e.OldName, sum: e.Sum}
	if f.stem, f.Kind = splitName(path.Base(e.Path)); e.Problem != "" {
		f.Kind = Other
	}
	f.read = func() ([]byte, error) {
		if e.Sum == "" {
			return nil, errors.New(e.Unreadable)
		}
		return store(e.Sum)
	}
	return f
}

// Assemble makes a class of listings. A file that is in several counts once.
func Assemble(a *assignment.Assignment, listings []Listing, store Store) *Class {
	w := newWalker(a)
	top, seen := w.top(), map[[3]string]bool{}
	for _, listing := range listings {
		for _, aside := range listing.Asides {
			w.asides[Aside{Path: aside.Path, Reason: aside.Reason}] = aside.Files
		}
		for _, e := range listing.Entries {
			if key := [3]string{e.Path, e.Sum, e.Problem}; !seen[key] {
				seen[key] = true
				f := e.File(store)
				f.folder, f.who = top.place(strings.Split(e.Path, "/")).parent, w.naming.parseName(f.stem)
				w.files = append(w.files, f)
			}
		}
	}
	// The first thing given is the class, unless pupils' folders came with it. Late work does not change that.
	if len(w.files) > 0 && len(listings[0].Entries) > 0 {
		first, _, _ := strings.Cut(listings[0].Entries[0].Path, "/")
		if root := top.children[first]; root != nil {
			root.isRoot = true
			for _, e := range listings[0].Entries {
				root.isRoot = root.isRoot && strings.HasPrefix(e.Path, first+"/")
			}
		}
	}
	return w.class(a)
}
