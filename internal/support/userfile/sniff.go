package userfile

import (
	"regexp"
	"sync"
)

// A Mistake is a kind of file that people take for a program.
type Mistake struct {
	What   string // such as "a web page"
	Advice string
}

type signature struct {
	start *regexp.Regexp
	Mistake
}

// The patterns are for decoded text, where a dot also matches a byte that is not UTF-8.
var signatures = sync.OnceValue(func() []signature {
	const saveFromEditor = "save the program from the editor instead"
	starts := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^\s*(?:` + pattern + `)`) }
	return []signature{
		{starts(`(?i)<(?:!doctype|html|head|body|meta|script|\?xml|!--)`), Mistake{"a web page", "open the link and use the page's download button"}},
		{starts(`PK\x03\x04`), Mistake{"a zip archive or an office document", "unpack it, or " + saveFromEditor}},
		{starts(`\{\\rtf`), Mistake{"a rich text document", "save it as plain text"}},
		{starts(`%PDF-`), Mistake{"a PDF document", saveFromEditor}},
		{starts(`.PNG\n|GIF8[79]a|.{4,6}(?:JFIF|Exif)`), Mistake{"a picture", saveFromEditor}},
		{starts(`\x7FELF`), Mistake{"an ELF file", "convert it with objcopy -O ihex"}},
		{starts(`\]\x00\x00`), Mistake{"a MakeCode project", "open it in MakeCode and use the Download button"}},
		{starts(`UF2\n`), Mistake{"a UF2 file for another kind of board", "download the program for the micro:bit"}},
		{starts(`\x00\x05\x16\x07`), Mistake{"the notes that macOS keeps beside a file", "use the file whose name does not start with ._"}},
		{starts(`version https://git-lfs`), Mistake{"a Git LFS pointer", "fetch the real file with git lfs pull"}},
	}
})

// Sniff recognises decoded text that is no kind of program.
func Sniff(text []byte) (Mistake, bool) {
	for _, s := range signatures() {
		if s.start.Match(text[:min(len(text), 4096)]) {
			return s.Mistake, true
		}
	}
	return Mistake{}, false
}
