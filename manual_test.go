package bitcade

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	listing     = regexp.MustCompile("(?s)```.*?```")
	link        = regexp.MustCompile(`(?:\]\(|src=")([^):"]+)[)"]`) // one with a colon leads outside
	heading     = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	notInAnchor = regexp.MustCompile(`[^\pL\d _-]`)
)

func prose(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return listing.ReplaceAllString(string(text), "")
}

// anchors names a page's headings as GitHub does.
func anchors(t *testing.T, page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualIsListedAndItsLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("no pages", err)
	}
	_, contents, _ := strings.Cut(prose(t, "README.md"), "## Manual")
	for _, page := range append(pages, "README.md") {
		page = filepath.ToSlash(page)
		if page != "README.md" && !strings.Contains(contents, "("+page+")") {
			t.Errorf("the README does not list %s", page)
		}
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to %s, which is not there", page, match[1])
			}
		}
	}
}
