package intake

import (
	"io"
	"os"
)

// A scratch is a temporary file, made when it is first needed.
type scratch struct {
	file *os.File
	size int64
}

func (s *scratch) append(r io.Reader) (*io.SectionReader, error) {
	if s.file == nil {
		var err error
		if s.file, err = os.CreateTemp("", "bitcade-class-"); err != nil {
			return nil, err
		}
		// Where an open file can lose its name, no pupil's work outlasts us, however we end.
		_ = os.Remove(s.file.Name())
	}
	start := s.size
	n, err := io.Copy(s.file, r)
	s.size += n
	return io.NewSectionReader(s.file, start, n), err
}

func (s *scratch) discard() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
